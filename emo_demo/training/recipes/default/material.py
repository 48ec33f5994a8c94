"""Everything that the default and `fast` learn from, as tasks that a stage picks by name."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from emo_demo.text.tokenizer import tokenize
from emo_demo.training import augment
from emo_demo.training.corpora.library import Library
from emo_demo.training.recipes.plain_bilstm import chat_stage
from emo_demo.training.tasks import Row, Task, tokenized

_BATCH = 32
_LONGEST_COMMENT = 96
_TOXICITY_CORPORA = ("jigsaw", "convabuse", "hatemoji", "surge", "identity")
# Their labels are spread very unlike what people type.
_OWN_PRIORS = ("empathetic", "edos", "meld", "dailydialog", "e-c", "csr16", "killiango")
_HEAD_WEIGHTS = {"emoji": 0.5, "feeling": 0.6, "valence": 0.6, "toxicity": 0.3}


class Material:
    """Each source is read and tokenized once, when a stage first asks for it."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._tasks: dict[str, Task] = {}

    def tasks(self, shares: Mapping[str, float]) -> list[Task]:
        for name in shares:
            if name not in self._tasks:
                self._tasks[name] = self._first_written.get(name) or self._corpus(name)
        return [replace(self._tasks[name], share=share) for name, share in shares.items()]

    def validation(self, name: str) -> list[Row]:
        return tokenized(self.library.read(name, "validation"), tokenize)

    @cached_property
    def _first_written(self) -> dict[str, Task]:
        return {task.name: replace(task, batch_size=_BATCH) for task in chat_stage.own_tasks()}

    def _corpus(self, name: str) -> Task:
        rows = tokenized(self.library.training(name), tokenize)
        if name in _TOXICITY_CORPORA:
            cut = augment.both_ends(_LONGEST_COMMENT)
            varied = augment.in_turn(cut, augment.disguised, augment.texting)
            return Task(name, rows, 1, 24, _LONGEST_COMMENT, (), {"toxicity": 1.0}, varied)
        # A valence guessed from a situation or a sentiment is rough.
        rough = {"valence": 0.25} if name in ("empathetic", "meld") else {}
        return Task(
            name,
            rows,
            batch_size=_BATCH,
            own_prior=("emotion", "emoji") if name in _OWN_PRIORS else (),
            head_weights=_HEAD_WEIGHTS | rough,
            augment=augment.texting,
        )
