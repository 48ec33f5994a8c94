"""The scores that a stage records as it trains: the task's own first, then accuracy and loss."""

from collections.abc import Callable, Sequence

import numpy as np

from emo_demo import metrics
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.prediction import predict
from emo_demo.training.batches import TokenRow, truth_table

# From the truth and the probabilities, both [row, label].
Scorer = Callable[[metrics.Array, metrics.Array], float]


def of_top_labels(metric: metrics.Metric) -> Scorer:
    return lambda truth, chances: metric(truth.argmax(1), chances.argmax(1))


def of_levels(metric: metrics.Metric) -> Scorer:
    return lambda truth, chances: metric(
        *(shares @ np.arange(shares.shape[1]) for shares in (truth, chances))
    )


def truth_and_chances(
    checkpoint: Checkpoint, rows: Sequence[TokenRow], head: str
) -> tuple[metrics.Array, metrics.Array]:
    first = 0 if checkpoint.network.reads_context else -1
    truth = truth_table(checkpoint.config.heads[head], [row.targets[head] for row in rows])
    return truth.numpy(), predict(checkpoint, [row.turns[first:] for row in rows])[head]


def validator(
    rows: Sequence[TokenRow], scores: dict[str, Scorer]
) -> Callable[[Checkpoint], dict[str, float]] | None:
    """For a checkpoint with one head."""

    def validate(checkpoint: Checkpoint) -> dict[str, float]:
        ((name, head),) = checkpoint.config.heads.items()
        truth, chances = truth_and_chances(checkpoint, rows, name)
        found = {title: score(truth, chances) for title, score in scores.items()}
        if head.kind == "multi":
            of_truth = np.where(truth > 0.5, chances, 1 - chances)
            found["accuracy"] = metrics.mean(of_truth > 0.5)
            found["loss"] = metrics.mean(-np.log(of_truth.clip(1e-7)).sum(1))
        else:
            found["accuracy"] = of_top_labels(metrics.accuracy)(truth, chances)
            found["loss"] = metrics.mean(-(truth * np.log(chances.clip(1e-7))).sum(1))
        # A handful of rows may leave a score undefined, and JSON has no NaN.
        return {title: value for title, value in found.items() if np.isfinite(value)}

    return validate if rows else None
