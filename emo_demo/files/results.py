"""The columns that scoring adds to a file."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from emo_demo.analysis import Analysis
from emo_demo.labels import EMOTIONS

if TYPE_CHECKING:
    from emo_demo.models.config import Head

Value = str | float | bool | None

PREFIX = "emo_"
_DECIMALS = 4


def result_names(heads: Mapping[str, "Head"]) -> list[str]:
    names = ["status"]
    if emotion := heads.get("emotion"):
        names += ["emotion", "confidence", "sure", *(f"p_{label}" for label in emotion.labels)]
        names += ["emocontext"] * (set(emotion.labels) <= set(EMOTIONS))
    names += ["valence"] * ("valence" in heads)
    names += heads["toxicity"].labels if "toxicity" in heads else ()
    names += ["emoji"] * ("emoji" in heads)
    return [*names, "model"]


def result_values(analysis: Analysis, names: Sequence[str]) -> list[Value]:
    found: dict[str, Value] = {"status": analysis.status, "model": analysis.model}
    scores = dict(analysis.toxicity or {})
    if emotion := analysis.emotion:
        found |= {"emotion": emotion.label, "sure": emotion.sure}
        scores["confidence"] = emotion.probabilities[emotion.label]
        scores |= {f"p_{label}": share for label, share in emotion.probabilities.items()}
    if analysis.emocontext:
        found["emocontext"] = analysis.emocontext.label
    if analysis.valence:
        scores["valence"] = analysis.valence.score
    if analysis.emoji:
        found["emoji"] = " ".join(suggestion.emoji for suggestion in analysis.emoji)
    found |= {name: round(score, _DECIMALS) for name, score in scores.items()}
    return [found.get(name) for name in names]


def joined_header(theirs: Sequence[str], ours: Sequence[str]) -> list[str]:
    """Their names stay as they are; ours give way."""
    header = list(theirs)
    taken = {name.strip().casefold() for name in theirs}
    for name in ours:
        while name.casefold() in taken:
            name = PREFIX + name
        taken.add(name.casefold())
        header.append(name)
    return header
