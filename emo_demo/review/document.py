"""An open file: its rows, the chosen columns, and each checkpoint's results so far."""

import re
import secrets
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache

import numpy as np

from emo_demo.analyzer import Analyzer
from emo_demo.chunks import chunks
from emo_demo.files.columns import ColumnChoices, Columns
from emo_demo.files.corrections import correction_key
from emo_demo.files.dates import read_dates
from emo_demo.files.labelled import labelled_columns, parse_labels
from emo_demo.files.proposals import AmbiguousTextError
from emo_demo.files.results import joined_header
from emo_demo.files.rows import Table, TypedCell
from emo_demo.files.turns import Context
from emo_demo.files.writing import to_bytes
from emo_demo.models.folder import last_change
from emo_demo.review.cores import CHUNK_CHARACTERS, CHUNK_ROWS, score_chunks
from emo_demo.review.questions import Questions
from emo_demo.review.run import Run, score_rows
from emo_demo.review.scoring import Scoring

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_RUNS_KEPT = 3
_BYTES_A_FILE, _BYTES_A_CELL = 100_000, 70
_BYTES_A_ROW = 1200  # with the results of `_RUNS_KEPT` checkpoints


@dataclass
class QueuePlace:
    trail: list[int] = field(default_factory=list)  # the rows answered or skipped, in order
    revisiting: int | None = None
    showing: dict[object, int | None] = field(default_factory=dict)  # by queue

    def advance(self, row: int) -> None:
        self.trail = [*self.trail[-999:], row]
        self.revisiting = None

    def back(self) -> None:
        if self.trail:
            self.revisiting = self.trail.pop()
            self.showing.clear()

    def current(self, queue: object, waiting: list[int]) -> int | None:
        """A row stays until it is answered, though a less sure one may have been scored since."""
        if self.revisiting is not None:
            return self.revisiting
        if self.showing.get(queue) not in waiting:
            self.showing[queue] = next(iter(waiting), None)
        return self.showing[queue]


class Document:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.id = secrets.token_hex(4)  # keeps one file's widgets apart from the next one's
        self.table = table
        lengths = np.fromiter((len(cell) for row in table.rows for cell in row.cells), dtype=int)
        self.longest_cell = int(lengths.max())
        self.size = _BYTES_A_FILE + _BYTES_A_ROW * len(table.rows)
        self.size += int(lengths.sum()) + _BYTES_A_CELL * len(lengths)
        self.turns: list[tuple[str, ...]] = []
        self.messages: set[str] = set()  # all that have been judged, with whichever columns
        self.scoring = Scoring()
        self.is_closed = False
        self.columns, self.questions = columns, Questions()
        self.use(columns)

    @classmethod
    def of(cls, table: Table) -> tuple["Document", str]:
        """With the proposed columns, and a sentence if they are in doubt."""
        try:
            return cls(table, labelled_columns(table)), ""
        except AmbiguousTextError as error:
            best, other, *_ = error.candidates
            doubt = f"The messages could be in “{best}” or “{other}”. Check that under Columns."
            return cls(table, labelled_columns(table, ColumnChoices(best))), doubt

    def use(self, columns: Columns) -> None:
        """Results are kept if what is judged stays the same."""
        if replace(columns, date_order=self.columns.date_order) != self.columns:
            self.questions = Questions()
        self.columns = columns
        names = list(filter(None, map(columns.conversation_of, self.table.rows)))
        self.has_chats = len(set(names)) < len(names)  # a unique id makes none
        context = Context(self.table, columns)
        self.notes = self.table.notes + context.notes
        self.ranks = np.arange(len(self.table.rows))  # each row's place in time
        if context.order:
            self.ranks = np.fromiter(context.order.oldest_first(), dtype=int).argsort()
        turns = [turns for _, turns in context]
        if turns != self.turns:
            self.turns = turns
            self.keys = list(map(correction_key, turns))
            self.messages.update(key[-1] for key in self.keys)
            self.queue = QueuePlace()
            self.within: tuple[str, str, frozenset[int]] | None = None  # checkpoint, title, rows
            self._runs: dict[object, Run] = {}
        parse = cache(parse_labels)
        self.labels = [
            parse_labels(cell) if isinstance(cell, TypedCell) else parse(cell)
            for cell in self.column(columns.label)
        ]

    def close(self) -> None:
        self.is_closed = True
        self.scoring.stop()

    def first(self, rows: int) -> "Document":
        """As if the file ended there."""
        return self if rows == len(self.turns) else _Beginning(self, rows)

    def column(self, place: int | None) -> list[str]:
        return ["" if place is None else row.cells[place] for row in self.table.rows]

    def times(self) -> list[str]:
        return list(map(self.columns.time_of, self.table.rows))

    def sorted_by(self, place: int, rows: list[int]) -> list[int]:
        """Dates and numbers by their value, and before words."""
        if place == self.columns.time:
            times = read_dates(self.times(), self.columns.date_order).times
            if any(times):
                return sorted(rows, key=lambda row: times[row] or datetime.max)
        cells = self.column(place)

        def order(row: int) -> tuple[float, str]:
            cell = cells[row].strip()
            return (float(cell), "") if _NUMBER.fullmatch(cell) else (np.inf, cell.casefold())

        return sorted(rows, key=order)

    def results_file(self, run: Run, suffix: str) -> bytes:
        pairs = zip(self.table.rows, run.values(), strict=True)
        header = joined_header(self.table.header, run.names)
        return to_bytes(suffix, header, ([*row.cells, *values] for row, values in pairs))

    def run_of(self, analyzer: Analyzer) -> Run:
        key = (analyzer.folder, last_change(analyzer.folder))
        run = self._runs.pop(key, None) or Run(analyzer, self.turns)
        self._runs = dict(list(self._runs.items())[1 - _RUNS_KEPT :]) | {key: run}
        return run

    def score(self, analyzer: Analyzer, run: Run, jobs: int = 1) -> Iterator[int]:
        """For a command, which has nobody to give way to. Yields the number of rows done."""
        judged = zip(self.table.rows[run.done :], self.turns[run.done :], strict=True)
        parts = score_chunks(
            analyzer, chunks(judged, CHUNK_ROWS, CHUNK_CHARACTERS), jobs, score_rows
        )
        with closing(parts):
            for _, scored in parts:
                run.extend(scored)
                yield run.done


class _Beginning(Document):
    """What is set here is set on the whole file."""

    _whole: Document

    def __init__(self, whole: Document, rows: int) -> None:
        cut = {name: getattr(whole, name)[:rows] for name in ("turns", "keys", "labels")}
        table = replace(whole.table, rows=whole.table.rows[:rows])
        vars(self).update(cut, table=table, _whole=whole)

    def __getattr__(self, name: str) -> object:
        return getattr(self._whole, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._whole, name, value)

    def run_of(self, analyzer: Analyzer) -> Run:
        return self._whole.run_of(analyzer)
