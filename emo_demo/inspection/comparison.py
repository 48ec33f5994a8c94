"""Verdicts against labels, and two checkpoints' verdicts against each other."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from emo_demo.metrics import Estimate

Labels = tuple[str, ...]  # any of them is right; none means that the row has no label

_Z = 1.96


class Share(NamedTuple):
    hits: int
    rows: int

    @property
    def value(self) -> float:
        return self.hits / self.rows

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. A bootstrap would claim certainty after ten right answers in ten."""
        centre = self.hits + _Z**2 / 2
        reach = _Z * math.sqrt(self.hits * (1 - self.value) + _Z**2 / 4)
        low, high = ((centre + side * reach) / (self.rows + _Z**2) for side in (-1, 1))
        return max(low, 0.0), min(high, 1.0)


class Confusion(Counter[tuple[str, str]]):
    """How many rows have each pair of label and verdict."""

    @classmethod
    def of(cls, rows: Iterable[tuple[Labels, str]]) -> "Confusion":
        return cls((counted_as(labels, verdict), verdict) for labels, verdict in rows)

    @property
    def accuracy(self) -> Share:
        return Share(sum(n for (label, said), n in self.items() if label == said), self.total())

    @property
    def macro_f1(self) -> float:
        """Over the labels that some row has."""
        labels = {label for label, _ in self}
        shares = (
            2 * self[label, label] / sum(n * pair.count(label) for pair, n in self.items())
            for label in labels
        )
        return sum(shares) / len(labels)


def counted_as(labels: Labels, verdict: str) -> str:
    return verdict if verdict in labels else labels[0]


@dataclass(frozen=True)
class Comparison:
    changed: list[int]  # the rows with two different verdicts
    compared: int
    left_out: int  # since one of the checkpoints was trained on them
    first: Share  # right answers among the compared rows that have a label
    second: Share
    mended: int  # wrong for the first, and right for the second
    broken: int
    difference: "Estimate | None"  # of the second's accuracy over the first's

    @property
    def is_clear(self) -> bool:
        """With a handful of changed rows the bootstrap is too bold, so a sign test must agree."""
        if not self.difference or self.difference.low <= 0 <= self.difference.high:
            return False
        return abs(self.mended - self.broken) - 1 > _Z * math.sqrt(self.mended + self.broken)


def compare(
    first: Sequence[str],
    second: Sequence[str],
    labels: Sequence[Labels],
    trained_on: Sequence[bool],
) -> Comparison:
    """Each sequence has one item a row. An empty verdict means that the row was not scored."""
    scored = [row for row, pair in enumerate(zip(first, second, strict=True)) if all(pair)]
    fair = [row for row in scored if not trained_on[row]]
    pairs = [(first[row] in labels[row], second[row] in labels[row]) for row in fair if labels[row]]
    outcomes = Counter(pairs)
    both, mended, broken = outcomes[True, True], outcomes[False, True], outcomes[True, False]
    return Comparison(
        changed=[row for row in fair if first[row] != second[row]],
        compared=len(fair),
        left_out=len(scored) - len(fair),
        first=Share(both + broken, len(pairs)),
        second=Share(both + mended, len(pairs)),
        mended=mended,
        broken=broken,
        difference=_paired_difference(len(pairs), mended, broken) if pairs else None,
    )


@lru_cache(maxsize=32)
def _paired_difference(rows: int, mended: int, broken: int) -> "Estimate":
    from emo_demo import metrics  # slow to import, and of no use without labels

    return metrics.estimate(
        metrics.mean, [1] * mended + [-1] * broken + [0] * (rows - mended - broken)
    )
