"""One run of a published system's recipe: its stages and its card."""

import math
from collections.abc import Sequence
from typing import Any

from emo_demo.errors import InputError
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.training.card import command_of, model_card
from emo_demo.training.corpora.library import Library
from emo_demo.training.recipes.published.rows import RowReader
from emo_demo.training.recipes.published.vectors import VectorMaker
from emo_demo.training.request import Request
from emo_demo.training.tasks import Task
from emo_demo.training.trainer import Stage, Trainer

_FEWEST_STEPS = 150  # a few epochs of a small file are too few steps to learn it


class Run:
    def __init__(
        self, request: Request, skippable: Sequence[str] = (), vectors: Sequence[str] = ("default",)
    ) -> None:
        self.request, self.variant = request, request.variant
        self.library = Library(request.data, request.semeval2018)
        self.trainer = Trainer(request.out, request.seed)
        if unknown := set(self.variant.skip) - set(skippable):
            raise InputError(
                f"{request.recipe} has no stage called {min(unknown)} to skip. "
                f"Choose from: {', '.join(skippable)}."
            )
        self.rows = RowReader(request, self.library)
        console, tunes_on_text = self.trainer.console, "distant" in skippable
        self.vectors = VectorMaker(request, self.library, console, vectors, tunes_on_text)

    def stage(self, name: str, tasks: Sequence[Task], epochs: int, **settings: Any) -> Stage:
        """Validated after each epoch."""
        per_epoch = sum(task.steps_per_epoch for task in tasks)
        if self.rows.from_file:
            epochs = max(epochs, math.ceil(_FEWEST_STEPS / per_epoch))
        settings.setdefault("validations", min(epochs, 10))
        if not settings.get("validate"):
            settings["keep"] = "last"
        return Stage(name, tasks, self.request.steps or epochs * per_epoch, **settings)

    def save(self, checkpoint: Checkpoint, about: str, on_corpora: str) -> None:
        """`on_corpora` is what the card says only if the recipe's corpora were used."""
        notes = [about, "It learned from one labelled file." if self.rows.from_file else on_corpora]
        if self.variant.changes():
            notes.append("The options in the command below depart from this description.")
        notes.append("It knows English only, and must not be used to make decisions about people.")
        text = "\n\n".join(note.strip() for note in notes)
        command = command_of(self.request, self.library)
        card = model_card(self.request.out.name, text, command, self.library.credits)
        self.trainer.save(checkpoint, card, self.rows.files)
