"""The stages of the teacher, of its pupils, and of the checkpoints that are made from those."""

from dataclasses import replace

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
    steps=4_500,
    shares=_LABELLED,
    rate=4e-4,
    own_rates=_upper_layers(2.5e-5, fixed=4),
    batch_factor=4,
    word_dropout=0.6,
    head_weights={"distress": 2.0},
)
# A teacher answers any text, so its pupils may change everywhere without learning rows by heart.
DEFAULT_PUPIL = Plan(
    "lessons",
    steps=8_000,
    shares=_LABELLED | _REMIXED,
    rate=1e-3,
    own_rates={"encoder": 2e-4},
    batch_factor=12,
    word_dropout=0.2,
    head_weights={"distress": 2.0},
)
FAST_PUPIL = replace(DEFAULT_PUPIL, steps=6_000, rate=2.5e-3, own_rates={"table": 5e-3})
DEFAULT = Plan(
    "twins",
    steps=5_000,
    shares=_LABELLED | {"twins": 9, "hatemoji": 7, "hunted": 10, "audience": 6, "v-reg": 0.8, "e-c": 1, "goemotions": 20, "everyday": 9, "distress": 2.5, "civility": 3, "people": 1},
    rate=3.6e-4,
    own_rates=_upper_layers(6e-5, fixed=2),
    word_dropout=0.3,
    head_weights={"distress": 2.5},
)
