"""The label sets that checkpoints, corpora and pages share."""

EMOTIONS = ("anger", "disgust", "fear", "joy", "neutral", "sadness", "surprise")
EMOCONTEXT = ("happy", "sad", "angry", "others")
VALENCES = ("-3", "-2", "-1", "0", "1", "2", "3")
TOXICITIES = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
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

# A message counts as toxic when any of its six scores reaches this.
TOXIC_FROM = 0.5
