"""Scores and their intervals, for training and the pages alike."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emo_demo.formatting import percent, points

Array = NDArray[Any]
Metric = Callable[..., float]

_Z = 1.96
_RESAMPLES = 500
_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Estimate:
    """A score with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"


def wilson(hits: float, rows: float) -> tuple[float, float]:
    centre = hits + _Z**2 / 2
    reach = _Z * math.sqrt(hits * (1 - hits / rows) + _Z**2 / 4)
    low, high = ((centre + side * reach) / (rows + _Z**2) for side in (-1, 1))
    return max(low, 0.0), min(high, 1.0)


class Share(NamedTuple):
    hits: int
    rows: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Share":
        counts = Counter(outcomes)
        return cls(counts[True], counts.total())

    @property
    def value(self) -> float:
        return self.hits / self.rows

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. A bootstrap would claim certainty after ten right answers in ten."""
        return wilson(self.hits, self.rows)

    @property
    def interval_text(self) -> str:
        return " to ".join(map(percent, self.interval))


class Difference(NamedTuple):
    """Of two shares of the same rows: the second's over the first's."""

    mended: int  # rows that are wrong for the first, and right for the second
    broken: int
    rows: int

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> "Difference":
        counts = Counter(pairs)
        return cls(counts[False, True], counts[True, False], counts.total())

    @property
    def estimate(self) -> Estimate:
        """Bonett and Price's (2012): one more row each way keeps it honest on few rows."""
        up, down = ((count + 1) / (self.rows + 2) for count in (self.mended, self.broken))
        reach = _Z * math.sqrt((up + down - (up - down) ** 2) / (self.rows + 2))
        value = (self.mended - self.broken) / self.rows
        return _rounded(value, max(up - down - reach, -1), min(up - down + reach, 1))

    @property
    def is_clear(self) -> bool:
        return not self.estimate.low <= 0 <= self.estimate.high

    def __str__(self) -> str:
        value, low, high = map(points, astuple(self.estimate))
        return f"{value} points (paired 95% interval {low} to {high})"


def estimate(metric: Metric, *columns: ArrayLike) -> Estimate:
    """A share gets `Share`'s interval, and any other score a bootstrap's, by row."""
    arrays = [np.asarray(column) for column in columns]
    value, size = metric(*arrays), len(arrays[0])
    if metric is not accuracy and not (metric is mean and arrays[0].dtype == bool):
        random = np.random.default_rng(0)
        draws = (random.integers(size, size=size) for _ in range(_RESAMPLES))
        scores = [metric(*(array[rows] for array in arrays)) for rows in draws]
        low, high = np.nanpercentile(scores, [2.5, 97.5])
        # Rows that are all right, or all wrong, resample to a certainty that they do not give.
        if low != high or value not in (0, 1):
            return _rounded(value, low, high)
    return _rounded(value, *Share(round(value * size), size).interval)


def _rounded(*values: float) -> Estimate:
    return Estimate(*(round(float(value), 5) for value in values))


def mean(values: Array) -> float:
    return float(np.mean(values))


def accuracy(truth: Array, predicted: Array) -> float:
    return mean(truth == predicted)


def f1(average: str, labels: Sequence[int] | None = None) -> Metric:
    """Micro, macro or weighted F1 over the given label indexes, or those true of some row.

    The arguments are a label for each row, or a [row, label] table of yes and no.
    """

    def score(truth: Array, predicted: Array) -> float:
        if truth.ndim == 1:
            counted = np.unique(truth) if labels is None else np.array(labels)
            truth, predicted = truth[:, None] == counted, predicted[:, None] == counted
        elif labels is not None:
            truth, predicted = truth[:, labels], predicted[:, labels]
        hits, support = (truth * predicted).sum(0), truth.sum(0)
        sizes = support + predicted.sum(0)
        if average == "micro":
            return float(2 * hits.sum() / max(sizes.sum(), 1))
        weights = support if average == "weighted" else np.ones(len(sizes))
        return float(2 * hits / np.maximum(sizes, 1) @ weights / max(weights.sum(), 1))

    return score


def pearson(truth: Array, predicted: Array) -> float:
    if np.ptp(truth) == 0 or np.ptp(predicted) == 0:
        return 0.0
    return float(np.corrcoef(truth, predicted)[0, 1])


def mean_auc(truth: Array, scores: Array, weights: Array | None = None) -> float:
    """ROC AUC, averaged over the columns in which both answers occur."""
    truth, scores = truth.reshape(len(truth), -1), scores.reshape(len(scores), -1)
    areas = [
        _auc(column, scored, np.ones(len(truth)) if weights is None else weights)
        for column, scored in zip(truth.T, scores.T, strict=True)
        if 0 < column.sum() < len(column)
    ]
    return float(np.mean(areas)) if areas else float("nan")


def _auc(truth: Array, scores: Array, weights: Array) -> float:
    """As scikit-learn's, whose checks on its input would take most of a bootstrap's time."""
    ranks = np.unique(scores, return_inverse=True)[1]
    positive, negative = (
        np.bincount(ranks, weights * truth),
        np.bincount(ranks, weights * (1 - truth)),
    )
    return float(positive @ (negative.cumsum() - negative / 2) / positive.sum() / negative.sum())


def reliability(right: Array, confidence: Array, weights: Array | None = None) -> Array:
    """For each tenth of confidence that occurs: mean confidence, share right, share of rows."""
    weights = np.ones(len(right)) if weights is None else weights
    bins = np.minimum((confidence * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    sums = np.stack([np.bincount(bins, weights * column) for column in (confidence, right, 1)], 1)
    sums = sums[sums[:, 2] > 0]
    return np.column_stack([sums[:, :2] / sums[:, 2:], sums[:, 2] / weights.sum()])


def calibration_error(right: Array, confidence: Array, weights: Array | None = None) -> float:
    """Expected calibration error over ten equal bins."""
    claimed, observed, share = reliability(right, confidence, weights).T
    return float((share * np.abs(claimed - observed)).sum())
