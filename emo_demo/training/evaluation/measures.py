"""Score analyses against examples. A row that is not `ok` counts as wrong, or as zero."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from emo_demo import metrics
from emo_demo.analysis import Analysis
from emo_demo.heads.declared import TOXICITY
from emo_demo.heads.kinds import Flags
from emo_demo.labels import EMOTIONS, TO_EMOCONTEXT, TOXICITIES, UPSET, VALENCES
from emo_demo.models.scores import Score
from emo_demo.text.featuriser import plain_spelling
from emo_demo.training.examples import Example


@dataclass(frozen=True)
class Measure:
    """A metric, and the arguments that one example and its analysis give it."""

    name: str
    metric: metrics.Metric
    row: Callable[[Example, Analysis], tuple[Any, ...] | None]  # None leaves the row out
    # If the first two arguments index these labels, the score gets a confusion matrix.
    labels: Sequence[str] = ()
    # What happened, the probability claimed for it, and the row's weight: for a reliability plot.
    claim: Callable[[Example, Analysis], tuple[float, float, float]] | None = None

    def score(
        self,
        test: str,
        examples: Sequence[Example],
        analyses: Sequence[Analysis],
        published: str = "",
    ) -> Score:
        pairs = list(zip(examples, analyses, strict=True))
        rows = [row for pair in pairs if (row := self.row(*pair))]
        columns = [np.array(column) for column in zip(*rows, strict=True)]
        confusion = np.zeros((len(self.labels),) * 2, dtype=int)
        if self.labels:
            np.add.at(confusion, tuple(column[columns[1] >= 0] for column in columns[:2]), 1)
        reliability = []
        if self.claim:
            claims = np.array([self.claim(*pair) for pair in pairs]).T
            reliability = metrics.reliability(*claims).round(4).tolist()
        estimate = metrics.estimate(self.metric, *columns)
        labels = list(self.labels)
        return Score(
            test, self.name, len(rows), estimate, published, labels, confusion.tolist(), reliability
        )


def label_measure(
    average: str,
    labels: Sequence[str] = EMOTIONS,
    leave_out: str | None = None,
    field: str = "emotion",
) -> Measure:
    """Accuracy, or F1 by an average. Of several right labels, the predicted one counts."""
    index = {label: place for place, label in enumerate(labels)}

    def compare(example: Example, analysis: Analysis) -> tuple[int, int, float]:
        target = example.targets["emotion" if field == "emocontext" else field]
        right = sorted(target, key=target.__getitem__, reverse=True)
        if field == "emocontext":
            right = [TO_EMOCONTEXT[label] for label in right]
        guess, confidence = _top(analysis, field)
        return index[guess if guess in right else right[0]], index.get(guess, -1), confidence

    def claim(example: Example, analysis: Analysis) -> tuple[float, float, float]:
        truth, guess, confidence = compare(example, analysis)
        return truth == guess, confidence, 1.0

    counted = [place for label, place in index.items() if label != leave_out] if leave_out else None
    name = f"{average} F1" + (f" without {leave_out}" if leave_out else "")
    metric = metrics.accuracy if average == "accuracy" else metrics.f1(average, counted)
    return Measure(
        average if average == "accuracy" else name,
        metric,
        lambda *pair: compare(*pair)[:2],
        labels,
        claim,
    )


def _top(analysis: Analysis, field: str) -> tuple[str, float]:
    if field == "emoji" and analysis.emoji:
        return plain_spelling(analysis.emoji[0].emoji), analysis.emoji[0].score
    emotion = getattr(analysis, field)
    return (emotion.label, emotion.probabilities[emotion.label]) if emotion else ("", 0.0)


def _emotion_claim(example: Example, analysis: Analysis) -> tuple[float, float, float]:
    label, confidence = _top(analysis, "emotion")
    return label in example.targets["emotion"], confidence, 1.0


def _is_sure(analysis: Analysis) -> bool:
    return bool(analysis.emotion and analysis.emotion.sure)


def _upset(example: Example, analysis: Analysis) -> tuple[bool, float]:
    chances = analysis.emotion.probabilities if analysis.emotion else {}
    return example.label("emotion") in UPSET, sum(chances.get(label, 0) for label in UPSET)


def _valence_level(example: Example, analysis: Analysis) -> tuple[int, int]:
    level = analysis.valence.label if analysis.valence else 0
    return VALENCES.index(example.label("valence")), VALENCES.index(str(level))


def _valence_score(example: Example, analysis: Analysis) -> tuple[float, float]:
    truth = sum(int(level) * share for level, share in example.targets["valence"].items())
    return truth, analysis.valence.score if analysis.valence else 0.0


def _toxicity(example: Example, analysis: Analysis) -> tuple[list[float], list[float], float]:
    truth = [example.targets["toxicity"][kind] for kind in TOXICITIES]
    return truth, [(analysis.toxicity or {}).get(kind, 0) for kind in TOXICITIES], example.weight


def _offensive(example: Example, analysis: Analysis) -> tuple[float, float]:
    return example.targets["toxicity"]["toxic"], TOXICITY.highest(analysis.toxicity or 0.0)


def auc_of(head: str) -> Measure:
    """For a head that gives one probability."""
    return Measure(f"AUC of {head}", metrics.mean_auc, partial(_one_flag, head))


def f1_of(head: str) -> Measure:
    def row(example: Example, analysis: Analysis) -> tuple[int, int]:
        return round(example.targets[head][head]), _is_flagged(head, analysis)

    return Measure(f"F1 of {head}", metrics.f1("micro", [1]), row)


def share_told_apart(head: str, flagged: bool) -> Measure:
    def row(example: Example, analysis: Analysis) -> tuple[bool] | None:
        is_counted = example.targets[head][head] == flagged
        return (_is_flagged(head, analysis) == flagged,) if is_counted else None

    name = f"share of {head} rows caught" if flagged else f"share without {head} left alone"
    return Measure(name, metrics.mean, row)


def _is_flagged(name: str, analysis: Analysis) -> bool:
    head = analysis.heads[name]
    return isinstance(head, Flags) and bool(head.flagged(analysis.results.get(name, 0.0)))


def _one_flag(head: str, example: Example, analysis: Analysis) -> tuple[float, float]:
    return example.targets[head][head], analysis.results.get(head, 0.0)


def _toxic_claim(example: Example, analysis: Analysis) -> tuple[float, float, float]:
    truth, scores, weight = _toxicity(example, analysis)
    return truth[0], scores[0], weight


def _flagged_rightly(toxic: bool) -> Callable[[Example, Analysis], tuple[bool] | None]:
    def row(example: Example, analysis: Analysis) -> tuple[bool] | None:
        if bool(TOXICITY.flagged(example.targets["toxicity"])) != toxic:
            return None
        scores = analysis.toxicity
        return (scores is not None and bool(TOXICITY.flagged(scores)) == toxic,)

    return row


EMOTION_CALIBRATION = Measure("calibration error", metrics.calibration_error, _emotion_claim)
SURE_SHARE = Measure("share with a sure verdict", metrics.mean, lambda _, found: (_is_sure(found),))
SURE_ACCURACY = Measure(
    "accuracy of sure verdicts",
    metrics.mean,
    lambda example, found: _emotion_claim(example, found)[:1] if _is_sure(found) else None,
)
UPSET_AUC = Measure("AUC for an upset customer", metrics.mean_auc, _upset)
VALENCE_LEVEL = Measure("Pearson", metrics.pearson, _valence_level, VALENCES)
VALENCE_SCORE = Measure("Pearson of the valence score", metrics.pearson, _valence_score)
TOXICITY_AUC = Measure("mean AUC", metrics.mean_auc, _toxicity, claim=_toxic_claim)
OFFENSIVE_AUC = Measure("AUC of the highest toxicity score", metrics.mean_auc, _offensive)
TOXIC_CALIBRATION = Measure("calibration error of toxic", metrics.calibration_error, _toxic_claim)
TOXIC_FLAGGED = Measure("share of toxic rows flagged", metrics.mean, _flagged_rightly(True))
HARMLESS_PASSED = Measure("share of harmless rows passed", metrics.mean, _flagged_rightly(False))
