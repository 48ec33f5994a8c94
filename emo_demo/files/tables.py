"""Read any table or chat log as a header and rows of strings. The one reader of users' files."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, BinaryIO

from emo_demo.errors import InputError
from emo_demo.files import archives, exports, formulas, headers
from emo_demo.files.decoding import encoding_notes, not_text, open_text
from emo_demo.files.delimited import has_named_columns, read_delimited
from emo_demo.files.exports import transcripts
from emo_demo.files.exports.messages import as_stream
from emo_demo.files.json_lines import read_json
from emo_demo.files.rows import Row, Stream, Table, check_lines, empty_file, within_limits
from emo_demo.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS

__all__ = ["Row", "Table", "read_table", "read_upload", "stream_table"]

_FENCE = re.compile(r"```\w*\s*")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_WEB_PAGE = re.compile(r"<(?:!doctype\s|html[\s>]|\?xml\s)", re.IGNORECASE)
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database",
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
    check_lines(name, content)
    with _reading(name, io.BytesIO(content), MAX_UPLOAD_ROWS) as stream:
        return Table(name, stream.header, list(within_limits(name, stream.rows)), stream.notes)


@contextmanager
def stream_table(path: Path) -> Iterator[Stream]:
    """Only a workbook, a ZIP or one piece of JSON is held in memory whole."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"Could not read {path} ({error.strerror}): check the path.") from error
    with file, _reading(path.name, file if file.seekable() else io.BytesIO(file.read())) as stream:
        yield stream


@contextmanager
def _reading(
    name: str, file: BinaryIO, most_rows: int | None = None, inside: str = ""
) -> Iterator[Stream]:
    """`inside` names the ZIP that the file came from."""
    suffix = Path(name).suffix.lower()
    name += f" in {inside}" * bool(inside)
    start = file.read(16)
    file.seek(0)
    for signature, kind in _OTHER_KINDS.items():
        if start.startswith(signature):
            raise InputError(f"{name} is {kind}: save it as CSV, plain text or a plain .xlsx.")
    if not start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with open_text(name, file) as text:
            stream = _read_text(name, suffix, text, most_rows)
            stream.notes.extend(encoding_notes(text))
            yield stream
        return
    names = archives.names_in(name, file)
    if any(part.startswith("xl/") for part in names):
        from emo_demo.files.workbooks import read_workbook  # slow to import

        book = read_workbook(name, file)
        # We write corrections only as CSV, so a workbook of them was saved from one.
        yield _tidied(_unguarded(book) if headers.names_corrections(book.header) else book)
    elif "word/document.xml" in names:
        yield _read_text(name, ".txt", io.StringIO(archives.word_text(name, file)), most_rows)
    elif "mimetype" in names or inside:
        raise InputError(f"{name} is no Excel workbook: save it as .xlsx or CSV.")
    elif (chats := archives.chats_in(name, members := archives.unpack(name, file))) is not None:
        yield as_stream(chats)
    else:
        inner, content = archives.only_file(name, members)
        with _reading(inner, io.BytesIO(content), most_rows, inside=name) as stream:
            stream.notes.append(f"“{inner}” was read.")
            yield stream


def _read_text(name: str, suffix: str, text: IO[str], most_rows: int | None) -> Stream:
    sample = list(islice(text, exports.SAMPLE_LINES))
    rest: Iterator[str] = text
    if sample and _FENCE.fullmatch(sample[0]):  # copied from a chat or a README
        sample, rest = list(map(_unfenced, sample)), map(_unfenced, text)
    lines = chain(sample, rest)
    opening = "".join(line[:200] for line in sample).strip()
    if not opening:
        raise empty_file(name)
    if opening.count("\0") > len(opening) / 4:
        raise not_text(name)
    if _WEB_PAGE.match(opening):
        raise InputError(f"{name} is a web page or XML: export it again as JSON or CSV.")
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(opening):
        return read_json(name, text, most_rows, may_be_a_row=suffix in (".jsonl", ".ndjson"))
    is_table = suffix in (".csv", ".tsv", ".tab")
    # A table's cells may quote a chat.
    if not (is_table and has_named_columns(name, sample)) and (
        messages := exports.messages_in_text(sample, lines)
    ):
        return as_stream(messages)
    if not is_table and transcripts.recognises(sample):
        return as_stream(transcripts.read(sample, lines))
    if not (is_table or has_named_columns(name, sample)):
        return _read_lines(lines)
    return _tidied(_unguarded(read_delimited(name, lines)))


def _read_lines(lines: Iterable[str]) -> Stream:
    numbered = enumerate(lines, start=1)
    rows = (Row(number, (line.rstrip("\r\n"),)) for number, line in numbered if line.strip())
    return Stream(("text",), rows)


def _unguarded(table: Stream) -> Stream:
    if not formulas.is_guarded(table.header):
        return table
    rows = (Row(row.line, tuple(map(formulas.unguard, row.cells))) for row in table.rows)
    return replace(table, header=tuple(map(formulas.unguard, table.header)), rows=rows)


def _tidied(table: Stream) -> Stream:
    table = exports.tidy_table(table)

    def rows() -> Iterator[Row]:
        """Tables that were joined, or printed page by page, repeat their header."""
        repeats = 0
        for row in table.rows:
            if len(row.cells) > 1 and row.cells == table.header:
                repeats += 1
            else:
                yield row
        table.notes.extend([f"Repeats of the header are no rows: {repeats:,} left out."][:repeats])

    return replace(table, rows=rows())


def _unfenced(line: str) -> str:
    return "\n" if _FENCE.fullmatch(line) else line
