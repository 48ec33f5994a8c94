"""Room on disk for what a long file would not fit in memory."""

import pickle
import sqlite3
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from emo_demo.errors import InputError
from emo_demo.files.rows import Row


class Scratch:
    """A private database. Past 2 MB, SQLite moves it to a temporary file that has no name."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)

    def fill(self, table: str, columns: tuple[str, ...], values: Iterable[tuple[Any, ...]]) -> None:
        """The first column numbers the rows."""
        number, *others = columns
        with _room():
            self._database.execute(
                f"CREATE TABLE {table} ({number} INTEGER PRIMARY KEY, {', '.join(others)})"
            )
            marks = ", ".join("?" * len(columns))
            self._database.executemany(f"INSERT INTO {table} VALUES ({marks})", values)

    def ask(self, query: str, *values: object) -> Iterator[Any]:
        with _room():
            yield from self._database.execute(query, values)


class SpooledRows:
    """The rows of a stream, to go through again or to look up by number."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._scratch = Scratch()
        self._scratch.fill("spool", ("number", "row"), enumerate(map(pickle.dumps, rows)))

    def __iter__(self) -> Iterator[Row]:
        return self._rows("ORDER BY number")

    def __getitem__(self, number: int) -> Row:
        return next(self._rows("WHERE number = ?", number))

    def _rows(self, which: str, *values: int) -> Iterator[Row]:
        found = self._scratch.ask(f"SELECT row FROM spool {which}", *values)
        return (pickle.loads(row) for (row,) in found)


@contextmanager
def _room() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise InputError(
            f"Could not put the rows in order of time ({error}): "
            "make room in the temporary folder, or name another in TMPDIR."
        ) from error
