"""Every head, declared once. The first that a checkpoint has gives its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from emo_demo import labels
from emo_demo.heads.kinds import Cell, Choice, Declaration, Flags, Scale, Suggestions
from emo_demo.heads.results import Emotion

_EVERYDAY = {
    "anger": "mad furious",
    "disgust": "disgusted",
    "fear": "afraid scared fearful frightened",
    "joy": "happy happiness joyful glad",
    "sadness": "sad unhappy",
    "surprise": "surprised",
}
_LEVELS = (
    *("Very negative", "Negative", "Slightly negative", "Neutral or mixed"),
    *("Slightly positive", "Positive", "Very positive"),
)
_ABUSES = ("Toxic", "Severely toxic", "Obscene", "Threat", "Insult", "Hate of a group")


@dataclass(frozen=True)
class _Emotions(Choice):
    """A results file has the main head in full."""

    @property
    def columns(self) -> list[str]:
        return [self.name, "confidence", "sure", *(f"p_{label}" for label in self.labels)]

    def cells(self, result: Emotion) -> Sequence[Cell]:
        shares = result.probabilities
        return [result.label, shares[result.label], result.sure, *shares.values()]


EMOTION = _Emotions(
    "emotion",
    "Emotion",
    labels=labels.EMOTIONS,
    column="label",
    spellings={word: (label,) for label, words in _EVERYDAY.items() for word in words.split()}
    | {"angry": labels.emotions_of("angry")},
    groups={"others": labels.emotions_of("others")},
)
VALENCE = Scale(
    "valence",
    "Valence",
    "How negative or positive the writer feels.",
    labels.VALENCES,
    words=dict(zip(labels.VALENCES, _LEVELS, strict=True)),
    groups={"negative": ("-3", "-2", "-1"), "neutral": ("0",), "positive": ("1", "2", "3")},
    ends=("negative", "positive"),
)
TOXICITY = Flags(
    "toxicity",
    "Toxicity",
    "Six separate scores.",
    labels.TOXICITIES,
    column="toxic",
    words=dict(zip(labels.TOXICITIES, _ABUSES, strict=True)),
    adjective="toxic",
)
HEADS: list[Declaration] = [
    EMOTION,
    VALENCE,
    TOXICITY,
    Suggestions("emoji", "Emoji", column="acceptable"),
    Choice(
        "feeling",
        "Feeling",
        "A finer word for the emotion.",
        labels.FEELINGS,
        fits=labels.FITTING_FEELINGS,
    ),
    Flags(
        "sarcasm",
        "Sarcasm",
        "Whether the writer means the opposite.",
        ("sarcasm",),
        column="sarcastic",
        adjective="sarcastic",
    ),
    Flags(
        "distress",
        "Distress",
        "It guards this display, and is no way to find people at risk.",
        ("distress",),
        adjective="distressed",
        notice="If it is about you or someone near you, please talk to a person you trust, or to "
        "a local helpline.",
    ),
]
_TAKEN = ("model", "status", "turns", "emocontext", "emotion_alone")  # by the JSON's other fields


def declare(name: str, kind: str, own_labels: tuple[str, ...], sure_margin: float) -> Declaration:
    """A checkpoint's head. One that is not in `HEADS` gets the plain declaration of its kind."""
    if name in _TAKEN:
        raise ValueError(f"a head cannot be called {name}")
    title = name.replace("_", " ").capitalize()
    plain = {
        "single": Choice(name, title),
        "ordinal": Scale(name, title),
        "multi": Flags(name, title, adjective=name.lower(), prefix=f"{name}_"),
    }[kind]
    known = next((head for head in HEADS if head.name == name), plain)
    head = replace(known, labels=own_labels, sure_margin=sure_margin)
    head.check()
    return head


def by_rank(heads: Sequence[Declaration]) -> dict[str, Declaration]:
    ranks = {head.name: rank for rank, head in enumerate(HEADS)}
    return {head.name: head for head in sorted(heads, key=lambda h: ranks.get(h.name, len(ranks)))}
