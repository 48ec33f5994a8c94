"""What the recipes `default` and `fast` begin with."""

from collections.abc import Iterable
from typing import NamedTuple

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.training.corpora.library import Library
from emo_demo.training.recipes import plain_bilstm
from emo_demo.training.recipes.default.material import Material
from emo_demo.training.request import Request
from emo_demo.training.trainer import Trainer


class Opening(NamedTuple):
    trainer: Trainer
    library: Library
    material: Material
    start: Checkpoint

    @classmethod
    def of(cls, request: Request, tasks: Iterable[str]) -> "Opening":
        trainer = Trainer(request.out, request.seed)
        library = Library(request.data, request.semeval2018)
        material = Material(library)
        material.require(tasks)
        start = plain_bilstm.starting_point(request, library, trainer)
        return cls(trainer, library, material, start)
