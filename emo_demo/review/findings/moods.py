"""Each row's emotion, whether that is upset, and its mood as a number."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emo_demo.heads.declared import EMOTION
from emo_demo.inspection.matching import Heads
from emo_demo.labels import UPSET, are_our_emotions, emotions_of
from emo_demo.review.verdicts import Verdicts

_USUAL_VALENCE = {"joy": 2.0, "fear": -2.0} | dict.fromkeys(UPSET, -2.0)


def can_tell_upset(heads: Heads) -> bool:
    return "emotion" in heads and are_our_emotions(heads["emotion"].labels)


def is_upset(label: str) -> bool:
    return any(emotion in UPSET for emotion in emotions_of(label))


def _usual_valence(label: str) -> float:
    return 0.0 if label == "others" else _USUAL_VALENCE.get(emotions_of(label)[0], 0.0)


@dataclass(frozen=True)
class Moods:
    """A correction wins over the verdict. The file's own labels are for checking, and do not."""

    labels: list[str]  # empty for a row with no reading
    valences: list[float]
    scored: NDArray[np.bool_]
    upset: NDArray[np.bool_]
    unsure: NDArray[np.bool_]

    @classmethod
    def of(cls, verdicts: Verdicts) -> "Moods":
        run, scored = verdicts.run, verdicts.scored
        labels = run.verdicts("emotion")
        unsure = scored & ~run.column("sure").astype(bool)
        if "valence" in run.heads:
            valences = run.column("valence").copy()
        else:
            own = run.heads["emotion"].labels
            valences = np.sum([run.column(f"p_{o}") * _usual_valence(o) for o in own], axis=0)
        for row, corrected in enumerate(verdicts.corrected):
            if corrected and scored[row] and (meant := _emotions(corrected)):
                unsure[row] = False
                if labels[row] not in (*meant, *corrected):
                    labels[row] = "neutral" if "neutral" in meant else meant[0]
                    valences[row] = _usual_valence(labels[row])
        upset = np.isin(labels, list(filter(is_upset, set(labels))))
        return cls(labels.tolist(), valences.tolist(), scored, upset, unsure)


def _emotions(labels: tuple[str, ...]) -> list[str]:
    return [emotion for label in labels for emotion in EMOTION.accepts(label)]
