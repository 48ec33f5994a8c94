"""An open file: its rows, the chosen columns, and each checkpoint's results so far."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emo_demo.analyzer import Analyzer
from emo_demo.files.columns import Columns
from emo_demo.files.corrections import correction_key
from emo_demo.files.labelled import parse_labels
from emo_demo.files.results import Value, result_names, result_values
from emo_demo.files.rows import Table, TypedCell
from emo_demo.files.scoring import chunks
from emo_demo.files.turns import with_turns
from emo_demo.inspection.seen import row_hash, training_hashes
from emo_demo.models.folder import last_change

# Python runs one thread at a time. So files take turns, in short chunks with a pause after each,
# and whoever is typing on another page hardly waits.
_scoring = Lock()
_CHUNK_ROWS, _CHUNK_CHARACTERS, _PAUSE_SECONDS = 128, 12_000, 0.01

_RUNS_KEPT = 3
_NOT_NUMBERS = ("status", "emotion", "sure", "emocontext", "emoji", "model")
_BYTES_A_CELL, _BYTES_A_ROW = 70, 1200  # the latter with the results of `_RUNS_KEPT` checkpoints


class Run:
    """One checkpoint's results, in the columns that `batch` writes."""

    def __init__(self, analyzer: Analyzer, rows: int) -> None:
        self.name, self.heads = analyzer.name, analyzer.heads
        self.results: dict[str, NDArray[Any]] = {
            name: np.full(rows, None if name in _NOT_NUMBERS else np.nan)
            for name in result_names(self.heads)
        }
        self.trained_on = np.zeros(rows, dtype=bool)
        self.done = 0
        self.summaries: dict[object, Any] = {}  # what is slow to work out from the results

    def values(self) -> Iterator[list[Value]]:
        for row in zip(*self.results.values(), strict=True):
            yield [_plain(value) for value in row]


@dataclass
class QueuePlace:
    skipped: set[int] = field(default_factory=set)
    trail: list[int] = field(default_factory=list)  # the rows answered or skipped, in order
    revisiting: int | None = None


class Document:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.id = secrets.token_hex(4)  # keeps one file's widgets apart from the next one's
        self.table = table
        lengths = np.fromiter((len(cell) for row in table.rows for cell in row.cells), dtype=int)
        self.longest_cell = int(lengths.max())
        self.size = (
            int(lengths.sum()) + _BYTES_A_CELL * len(lengths) + _BYTES_A_ROW * len(table.rows)
        )
        self.turns: list[tuple[str, ...]] = []
        self.use(columns)

    def use(self, columns: Columns) -> None:
        """Results are kept if what is judged stays the same."""
        self.columns = columns
        turns = [turns for _, turns in with_turns(self.table.rows, columns)]
        if turns != self.turns:
            self.turns = turns
            self.keys = list(map(correction_key, turns))
            self.queue = QueuePlace()
            self._runs: dict[object, Run] = {}
        parse = cache(parse_labels)
        self.labels = [
            parse_labels(cell) if isinstance(cell, TypedCell) else parse(cell)
            for cell in self.column(columns.label)
        ]

    def column(self, place: int | None) -> list[str]:
        return ["" if place is None else row.cells[place] for row in self.table.rows]

    def run_of(self, analyzer: Analyzer) -> Run:
        key = (analyzer.folder, last_change(analyzer.folder))
        run = self._runs.pop(key, None) or Run(analyzer, len(self.turns))
        self._runs = dict(list(self._runs.items())[1 - _RUNS_KEPT :]) | {key: run}
        return run

    def score(self, analyzer: Analyzer, run: Run) -> Iterator[int]:
        """Goes on from where it was interrupted, and yields the number of rows done."""
        seen, names, all_turns = training_hashes(analyzer.folder), list(run.results), self.turns
        remaining = ((row, all_turns[row]) for row in range(run.done, len(all_turns)))
        for chunk in chunks(remaining, _CHUNK_ROWS, _CHUNK_CHARACTERS):
            rows, chats = map(list, zip(*chunk, strict=True))
            with _scoring:
                values = [result_values(found, names) for found in analyzer.analyze_many(chats)]
                for name, column in zip(names, zip(*values, strict=True), strict=True):
                    run.results[name][rows] = column
                if seen:
                    run.trained_on[rows] = [row_hash(turns) in seen for turns in chats]
                run.done = max(run.done, rows[-1] + 1)
            time.sleep(_PAUSE_SECONDS)
            yield run.done


def _plain(value: Any) -> Value:
    if isinstance(value, np.floating):
        return None if np.isnan(value) else float(value)
    return value  # type: ignore[no-any-return]
