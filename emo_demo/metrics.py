"""Scores and their intervals, for training and the pages alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Metric = Callable[..., float]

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


def estimate(metric: Metric, *columns: ArrayLike) -> Estimate:
    """Bootstrap by row. The columns are resampled together, so differences come out paired."""
    arrays = [np.asarray(column) for column in columns]
    random = np.random.default_rng(0)
    size = len(arrays[0])
    draws = (random.integers(size, size=size) for _ in range(_RESAMPLES))
    scores = [metric(*(array[rows] for array in arrays)) for rows in draws]
    low, high = np.nanpercentile(scores, [2.5, 97.5])
    return Estimate(*(round(float(value), 5) for value in (metric(*arrays), low, high)))


def mean(values: Array) -> float:
    return float(np.mean(values))


def accuracy(truth: Array, predicted: Array) -> float:
    return mean(truth == predicted)


def f1(average: str, labels: Sequence[int] | None = None) -> Metric:
    """F1 over the given label indexes, or over those that are true of some row."""
    from sklearn.metrics import f1_score  # a second and 100 MB, which most pages never need

    def score(truth: Array, predicted: Array) -> float:
        counted = labels if labels is not None or truth.ndim > 1 else np.unique(truth)
        return float(f1_score(truth, predicted, labels=counted, average=average, zero_division=0))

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
