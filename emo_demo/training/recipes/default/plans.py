"""What each stage of `teacher`, `default` and `fast` learns from, and how quickly."""

from emo_demo.training.recipes.default.stages import Plan

_LABELLED = {
    "all real text": 30,
    "goemotions": 17,
    "empathetic": 5,
    "edos": 0.4,
    "meld": 0.5,
    "semeval2017": 3,
    "isarcasm": 1.2,
    "irony": 1,
    "jigsaw": 12,
    "hatemoji": 3.5,
    "convabuse": 0.3,
    "surge": 0.2,
    "identity": 0.3,
    "audience": 3,
    "distress": 1.1,
    "sarcasm": 0.8,
    "veiled": 0.9,
    "names": 0.5,
    "twins": 1.8,
    "hunted": 4.5,
    "everyday": 7,
    "context": 2.5,
    "unrelated context": 0.8,
    "like context": 0.3,
    "prose": 0.7,
    "emoji": 1.3,
    "civility": 2,
    "people": 0.4,
    "buried": 0.3,
}
_REMIXED = {
    "real text, remixed": 50,
    "posts, remixed": 35,
    "stories, remixed": 32,
    "comments, remixed": 13,
    "ours, remixed": 30,
    "twins, remixed": 7,
}


def _upper_layers(rate: float, fixed: int) -> dict[str, float]:
    """What an encoder knew before is what carries over to unseen text, so little of it may move."""
    lowest = {f"encoder.layers.{layer}": 0.0 for layer in range(fixed)}
    return {"table": 0.0, "encoder": 0.0, "encoder.layers": rate, **lowest}


TEACHER = Plan(
    "everything",
    steps=1_500,
    # The default knows the corpora and our chats well enough, so its few steps go elsewhere.
    shares=_LABELLED
    | {"all real text": 55, "jigsaw": 4, "twins": 4, "hatemoji": 5, "hunted": 6}
    | {"everyday": 3, "context": 1},
    rate=4e-4,
    own_rates=_upper_layers(4e-5, fixed=3),
    word_dropout=0.6,
    head_weights={"distress": 2.0},
)
# The first two make a default out of a plain BiLSTM.
EVERYTHING = Plan(
    "everything",
    steps=11_000,
    shares=_LABELLED,
    rate=4.2e-4,
    own_rates=_upper_layers(7e-5, fixed=2),
    word_dropout=0.4,
)
AUDIENCE = Plan(
    "audience",
    steps=3_000,
    shares=_LABELLED | {"hunted": 15, "audience": 7, "distress": 5, "sarcasm": 4.5, "veiled": 4.5},
    rate=3.6e-4,
    own_rates=_upper_layers(6e-5, fixed=2),
    word_dropout=0.25,
    head_weights={"distress": 2.5},
    kept_change=0.7,  # the whole of it costs more on text that people wrote than it gains here
)
# More passes over the labelled real text would be learned by heart, so new text takes their place.
_NEW_TEXT = {"real text, remixed": 19, "stories, remixed": 10, "posts, remixed": 10}
LESSONS = Plan(
    "lessons",
    steps=2_200,
    shares=_NEW_TEXT
    | {"twins": 11, "hatemoji": 7, "hunted": 11, "goemotions": 10, "audience": 5, "jigsaw": 4}
    | {"everyday": 4, "context": 2, "distress": 2, "civility": 2, "veiled": 1.5, "people": 1}
    | {"v-reg": 1, "irony": 0.7, "isarcasm": 0.7, "sarcasm": 1, "names": 0.7},
    rate=3.6e-4,
    own_rates=_upper_layers(6e-5, fixed=2),
    taught=_NEW_TEXT,
    word_dropout=0.2,
    kept_change=0.7,
    head_weights={"distress": 2.5},
)
# With no encoder to lean on, it needs more of what it learned first in order to keep it.
_FAST_SHARES = (
    _LABELLED
    | _REMIXED
    | {"v-reg": 2.5, "e-c": 1, "jigsaw": 32, "everyday": 16, "context": 8, "emoji": 4}
    | {"distress": 4, "hunted": 8, "audience": 5, "civility": 5, "twins": 4}
)
FAST = Plan(
    "lessons",
    steps=6_000,
    shares=_FAST_SHARES,
    taught=_FAST_SHARES,
    rate=1.3e-3,
    own_rates={"table": 5e-3},
    batch_factor=2,
    head_weights={"distress": 2.5},
)
