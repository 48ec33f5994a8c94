"""Score analyses against examples. A row that is not `ok` counts as wrong, or as zero."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from emo_demo import metrics
from emo_demo.analysis import Analysis
from emo_demo.labels import EMOTIONS, TOXICITIES
from emo_demo.training.examples import Example


@dataclass(frozen=True)
class Measure:
    """A metric, and how to get its columns out of examples and their analyses."""

    name: str
    head: str
    metric: metrics.Metric
    columns: Callable[[Sequence[Example], Sequence[Analysis]], Sequence[Any]]

    def estimate(
        self, examples: Sequence[Example], analyses: Sequence[Analysis]
    ) -> metrics.Estimate:
        return metrics.estimate(self.metric, *self.columns(examples, analyses))


def emotion_f1(
    average: str,
    labels: Sequence[str] = EMOTIONS,
    leave_out: str | None = None,
    field: str = "emotion",
) -> Measure:
    """Where an example allows several labels, the predicted one counts if it is among them."""

    def columns(examples: Sequence[Example], analyses: Sequence[Analysis]) -> Sequence[Any]:
        predicted = [getattr(getattr(analysis, field), "label", None) for analysis in analyses]
        truth = [
            guess if guess in example.targets["emotion"] else example.label("emotion")
            for example, guess in zip(examples, predicted, strict=True)
        ]
        index = {label: place for place, label in enumerate(labels)}
        return [[index.get(label or "", -1) for label in column] for column in (truth, predicted)]

    if average == "accuracy":
        return Measure("accuracy", "emotion", metrics.accuracy, columns)
    counted = [place for place, label in enumerate(labels) if label != leave_out]
    name = f"{average} F1" + (f" without {leave_out}" if leave_out else "")
    return Measure(name, "emotion", metrics.f1(average, counted if leave_out else None), columns)


def _valence_columns(examples: Sequence[Example], analyses: Sequence[Analysis]) -> Sequence[Any]:
    truth = [sum(int(k) * share for k, share in e.targets["valence"].items()) for e in examples]
    return truth, [analysis.valence.label if analysis.valence else 0 for analysis in analyses]


def _toxicity_columns(examples: Sequence[Example], analyses: Sequence[Analysis]) -> Sequence[Any]:
    truth = [[example.targets["toxicity"][kind] for kind in TOXICITIES] for example in examples]
    scores = [
        [(analysis.toxicity or {}).get(kind, 0) for kind in TOXICITIES] for analysis in analyses
    ]
    return truth, scores, np.array([example.weight for example in examples])


EMOTION_ACCURACY = emotion_f1("accuracy")
VALENCE_PEARSON = Measure("Pearson", "valence", metrics.pearson, _valence_columns)
TOXICITY_AUC = Measure("mean AUC", "toxicity", metrics.mean_auc, _toxicity_columns)
