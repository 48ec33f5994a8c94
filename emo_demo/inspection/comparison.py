"""Marks summed up: one checkpoint's agreement with the labels, and two against each other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from emo_demo import metrics
from emo_demo.inspection.matching import Mark
from emo_demo.metrics import Difference, Share


class Confusion(Counter[tuple[str, str]]):
    """How many rows have each pair of label and verdict."""

    @classmethod
    def of(cls, marks: Iterable[Mark | None]) -> "Confusion":
        return cls((mark.expected, mark.said) for mark in marks if mark)

    @property
    def accuracy(self) -> Share:
        return Share(sum(n for (label, said), n in self.items() if label == said), self.total())

    def labels(self, order: Sequence[str]) -> list[str]:
        """Those that occur, first in that order."""
        used = dict.fromkeys(label for pair in self for label in pair)
        return [label for label in dict.fromkeys([*order, *used]) if label in used]

    def indexes(self, labels: Sequence[str]) -> tuple[metrics.Array, metrics.Array]:
        """Each row's label and verdict, as places in `labels`."""
        pairs = [[labels.index(label) for label in pair] for pair in self]
        truth, said = np.repeat(pairs, list(self.values()), axis=0).T
        return truth, said

    @property
    def macro_f1(self) -> float:
        return metrics.f1("macro")(*self.indexes(self.labels(())))


@dataclass(frozen=True)
class Comparison:
    """On the rows that both checkpoints have a mark for."""

    first: Share
    second: Share
    difference: Difference

    @classmethod
    def of(cls, marks: Iterable[tuple[Mark | None, Mark | None]]) -> "Comparison":
        pairs = [(first.is_right, second.is_right) for first, second in marks if first and second]
        first, second = (Share.of(pair[side] for pair in pairs) for side in (0, 1))
        return cls(first, second, Difference.of(pairs))
