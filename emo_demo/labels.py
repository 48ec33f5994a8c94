"""The label sets that checkpoints, corpora and pages share."""

from collections.abc import Iterable

EMOTIONS = ("anger", "disgust", "fear", "joy", "neutral", "sadness", "surprise")
EMOCONTEXT = ("happy", "sad", "angry", "others")
SENTIMENTS = ("negative", "neutral", "positive")
VALENCES = ("-3", "-2", "-1", "0", "1", "2", "3")
TOXICITIES = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
UPSET = ("anger", "disgust", "sadness")
EMOJIFY = ("❤", "⚾", "😄", "😞", "🍴")

TO_EMOCONTEXT = {
    "anger": "angry",
    "disgust": "angry",
    "fear": "others",
    "joy": "happy",
    "neutral": "others",
    "sadness": "sad",
    "surprise": "others",
} | {label: label for label in EMOCONTEXT}

# GoEmotions' labels, by the emotion verdicts that they fit. Some fit two.
_FEELINGS = {
    "anger": "anger annoyance disapproval",
    "disgust": "disgust",
    "fear": "fear nervousness",
    "joy": "admiration amusement approval caring desire excitement gratitude joy love optimism "
    "pride relief",
    "neutral": "neutral approval caring confusion curiosity desire disapproval gratitude optimism "
    "realization remorse",
    "sadness": "sadness disappointment embarrassment grief remorse",
    "surprise": "surprise realization confusion curiosity",
}
FITTING_FEELINGS = {emotion: tuple(names.split()) for emotion, names in _FEELINGS.items()}
FEELINGS = (*sorted(set(" ".join(_FEELINGS.values()).split()) - {"neutral"}), "neutral")

# A message counts as toxic when any of its six scores reaches this.
TOXIC_FROM = 0.5


def are_our_emotions(labels: Iterable[str]) -> bool:
    """Some of the seven or of the four, as opposed to a user's own set."""
    found = set(labels)
    return found <= set(EMOTIONS) or found <= set(EMOCONTEXT)


def are_sentiments(labels: Iterable[str]) -> bool:
    """Those of a positive/negative model, with or without neutral."""
    return set(labels) | {"neutral"} == set(SENTIMENTS)


def emotions_of(label: str) -> tuple[str, ...]:
    """One of the seven is itself, and one of the four is those that it gathers."""
    return tuple(emotion for emotion in EMOTIONS if label in (emotion, TO_EMOCONTEXT[emotion]))
