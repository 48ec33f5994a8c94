"""The validation scores that the stages of the default and of `fast` record as they train."""

from collections.abc import Callable

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.training.recipes.default.material import Material
from emo_demo.training.recipes.plain_bilstm import chat_stage, corpora_stage

_JIGSAW_ROWS = 2_000  # its comments are long, and these scores only show progress


def validator(material: Material) -> Callable[[Checkpoint], dict[str, float]]:
    real = material.validation("real-text")
    corpora = {
        "goemotions": material.validation("goemotions"),
        "v-oc": material.validation("v-oc"),
        "jigsaw": material.validation("jigsaw")[:_JIGSAW_ROWS],
    }
    return lambda checkpoint: (
        {"real text accuracy": chat_stage.accuracy(checkpoint, real)}
        | corpora_stage.validate(checkpoint, corpora)
    )
