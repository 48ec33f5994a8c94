"""One checkpoint's results for the rows of a file, kept as columns."""

import copy
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emo_demo.analyzer import Analyzer
from emo_demo.files.results import Value, result_names, result_values
from emo_demo.files.turns import Turns
from emo_demo.heads.kinds import Flags, Scale
from emo_demo.inspection.matching import Reading

# A row's work is counted in characters: its own, and some for being a row at all.
_WORK_OF_A_ROW, _FIRST_WORK = 30, 3_000
_STEP_SECONDS = 0.1
_STEPS_TO_TIME = 3  # the first may have to load something


class Scored(NamedTuple):
    """What a run keeps of one row's analysis."""

    values: list[Value]
    reading: Reading
    lead: float
    trained_on: bool


def score_rows(analyzer: Analyzer, chats: Sequence[Turns]) -> list[Scored]:
    names = result_names(analyzer.declarations)
    return [
        Scored(
            result_values(analysis, names),
            Reading.of(analysis),
            next((head.lead(result) for head, result in analysis.answers), np.nan),
            analyzer.was_trained_on(turns),
        )
        for turns, analysis in zip(chats, analyzer.analyze_many(chats), strict=True)
    ]


class Run:
    def __init__(self, analyzer: Analyzer, turns: Sequence[Turns]) -> None:
        rows = len(turns)
        self._analyzer, self._turns = analyzer, turns
        self._work = np.cumsum([0, *(sum(map(len, chat)) + _WORK_OF_A_ROW for chat in turns)])
        self._speeds: deque[float] = deque(maxlen=100)  # work a second, in the latest steps
        self.is_stopped = False  # by the user
        self.name, self.heads = analyzer.name, analyzer.declarations
        self.folder = analyzer.folder
        self.names = result_names(self.heads)  # the columns that `batch` writes
        self._cells = np.full((rows, len(self.names)), np.nan)
        self._words: dict[int, NDArray[Any]] = {}  # the columns that are not numbers, by place
        self._distinct = {Reading("empty", ()): 0}  # few, since rows share their verdicts
        self._places = np.zeros(rows, dtype=int)  # of each row's reading among those
        self.lead = np.full(rows, np.nan)  # of the verdict: small where it is not sure
        self.trained_on = np.zeros(rows, dtype=bool)
        self.done = 0
        self._first: Run | None = None
        self.summaries: dict[object, Any] = {}  # what is slow to work out from the results

    @property
    def is_partial(self) -> bool:
        return self.done < len(self._turns)

    @property
    def is_timed(self) -> bool:
        return len(self._speeds) >= _STEPS_TO_TIME

    def seconds_left(self, rows: int) -> float:
        """Until the first `rows` are done, on a server with nothing else to do."""
        return float(self._work[rows] - self._work[min(rows, self.done)]) / self._speed()

    def step(self, seconds: float = _STEP_SECONDS) -> None:
        """Scores the next rows for about that long, and at least one."""
        start, started = self.done, time.thread_time()
        work = self._speed() * seconds if self.is_timed else _FIRST_WORK
        end = min(int(self._work.searchsorted(self._work[start] + work)), len(self._turns))
        scored = score_rows(self._analyzer, self._turns[start:end])
        spent = max(time.thread_time() - started, 0.01)  # Windows's clock ticks no finer
        self._speeds.append((self._work[end] - self._work[start]) / spent)
        self.extend(scored)

    def extend(self, scored: Sequence[Scored]) -> None:
        """With the next rows."""
        for row, found in enumerate(scored, self.done):
            self._record(row, found)
        self.done += len(scored)

    def first(self, rows: int) -> "Run":
        """Those rows alone, which stay as they are while more are scored."""
        if rows == len(self._turns):
            return self
        if not self._first or self._first.done != rows:
            part = copy.copy(self)
            part.done, part.summaries, part._first = rows, {}, None
            part._cells, part._places = self._cells[:rows], self._places[:rows]
            part._words = {place: words[:rows] for place, words in self._words.copy().items()}
            part.lead, part.trained_on = self.lead[:rows], self.trained_on[:rows]
            self._first = part
        self._first.is_stopped = self.is_stopped
        return self._first

    def _speed(self) -> float:
        return float(median(self._speeds.copy() or [_FIRST_WORK / _STEP_SECONDS]))

    def _record(self, row: int, scored: Scored) -> None:
        values, reading, self.lead[row], self.trained_on[row] = scored
        for place, value in enumerate(values):
            if isinstance(value, float):
                self._cells[row, place] = value
            elif value is not None:
                if place not in self._words:
                    self._words[place] = np.full(len(self._places), None)
                self._words[place][row] = value
        self._places[row] = self._distinct.setdefault(reading, len(self._distinct))

    def column(self, name: str) -> NDArray[Any]:
        place = self.names.index(name)
        return self._words.get(place, self._cells[:, place])

    def values(self) -> Iterator[list[Value]]:
        for row in zip(*map(self.column, self.names), strict=True):
            yield list(map(_plain, row))

    def by_row(self, of_reading: Callable[[Reading], object]) -> NDArray[Any]:
        return np.fromiter(map(of_reading, list(self._distinct)), dtype=object)[self._places]

    def verdicts(self, head: str) -> NDArray[Any]:
        """Empty for a row that was not scored."""
        return self.by_row(lambda reading: dict(reading.verdicts).get(head, ""))

    def strengths(self) -> Sequence[tuple[Scale | Flags, NDArray[Any]]]:
        """The heads that give a row one number: a scale's score, or the highest of some flags."""
        return [
            (head, np.max([self.column(name) for name in head.columns], axis=0))
            for head in self.heads.values()
            if isinstance(head, Scale | Flags)
        ]

    def flagged(self, head: Flags) -> NDArray[np.bool_]:
        return np.asarray(self.verdicts(head.name) == head.adjective)


def _plain(value: Any) -> Any:
    if isinstance(value, np.floating):
        return None if np.isnan(value) else float(value)
    return value
