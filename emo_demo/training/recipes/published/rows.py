"""A published system's rows: from its corpus or, given one, from the user's labelled file."""

import json
from collections.abc import Callable, Sequence

from emo_demo.errors import InputError
from emo_demo.models.trained_on import TRAINED_ON, row_hash
from emo_demo.text.featuriser import plain_spelling
from emo_demo.text.tokenizer import Tokens, tokenize
from emo_demo.training.batches import TokenRow
from emo_demo.training.corpora.library import Library
from emo_demo.training.examples import Example, evenly, fingerprint, split_of
from emo_demo.training.request import Request
from emo_demo.training.tasks import tokenized

Tokenize = Callable[[str], Tokens]

_HELD_OUT = 0.1


class RowReader:
    def __init__(self, request: Request, library: Library) -> None:
        self.request, self.library = request, library
        self.from_file = not request.data.is_dir()
        self.files: dict[str, str] = {}  # for the checkpoint's folder

    def read(
        self, corpus: str, head: str, labels: Sequence[str]
    ) -> tuple[list[TokenRow], list[TokenRow]]:
        """The training and validation rows of a corpus or, given one, of the user's file."""
        if self.from_file:
            return self.tokenized(*self.split(self._labelled(head, labels)), tokenize)
        examples = self.library.training(corpus), self.library.read(corpus, "validation")
        return self.tokenized(*examples, tokenize)

    def tokenized(
        self, training: list[Example], validation: list[Example], tokenize: Tokenize
    ) -> tuple[list[TokenRow], list[TokenRow]]:
        if not (rows := tokenized(training, tokenize)):
            raise InputError(f"{self.request.data.name} has too few labelled rows. Add some.")
        return rows, tokenized(validation, tokenize)

    def split(self, examples: list[Example]) -> tuple[list[Example], list[Example]]:
        """A tenth of a user's file is kept for validation."""
        parts: dict[str, list[Example]] = {"train": [], "validation": []}
        for example in examples:
            last = example.turns[-1]
            parts[split_of(fingerprint(last) or last, _HELD_OUT)].append(example)
        self.files[TRAINED_ON] = json.dumps(sorted({row_hash(e.turns) for e in parts["train"]}))
        self.library.credits["Your own labelled file"] = "yours"
        return parts["train"], parts["validation"]

    def _labelled(self, head: str, labels: Sequence[str]) -> list[Example]:
        rows = self.request.labelled_rows()
        named = [[plain_spelling(label) for label in row.labels] for row in rows]
        if unknown := sorted({label for each in named for label in each} - set(labels)):
            raise InputError(
                f"{self.request.data.name} has labels that {self.request.recipe} does not know: "
                f"{', '.join(unknown[:10])}. Use {', '.join(labels)}, or the finetune recipe."
            )
        if len({label for each in named for label in each}) < 2:
            raise InputError(
                f"{self.request.data.name} needs rows of at least two labels. Add some."
            )
        return [
            Example(row.turns, {head: evenly(each)}) for row, each in zip(rows, named, strict=True)
        ]
