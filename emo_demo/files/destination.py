"""Whether results may be saved under a name without destroying anything."""

import stat
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from emo_demo.errors import InputError
from emo_demo.files.headers import result_places
from emo_demo.files.results import joined_header
from emo_demo.files.tables import stream_table


def holds_only_results(path: Path, coming: Callable[[], Sequence[str]]) -> bool:
    """A column among or after ours, or a second sheet, is someone's work.

    `coming` gives the columns about to be written, which tell those of an undeclared head.
    """
    with stream_table(path) as table:
        header, sheets = list(table.header), table.sheets
    if sheets != 1:
        return False
    if (ours := result_places(header)) and len(ours) == len(header) - min(ours):
        return True
    names = coming()
    return header == joined_header(header[: -len(names)], names)


def check_destination(
    out: Path, source: Path, *, force: bool, is_ours: Callable[[Path], bool]
) -> None:
    """Only an empty file or our own results give way unasked, and the input never does."""
    if not out.exists():
        return
    if source.exists() and out.samefile(source):
        raise InputError(f"{out} is the input, which is never overwritten: choose another name.")
    if not out.is_file():
        raise InputError(f"{out} is a folder or a device: give the name of a file.")
    if force:
        return
    remedy = "choose another name, or replace it with --force."
    if not out.stat().st_mode & stat.S_IWUSR:
        raise InputError(f"{out} is read-only: {remedy}")
    with suppress(InputError):  # what we cannot read, we did not write
        if not out.stat().st_size or is_ours(out):
            return
    raise InputError(f"{out} exists, and holds something other than earlier results: {remedy}")
