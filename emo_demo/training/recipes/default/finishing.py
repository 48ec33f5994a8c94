"""Calibrate every head of the default or of `fast`, on rows that it was not trained on."""

import math
from dataclasses import replace

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.text.tokenizer import tokenize
from emo_demo.training import calibration
from emo_demo.training.corpora import written
from emo_demo.training.recipes.default.material import AUDIENCE_KINDS, Material
from emo_demo.training.tasks import tokenized
from emo_demo.training.trainer import half_precision

# Added to the logits. Beside people, our labeller says neutral and disgust too often, and fear and
# surprise too seldom.
_TOWARDS_PEOPLE = {"neutral": -0.55, "disgust": -0.5, "fear": 0.15, "surprise": 0.4}
_CAUTION = 0.9  # a needless notice costs less than a verdict with emoji on a disclosure
# The power of its rarity by which a feeling is favoured. Without it the rare ones are never named.
_RARE_FEELINGS = 0.3


def calibrate(checkpoint: Checkpoint, material: Material) -> None:
    with half_precision():
        _calibrate(checkpoint, material)


def _calibrate(checkpoint: Checkpoint, material: Material) -> None:
    real, more_real = material.validation("real-text"), material.validation("more-real-text")
    marked = material.validation("written-marked")
    # Hunted rows were picked for being misread, so they would make every verdict look doubtful.
    kinds = [kind for name, own in AUDIENCE_KINDS.items() if name != "hunted" for kind in own]
    audience = tokenized(written.of_kinds(kinds, "validation"), tokenize)
    rude_or_not = tokenized(written.of_kinds(["civility", "veiled"], "validation"), tokenize)
    calibration.calibrate(checkpoint, "emotion", real + more_real + audience)
    _shift(checkpoint, "emotion", _TOWARDS_PEOPLE)
    calibration.set_sure_margin(checkpoint, real + audience)
    calibration.calibrate(checkpoint, "valence", material.validation("v-oc"))
    calibration.calibrate(checkpoint, "toxicity", material.validation("jigsaw") + rude_or_not)
    for head in ("sarcasm", "distress"):
        calibration.calibrate(checkpoint, head, more_real + marked)
    _shift(checkpoint, "distress", {"distress": _CAUTION})
    (goemotions,) = material.tasks({"goemotions": 1}, {})
    counts = goemotions.label_counts["feeling"]
    _shift(checkpoint, "feeling", {k: -_RARE_FEELINGS * math.log(n) for k, n in counts.items()})


def _shift(checkpoint: Checkpoint, name: str, by: dict[str, float]) -> None:
    head = checkpoint.config.heads[name]
    shifts = zip(head.labels, head.shift or [0.0] * len(head.labels), strict=True)
    shift = tuple(round(own + by.get(label, 0), 3) for label, own in shifts)
    calibration.set_head(checkpoint, name, replace(head, shift=shift))
