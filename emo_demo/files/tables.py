"""Read any table or chat log as a header and rows of strings. The one reader of users' files."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from emo_demo.errors import InputError
from emo_demo.files import chat_logs, formulas
from emo_demo.files.decoding import best_reading
from emo_demo.files.delimited import has_named_columns, read_delimited
from emo_demo.files.json_lines import read_json_lines
from emo_demo.files.rows import Row, Stream, Table, too_many_rows, within_limits
from emo_demo.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS

__all__ = ["Row", "Table", "read_table", "read_upload", "stream_table"]

_MOST_UPLOAD_LINES = 10 * MAX_UPLOAD_ROWS
_FENCE = re.compile(r"```\w*\s*")
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "rich text",
}


def read_table(path: Path) -> Table:
    """CSV, TSV, XLSX, JSON Lines or a chat log. Raises `InputError` for what cannot be read."""
    with stream_table(path) as stream:
        return Table(path.name, stream.header, list(stream.rows), stream.notes)


def read_upload(name: str, content: bytes) -> Table:
    """As `read_table`, within the limits of an upload."""
    if len(content) > MAX_UPLOAD_BYTES:
        raise InputError(
            f"{name} is over {MAX_UPLOAD_BYTES // 2**20} MB: split it, or use emo-demo batch."
        )
    if max(map(content.count, b"\r\n")) > _MOST_UPLOAD_LINES:
        raise too_many_rows(name)
    with _reading(name, io.BytesIO(content), MAX_UPLOAD_ROWS) as stream:
        return Table(name, stream.header, list(within_limits(name, stream.rows)), stream.notes)


@contextmanager
def stream_table(path: Path) -> Iterator[Stream]:
    """Only a workbook or a JSON array is held in memory whole."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Could not read {path} ({error.strerror}): check the path.") from error
    with file, _reading(path.name, file if file.seekable() else io.BytesIO(file.read())) as stream:
        yield stream


@contextmanager
def _reading(name: str, file: BinaryIO, most_rows: int | None = None) -> Iterator[Stream]:
    start = file.read(8)
    file.seek(0)
    for signature, kind in _OTHER_KINDS.items():
        if start.startswith(signature):
            raise InputError(f"{name} is {kind}: save it as CSV, plain text or a plain .xlsx.")
    if start.startswith(b"PK\x03\x04"):
        from emo_demo.files.workbooks import read_workbook  # slow to import

        yield read_workbook(name, file)
        return
    try:
        with io.TextIOWrapper(file, _encoding(file), newline="") as text:
            yield _read_text(name, text, most_rows)
    except UnicodeDecodeError as error:
        raise _not_text(name) from error


def _encoding(file: BinaryIO) -> str:
    """Of the first block that is not plain ASCII, since a long file is never read whole."""
    blocks = iter(lambda: file.read(2**16) + file.readline(), b"")
    block = next((block for block in blocks if not block.isascii()), b"")
    file.seek(0)
    reading = best_reading(block + b"\n" * (len(block) % 2))
    found = "utf_8" if reading is None else reading.encoding
    return found.replace("utf_8", "utf_8_sig")


def _read_text(name: str, text: io.TextIOWrapper, most_rows: int | None) -> Stream:
    sample = list(islice(text, 200))
    rest: Iterator[str] = text
    if sample and _FENCE.fullmatch(sample[0]):  # copied from a chat or a README
        sample, rest = list(map(_unfenced, sample)), map(_unfenced, text)
    lines = chain(sample, rest)
    opening = "".join(line[:200] for line in sample).strip()
    suffix = Path(name).suffix.lower()
    if not opening:
        raise InputError(f"{name} is empty: check that the export finished.")
    if opening.count("\0") > len(opening) / 4:
        raise _not_text(name)
    if suffix in (".jsonl", ".ndjson", ".json") or opening.startswith(('{"', '[{"')):
        return read_json_lines(name, text, most_rows)
    if chat_logs.is_whatsapp(sample):
        return chat_logs.read_whatsapp(lines)
    if suffix not in (".csv", ".tsv", ".tab"):
        if chat_logs.is_transcript(sample):
            return chat_logs.read_transcript(sample, lines)
        if not has_named_columns(name, sample):
            return chat_logs.read_lines(lines)
    stream = read_delimited(name, lines)
    if not formulas.is_guarded(stream.header):
        return stream
    rows = (Row(row.line, tuple(map(formulas.unguard, row.cells))) for row in stream.rows)
    return Stream(tuple(map(formulas.unguard, stream.header)), rows, stream.notes)


def _unfenced(line: str) -> str:
    return "\n" if _FENCE.fullmatch(line) else line


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} is not text in one encoding that can be read: save it again as CSV UTF-8."
    )
