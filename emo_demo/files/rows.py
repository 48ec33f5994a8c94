"""What every reader gives: a header, and rows of strings that know their lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from emo_demo.errors import InputError
from emo_demo.limits import MAX_UPLOAD_ROWS

MAX_COLUMNS = 1_000
EXCEL_ROWS = 1_048_576
MAX_CELLS = 5_000_000  # of a table that is held in memory
ONE_CHAT = "chat"  # the id of a file's only conversation, if it has no title


class TypedCell(str):
    """The text of a number, date or list, which can be written back as what it was."""

    value: Any

    @classmethod
    def of(cls, text: str, value: Any) -> Self:
        cell = cls(text)
        cell.value = value
        return cell


class Question(str):
    """The name of a survey's column of answers, which can also be chosen by its wording."""

    wording: str
    is_open: bool  # answered in one's own words

    @classmethod
    def of(cls, name: str, wording: str, is_open: bool) -> Self:
        question = cls(name)
        question.wording, question.is_open = wording, is_open
        return question


class OrderedTimes(str):
    """The name of a chat export's times. Its rows are in order, even if a clock was put back."""


class Row(NamedTuple):
    line: int  # where it starts in the file, from 1
    cells: tuple[str, ...]  # one for each column


@dataclass(frozen=True)
class Stream:
    """A table whose rows are read as they are asked for, once."""

    header: tuple[str, ...]
    rows: Iterator[Row]
    notes: list[str] = field(default_factory=list)  # complete once the rows are read


@dataclass(frozen=True)
class Table:
    name: str
    header: tuple[str, ...]  # as typed, so names may be blank or repeated
    rows: list[Row]
    notes: list[str]  # what was in the file but is no row, as sentences


def whole(text: str) -> str:
    """Half an emoji, left by cutting a text short, can be neither shown nor saved."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def check_lines(name: str, content: bytes) -> None:
    """Counting is quick, and blank lines would take long to read without ever making a row."""
    if max(map(content.count, b"\r\n")) > 10 * MAX_UPLOAD_ROWS:
        raise too_many_rows(name)


def within_limits(name: str, rows: Iterable[Row]) -> Iterator[Row]:
    cells = 0
    for count, row in enumerate(rows, start=1):
        cells += len(row.cells)
        if count > MAX_UPLOAD_ROWS:
            raise too_many_rows(name)
        if cells > MAX_CELLS:
            raise InputError(f"{name} has over {MAX_CELLS:,} cells: remove columns or split it.")
        yield row


def empty_file(name: str) -> InputError:
    return InputError(f"{name} is empty: check that the export finished.")


def no_rows(name: str) -> InputError:
    return InputError(f"{name} has no rows to score: check that the export finished.")


def too_many_rows(name: str) -> InputError:
    return InputError(
        f"{name} has over {MAX_UPLOAD_ROWS:,} rows: split it, "
        "or give it to emo-demo batch as CSV or JSON Lines."
    )


def too_many_columns(name: str) -> InputError:
    return InputError(f"{name} has over {MAX_COLUMNS:,} columns: remove those that are not needed.")
