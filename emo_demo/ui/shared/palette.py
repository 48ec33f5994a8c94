"""One colour and one face for each label, the same on every page."""

from collections.abc import Sequence

from emo_demo.labels import TO_EMOCONTEXT

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
_LOOKS = {
    "anger": ("#D55E00", "😠"),
    "disgust": ("#009E73", "🤢"),
    "fear": ("#CC79A7", "😨"),
    "joy": ("#E69F00", "😊"),
    "neutral": ("#8C939D", "😐"),
    "sadness": ("#0072B2", "😢"),
    "surprise": ("#56B4E9", "😮"),
}
_LOOKS |= {TO_EMOCONTEXT[label]: _LOOKS[label] for label in ("joy", "sadness", "anger", "neutral")}
SERIES = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8C939D")


def colour(label: str, labels: Sequence[str] = ()) -> str:
    """A user's own label takes its colour from its place in `labels`."""
    if label in _LOOKS:
        return _LOOKS[label][0]
    return SERIES[list(labels).index(label) % len(SERIES) if label in labels else -1]


def face(label: str) -> str:
    return _LOOKS[label][1] if label in _LOOKS else "🏷️"
