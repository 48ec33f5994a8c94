"""CSV and TSV, with whatever separator, title and quoting they were saved."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from emo_demo.errors import InputError
from emo_demo.files import headers
from emo_demo.files.rows import MAX_COLUMNS, Row, Stream, too_many_columns
from emo_demo.limits import MAX_UPLOAD_BYTES

_SEPARATORS = "\t,;|"
_SAMPLE_LINES = 200
_MOST_LINES_IN_A_CELL = 5_000
_MOST_SEPARATORS_IN_A_LINE = 200_000

# An overlong message gets a status, rather than stopping the file.
csv.field_size_limit(MAX_UPLOAD_BYTES)


@dataclass(frozen=True)
class _Layout:
    separator: str | None  # None for a single column, whose commas are text
    header: Row
    titles: int = 0
    width: int = 1
    fit: float = 1.0  # the share of rows that are as wide as the header
    shows_columns: bool = True

    @property
    def known(self) -> int:
        return headers.known_names(self.header.cells)


def read_delimited(name: str, lines: Iterator[str]) -> Stream:
    sample = list(islice(lines, _SAMPLE_LINES))
    if re.fullmatch(r'"?sep=.\W*', sample[0]):  # a hint for Excel
        sample[0] = "\n"
    layout = _find_layout(name, sample)
    if layout.width > MAX_COLUMNS:
        raise too_many_columns(name)
    start = layout.header.line
    body: Iterable[str] = chain(sample[start - 1 :], lines)
    if sample[start - 1].rstrip("\r\n").endswith(" "):  # padding, which may follow a closing quote
        body = (re.sub(r'" +(?=[\r\n]*$)', '"', line) for line in body)
    spaced = layout.width > 1 and all(cell[:1] in " " for cell in layout.header.cells[1:])
    records = _records(name, body, layout.separator, spaced, start)
    early = list(islice(records, _SAMPLE_LINES)) or [layout.header]
    is_row = headers.is_data(early)
    notes = headers.header_notes(layout.header, layout.titles, is_row)
    if is_row:
        header = headers.unnamed(layout.width)
    else:
        header = (early.pop(0).cells + ("",) * layout.width)[: layout.width]
    rows = _fitted(name, chain(early, records), header, layout.separator or "")
    if layout.separator and layout.width > 1:
        rows = _noting_swallowed_rows(rows, layout.separator, notes)
    return Stream(header, rows, notes)


def has_named_columns(name: str, sample: Sequence[str]) -> bool:
    """Whether a plain text file is really a table, as EmoContext's `train.txt` is."""
    layout = _find_layout(name, sample)
    is_named = headers.names_messages(layout.header.cells) or layout.separator == "\t"
    return is_named and layout.fit > 0.8 and (layout.width > 1 or layout.header.line == 1)


def _find_layout(name: str, sample: Sequence[str]) -> _Layout:
    sample = [line[:100_000] for line in sample]
    alone = list(_records(name, sample, None))
    if not alone:
        raise InputError(f"{name} has no rows near its start: check that the export finished.")
    titles = headers.find_lone_header(alone)
    single = _Layout(None, alone[titles], titles)
    layouts = [
        layout
        for separator in _SEPARATORS
        if (layout := _layout_with(name, sample, separator)) and _is_credible(layout, single)
    ]
    return max(layouts, key=lambda found: (found.known, found.fit, found.width), default=single)


def _layout_with(name: str, sample: Sequence[str], separator: str) -> _Layout | None:
    rows = list(_records(name, sample, separator))
    if not rows:
        return None
    titles = headers.find_header(rows)
    header, body = rows[titles], rows[titles:]
    if len(header.cells) < 2:
        return None
    fit = sum(len(row.cells) == len(header.cells) for row in body) / len(body)
    width = min(len(header.cells), max(headers.filled_width(row.cells) for row in body))
    named = headers.filled_width(header.cells)
    unnamed = (cell for row in body for cell in row.cells[named:])
    if headers.names_messages(header.cells[named - 1 : named]) and all(
        c[:1] in " " for c in unnamed
    ):
        width = named  # what spills past the last name is the rest of a sentence
    return _Layout(separator, header, titles, width, fit, headers.shows_columns(body))


def _is_credible(layout: _Layout, single: _Layout) -> bool:
    """Commas in one column of sentences must not pass for separators."""
    if layout.known and (not layout.titles or layout.header.line == single.header.line):
        return True
    is_prose = layout.separator == "," and layout.header.cells[1].startswith(" ")
    if layout.known:
        return layout.fit > 0.8 or not (single.known or is_prose)
    is_cut_prose = is_prose and (layout.titles or not layout.shows_columns)
    return not single.known and layout.fit > 0.6 and not is_cut_prose


def _records(
    name: str, lines: Iterable[str], separator: str | None, spaced: bool = False, number: int = 1
) -> Iterator[Row]:
    """Rows that are not blank. A quotation mark that opens no proper cell is text."""
    source = iter(lines)
    ahead: deque[str] = deque()
    reread = 0

    def continuing(taken: list[str]) -> Iterator[str]:
        yield taken[0]
        while more := ahead.popleft() if ahead else next(source, ""):
            taken.append(more)
            yield more

    while line := ahead.popleft() if ahead else next(source, ""):
        if line.count(separator or "\n") > _MOST_SEPARATORS_IN_A_LINE:
            raise too_many_columns(name)
        taken = [line]
        cells = _quoted(continuing(taken), separator, spaced) if '"' in line else None
        if cells is None:
            if reread > 100_000 + 20 * number and len(taken) > 1:
                raise InputError(
                    f"Line {number} of {name} is one of many with a quotation mark that is never "
                    "closed: save the file again from a spreadsheet."
                )
            ahead.extendleft(reversed(taken[1:]))
            reread += len(taken) - 1
            del taken[1:]
            bare = line.rstrip("\r\n")
            cells = bare.split(separator) if separator else [bare]
            cells = [cell.lstrip(" ") for cell in cells] if spaced else cells
        elif len(taken) > _MOST_LINES_IN_A_CELL:
            raise InputError(
                f"A cell of {name} spans lines {number:,} to {number + len(taken) - 1:,}, over the "
                f"limit of {_MOST_LINES_IN_A_CELL:,}: shorten it, or remove a stray quotation mark."
            )
        if (line if separator is None else "".join(cells)).strip():
            yield Row(number, tuple(cells))
        number += len(taken)


def _quoted(lines: Iterator[str], separator: str | None, spaced: bool) -> list[str] | None:
    reader = csv.reader(lines, delimiter=separator or ",", skipinitialspace=spaced, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    if separator is None and len(cells) > 1:
        return None
    # Chat corpora are unquoted, and two stray marks in them would swallow the rows between.
    if separator == "\t" and reader.line_num > 1 and any("\t" in cell for cell in cells):
        return None
    return cells


def _noting_swallowed_rows(rows: Iterable[Row], separator: str, notes: list[str]) -> Iterator[Row]:
    """Two stray quotation marks make valid CSV, with the rows between them in one cell."""
    count, span = 0, ""
    for row in rows:
        for cell in row.cells:
            if "\n" in cell and _holds_rows(cell, row, separator):
                breaks = cell.count("\n")
                span = span or f"lines {row.line} to {row.line + breaks}"
                count += 1
        yield row
    if count:
        more = f", as do {count - 1:,} more" * (count > 1)
        notes.append(
            f"A cell spans {span} and seems to hold rows{more}: "
            "if so, remove the stray quotation marks."
        )


def _holds_rows(cell: str, row: Row, separator: str) -> bool:
    lines = [line for line in cell.split("\n")[1:] if line.strip()]
    is_numbered = row.cells[0][:1].isdecimal()
    if not lines or (is_numbered and not all(line[0].isdecimal() for line in lines)):
        return False
    # In a sentence, a space follows the comma.
    breaks = len(re.findall(rf"{re.escape(separator)}(?=\S)", cell))
    return breaks >= len(lines) * (len(row.cells) - 1)


def _fitted(
    name: str, records: Iterable[Row], header: Sequence[str], separator: str
) -> Iterator[Row]:
    width = len(header)
    ends_in_text = headers.names_messages(header[-1:])
    for row in records:
        if len(row.cells) == width:
            yield row
        elif (filled := headers.filled_width(row.cells)) <= width:
            yield Row(row.line, (row.cells + ("",) * width)[:width])
        elif ends_in_text:  # typed by hand, with no quotes around the message
            text = separator.join(row.cells[width - 1 : filled])
            yield Row(row.line, (*row.cells[: width - 1], text))
        else:
            raise InputError(
                f"Line {row.line} of {name} has {filled} cells, and the header has {width}: "
                f"put quotation marks around a text that holds {separator!r}."
            )
