"""Excel workbooks."""

import datetime
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from typing import IO, Any

import openpyxl
from openpyxl.utils.escape import unescape

from emo_demo.errors import InputError
from emo_demo.files import headers
from emo_demo.files.rows import (
    EXCEL_ROWS,
    MAX_CELLS,
    MAX_COLUMNS,
    Row,
    Stream,
    TypedCell,
    too_many_columns,
    within_limits,
)
from emo_demo.files.workbook_size import check_size

_SAMPLE_ROWS = 100
_MOST_SHEETS = 20

# It warns of styles and extensions that it would drop on saving, which we never do.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(name: str, file: IO[bytes]) -> Stream:
    """The first visible sheet with a column of messages, or else the fullest."""
    try:
        check_size(name, file)
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            begun = [_Sheet(name, sheet) for sheet in sheets[:_MOST_SHEETS]]
            chosen = max(begun, key=_Sheet.promise)
            rows = list(within_limits(name, chain(chosen.sample, chosen.rest)))
    except InputError:
        raise
    except Exception as error:  # a damaged archive fails in zlib, XML or openpyxl, each its own way
        raise InputError(
            f"{name} is damaged or is no Excel workbook: save it again as .xlsx or CSV."
        ) from error
    if not rows:
        raise InputError(f"{name} is empty: check that the export finished.")
    titles = headers.find_header(chosen.sample)
    notes = headers.title_notes(rows[titles], titles)
    if len(sheets) > 1:
        notes.append(f"Of its {len(sheets)} sheets, “{chosen.title}” was read.")
    rows = rows[titles:]
    margin = min(next(i for i, cell in enumerate(row.cells) if cell.strip()) for row in rows)
    blanks = ("",) * max(len(row.cells) for row in rows)
    fitted = (Row(row.line, (row.cells + blanks)[margin : len(blanks)]) for row in rows)
    if headers.is_data(rows[0].cells):
        notes.append("There is no header, so the first line was read as a row.")
        return Stream(("text",) if len(blanks) == margin + 1 else blanks[margin:], fitted, notes)
    return Stream(tuple(map(str, next(fitted).cells)), fitted, notes)


class _Sheet:
    def __init__(self, name: str, sheet: Any) -> None:
        self.title = sheet.title
        self.rest = _rows(name, sheet)
        self.sample = list(islice(self.rest, _SAMPLE_ROWS))

    def promise(self) -> tuple[bool, int]:
        if not self.sample:
            return False, 0
        is_named = headers.names_messages(self.sample[headers.find_header(self.sample)].cells)
        return is_named, 0 if is_named else sum(len(row.cells) for row in self.sample)


def _rows(name: str, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet claims may be anything
    visited = 0
    for line, cells in enumerate(sheet.iter_rows(), start=1):
        visited += len(cells)
        if line > EXCEL_ROWS or visited > MAX_CELLS:
            raise InputError(
                f"{name} has a sheet of over {MAX_CELLS:,} cells or {EXCEL_ROWS:,} rows, blank "
                "ones included: copy the messages to a new workbook, or save them as CSV."
            )
        if not cells:
            continue
        texts = tuple(map(_text, cells))
        if (width := headers.filled_width(texts)) > MAX_COLUMNS:
            raise too_many_columns(name)
        if width:
            yield Row(line, texts[:width])


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return unescape(value).encode(errors="replace").decode()
    if isinstance(value, bool):
        return TypedCell.of(str(value).upper(), value)
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return TypedCell.of(f"{value:.15g}" if isinstance(value, float) else str(value), value)
