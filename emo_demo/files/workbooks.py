"""Excel workbooks."""

import datetime
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import IO, Any

import openpyxl
from openpyxl.utils.cell import range_boundaries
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
    empty_file,
    too_many_columns,
    whole,
    within_limits,
)
from emo_demo.files.workbook_size import measure

_SAMPLE_ROWS = 100
_MOST_SHEETS = 20

# It warns of styles and extensions that it would drop on saving, which we never do.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(name: str, file: IO[bytes]) -> Stream:
    """The first visible sheet with a column of messages, or else the fullest."""
    try:
        merged = measure(name, file)
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            begun = [_Sheet(name, sheet, merged) for sheet in sheets[:_MOST_SHEETS]]
            chosen = max(begun, key=_Sheet.promise)
            rows = list(within_limits(name, chain(chosen.sample, chosen.rest)))
    except InputError:
        raise
    except Exception as error:  # a damaged archive fails in zlib, XML or openpyxl, each its own way
        raise InputError(
            f"{name} is damaged or is no Excel workbook: save it again as .xlsx or CSV."
        ) from error
    if not rows:
        raise empty_file(name)
    titles = headers.find_header(chosen.sample)
    rows = rows[titles:]
    margin = min(next(i for i, cell in enumerate(row.cells) if cell.strip()) for row in rows)
    blanks = ("",) * max(len(row.cells) for row in rows)
    fitted = (Row(row.line, (row.cells + blanks)[margin : len(blanks)]) for row in rows)
    early = list(islice(fitted, _SAMPLE_ROWS))
    is_row = headers.is_data(early)
    notes = headers.header_notes(early[0], titles, is_row)
    if len(sheets) > 1:
        notes.append(f"Of its {len(sheets)} sheets, “{chosen.title}” was read.")
    header = headers.unnamed(len(blanks) - margin) if is_row else early.pop(0).cells
    return Stream(tuple(map(str, header)), chain(early, fitted), notes)


class _Sheet:
    def __init__(self, name: str, sheet: Any, merged: Mapping[str, Sequence[str]]) -> None:
        self.title = sheet.title
        self.rest = _filled_down(_rows(name, sheet), merged.get(sheet._worksheet_path, ()))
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


def _filled_down(rows: Iterable[Row], ranges: Iterable[str]) -> Iterator[Row]:
    """A merged cell holds for all its rows, though only the first has its value."""
    starts: dict[Any, list[Any]] = {}
    for left, top, _, bottom in map(range_boundaries, ranges):
        starts.setdefault(top, []).append((left, bottom))
    held: dict[int, tuple[str, int]] = {}  # by place: the value, and its last line
    for line, cells in rows:
        if held := {place: cell for place, cell in held.items() if cell[1] >= line}:
            padded = cells + ("",) * (max(held) + 1 - len(cells))
            cells = tuple(held[p][0] if p in held else cell for p, cell in enumerate(padded))
        for left, bottom in starts.get(line, ()):
            if left <= len(cells):
                held[left - 1] = cells[left - 1], bottom
        yield Row(line, cells)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return whole(unescape(value))
    if isinstance(value, bool):
        return TypedCell.of(str(value).upper(), value)
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return TypedCell.of(f"{value:.15g}" if isinstance(value, float) else str(value), value)
