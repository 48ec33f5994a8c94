"""Official scores for corpora whose labels are spread unlike chat's.

Published systems learn their corpus's prior. Our heads serve many corpora, so here each label gets
one offset or threshold, chosen on that corpus's validation split.
"""

from collections.abc import Callable, Sequence

import numpy as np

from emo_demo import metrics
from emo_demo.analyzer import Analyzer
from emo_demo.metrics import Array, Estimate
from emo_demo.training.examples import Example

_THRESHOLDS = np.linspace(0.02, 0.9, 45)
_OFFSET_MOVES = (-1.0, -0.3, 0.3, 1.0)


def with_offsets(
    analyzer: Analyzer,
    head: str,
    metric: Callable[[Sequence[str]], metrics.Metric],
    validation: Sequence[Example],
    examples: Sequence[Example],
) -> Estimate:
    """The top label among the corpus's own, after an offset to each log probability."""
    labels = sorted({example.label(head) for example in validation})
    score = metric(labels)

    def predicted(chances: Array, offsets: Array) -> Array:
        return np.where(chances.any(1), (np.log(chances + 1e-12) + offsets).argmax(1), -1)

    truth, chances = _table(analyzer, head, labels, validation)
    offsets = np.log(truth.mean(0) / (chances.mean(0) + 1e-9))
    for place in list(range(len(labels))) * 3:
        moves = [offsets + move * np.eye(len(labels))[place] for move in (0, *_OFFSET_MOVES)]
        offsets = max(moves, key=lambda moved: score(truth.argmax(1), predicted(chances, moved)))
    truth, chances = _table(analyzer, head, labels, examples)
    return metrics.estimate(score, truth.argmax(1), predicted(chances, offsets))


def with_thresholds(
    analyzer: Analyzer, validation: Sequence[Example], examples: Sequence[Example]
) -> Estimate:
    """Macro F1 where a row may have several emotions, each with its own threshold."""
    labels = analyzer.heads["emotion"].labels
    truth, chances = _table(analyzer, "emotion", labels, validation)
    found = chances[..., None] >= _THRESHOLDS  # [row, label, threshold]
    f1 = (found & truth[..., None]).sum(0) / (found.sum(0) + truth.sum(0)[:, None] + 1e-9)
    truth, chances = _table(analyzer, "emotion", labels, examples)
    return metrics.estimate(metrics.f1("macro"), truth, chances >= _THRESHOLDS[f1.argmax(1)])


def _table(
    analyzer: Analyzer, head: str, labels: Sequence[str], examples: Sequence[Example]
) -> tuple[Array, Array]:
    truth = np.array([[label in example.targets[head] for label in labels] for example in examples])
    return truth, analyzer.probabilities([example.turns for example in examples], head, labels)
