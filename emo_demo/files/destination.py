"""Whether results may be saved under a name without destroying anything."""

import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from emo_demo.errors import InputError
from emo_demo.files.headers import result_places
from emo_demo.files.tables import stream_table


def _holds_only_results(path: Path) -> bool:
    """A column after ours, or a second sheet, is someone's work."""
    with stream_table(path) as table:
        return len(table.header) - 1 in result_places(table.header) and table.sheets == 1


def check_destination(
    out: Path,
    source: Path,
    *,
    force: bool = False,
    is_ours: Callable[[Path], bool] = _holds_only_results,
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
