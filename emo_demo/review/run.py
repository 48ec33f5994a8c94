"""One checkpoint's results for the rows of a file, kept as columns."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.files.results import Value, result_names, result_values
from emo_demo.heads.kinds import Flags, Scale
from emo_demo.inspection.matching import Reading


class Run:
    def __init__(self, analyzer: Analyzer, rows: int) -> None:
        self.name, self.heads = analyzer.name, analyzer.declarations
        self.names = result_names(self.heads)  # the columns that `batch` writes
        self._cells = np.full((rows, len(self.names)), np.nan)
        self._words: dict[int, NDArray[Any]] = {}  # the columns that are not numbers, by place
        self._distinct = {Reading("empty", ()): 0}  # few, since rows share their verdicts
        self._places = np.zeros(rows, dtype=int)  # of each row's reading among those
        self.lead = np.full(rows, np.nan)  # of the verdict: small where it is not sure
        self.trained_on = np.zeros(rows, dtype=bool)
        self.done = 0
        self.summaries: dict[object, Any] = {}  # what is slow to work out from the results

    def record(self, row: int, analysis: Analysis) -> None:
        for place, value in enumerate(result_values(analysis, self.names)):
            if isinstance(value, float):
                self._cells[row, place] = value
            elif value is not None:
                if place not in self._words:
                    self._words[place] = np.full(len(self._places), None)
                self._words[place][row] = value
        reading = Reading.of(analysis)
        self._places[row] = self._distinct.setdefault(reading, len(self._distinct))
        for head, result in analysis.answers[:1]:
            self.lead[row] = head.lead(result)
        self.done = max(self.done, row + 1)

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
