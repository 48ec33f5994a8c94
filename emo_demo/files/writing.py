"""Write a table as CSV, XLSX or JSON Lines, so that every text stays text."""

import csv
import datetime
import io
import json
import tempfile
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from emo_demo.errors import InputError
from emo_demo.files.formulas import guard
from emo_demo.files.headers import distinct_names
from emo_demo.files.results import Value
from emo_demo.files.rows import EXCEL_ROWS, TypedCell

Rows = Iterable[Sequence[Value]]
Writer = Callable[[BinaryIO, Sequence[str], Rows], None]

EXCEL_CELL_CHARACTERS = 32_767
_EXCEL_DIGITS = 15
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def writer_for(path: Path) -> Writer:
    if (suffix := path.suffix.lower()) not in WRITERS:
        raise InputError(f"Cannot write {path.name}: end its name in {' or '.join(WRITERS)}.")
    return WRITERS[suffix]


def to_bytes(suffix: str, header: Sequence[str], rows: Rows) -> bytes:
    file = io.BytesIO()
    WRITERS[suffix](file, header, rows)
    return file.getvalue()


def _write_csv(file: BinaryIO, header: Sequence[str], rows: Rows) -> None:
    # Without the byte-order mark, Excel garbles emoji and accents.
    text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
    plain, quoted = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in chain([header], rows):
        # LibreOffice also cuts at semicolons and tabs, unless they are quoted.
        would_split = any(isinstance(v, str) and (";" in v or "\t" in v) for v in row)
        cells = [guard(value) if isinstance(value, str) else value for value in row]
        (quoted if would_split else plain).writerow(cells)
    text.detach()


def _write_json_lines(file: BinaryIO, header: Sequence[str], rows: Rows) -> None:
    keys = header if len(set(header)) == len(header) else distinct_names(header)
    for row in rows:
        record = {key: _original(value) for key, value in zip(keys, row, strict=True)}
        line = json.dumps(record, ensure_ascii=False, default=str)
        file.write(line.encode(errors="replace") + b"\n")


def _write_workbook(file: BinaryIO, header: Sequence[str], rows: Rows) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    with tempfile.TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch})
        formats = {kind: book.add_format({"num_format": f}) for kind, f in _TIME_FORMATS.items()}
        sheet = book.add_worksheet("Results")
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for place, name in enumerate(header):
            _write_cell(sheet, 0, place, name, formats)
        number = 0
        for number, row in enumerate(rows, start=1):
            if number >= EXCEL_ROWS:
                raise InputError(f"Excel holds {EXCEL_ROWS:,} rows: save as CSV or JSON Lines.")
            for place, value in enumerate(row):
                _write_cell(sheet, number, place, value, formats)
        sheet.autofilter(0, 0, number, len(header) - 1)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError that it wraps


def _write_cell(sheet: Any, row: int, place: int, cell: Value, formats: dict[Any, Any]) -> None:
    value = _original(cell)
    if value is None or value == "":
        return
    if isinstance(value, bool):
        sheet.write_boolean(row, place, value)
    elif isinstance(value, int | float) and abs(value) < 10**_EXCEL_DIGITS:
        sheet.write_number(row, place, value)
    elif type(value) in formats:
        sheet.write_datetime(row, place, value, formats[type(value)])
    elif len(text := str(cell)) > EXCEL_CELL_CHARACTERS:
        raise InputError(
            f"Row {row:,} has a cell over Excel's {EXCEL_CELL_CHARACTERS:,} characters: "
            "save as CSV or JSON Lines."
        )
    elif text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML
        sheet.write_rich_string(row, place, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, place, text)


def _original(cell: Value) -> Any:
    return cell.value if isinstance(cell, TypedCell) else cell


WRITERS: dict[str, Writer] = {
    ".csv": _write_csv,
    ".xlsx": _write_workbook,
    ".jsonl": _write_json_lines,
}
