"""Recipes by name. Each builds a checkpoint, trains it with the one trainer, and saves it."""

from dataclasses import dataclass
from importlib import import_module

from emo_demo.errors import InputError
from emo_demo.models.encoders import ENCODERS
from emo_demo.training.request import Request

_VECTORS = ("--vectors", "--vector-text", "--width", "--words")
_TOXIC = ("--clean", "--back-translate", "--translator")


@dataclass(frozen=True)
class Recipe:
    module: str  # has `train(request)`; imported late, so that none loads another's libraries
    options: tuple[str, ...] = ()

    def __call__(self, request: Request) -> None:
        for option in request.variant.changes():
            if option not in self.options:
                raise InputError(f"The recipe {request.recipe} has no {option}. Leave it out.")
        import_module(f"{__name__}.{self.module}").train(request)


RECIPES = {
    "default": Recipe("default", ("--start",)),
    "fast": Recipe("fast", ("--start", "--teacher")),
    "finetune": Recipe("finetune"),
    "emosense": Recipe("published.emosense", (*_VECTORS, "--skip")),
    "valence-transfer": Recipe("published.valence_transfer", (*_VECTORS, "--skip")),
    "toxic-tfidf": Recipe("published.toxic_linear", (*_TOXIC, "--counts", "--words-only", "--svm")),
    "toxic-lstm-gru": Recipe("published.toxic_recurrent", (*_VECTORS, *_TOXIC)),
    **{f"dialogue-{encoder}": Recipe("published.dialogue", _VECTORS) for encoder in ENCODERS},
    "emojify-average": Recipe("published.emojify", _VECTORS),
    "emojify-lstm": Recipe("published.emojify", _VECTORS),
}
