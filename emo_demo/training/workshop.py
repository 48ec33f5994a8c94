"""What the published systems' recipes share: their rows, vectors, stages and card."""

import json
import math
import shlex
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch

from emo_demo.errors import InputError
from emo_demo.extras import import_extra
from emo_demo.files.labelled import read_labelled
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Config, Head, Part
from emo_demo.models.prediction import Words
from emo_demo.models.trained_on import TRAINED_ON, row_hash
from emo_demo.text.cleaning import Cleaner
from emo_demo.text.featuriser import Featuriser, WordFeaturiser, plain_spelling
from emo_demo.text.tokenizer import Tokens, tokenize
from emo_demo.training import vector_sources
from emo_demo.training.card import model_card
from emo_demo.training.corpora.library import CORPORA, SEMEVAL_2018, Library
from emo_demo.training.examples import Example, evenly, fingerprint, split_of
from emo_demo.training.request import Request
from emo_demo.training.tasks import Row, Task, tokenized
from emo_demo.training.trainer import Stage, Trainer
from emo_demo.training.word_vectors import WordVectors, build_vectors

Tokenize = Callable[[str], Tokens]

_TWEETS = ("semeval2017", "csr16", "killiango", "rockinbinbin", "tweeteval")
_HELD_OUT = 0.1
_FEWEST_STEPS = 150  # a few epochs of a small file are too few steps to learn it


class Workshop:
    """One run of a recipe. It refuses what it can before any slow work."""

    def __init__(
        self, request: Request, skippable: Sequence[str] = (), vectors: Sequence[str] = ("default",)
    ) -> None:
        self.request, self.variant = request, request.variant
        self.from_file = not request.data.is_dir()
        self.library = Library(request.data, request.semeval2018)
        self.trainer = Trainer(request.out, request.seed)
        self._sources = self.variant.vectors or vectors
        self._files: dict[str, str] = {}
        if unknown := set(self.variant.skip) - set(skippable):
            raise InputError(
                f"{request.recipe} has no stage called {min(unknown)} to skip. "
                f"Choose from: {', '.join(skippable)}."
            )
        for source in self._sources:
            if source in vector_sources.TRAINED:
                import_extra("gensim", "train")
            elif source != "default" and not Path(source).is_file():
                raise InputError(
                    f"There are no vectors called {source}. Give default, skip-gram, fasttext, "
                    "or the path of a GloVe, fastText or word2vec text file."
                )
        reads_text = "distant" in skippable or set(self._sources) & set(vector_sources.TRAINED)
        if self.variant.vector_text and not reads_text:
            raise InputError("Nothing reads --vector-text. Add --vectors skip-gram or fasttext.")

    def rows(self, corpus: str, head: str, labels: Sequence[str]) -> tuple[list[Row], list[Row]]:
        """The training and validation rows of a corpus or, given one, of the user's file."""
        if self.from_file:
            return self.tokenized(*self.split(self._labelled(head, labels)), tokenize)
        examples = self.library.training(corpus), self.library.read(corpus, "validation")
        return self.tokenized(*examples, tokenize)

    def tokenized(
        self, training: list[Example], validation: list[Example], tokenize: Tokenize
    ) -> tuple[list[Row], list[Row]]:
        if not (rows := tokenized(training, tokenize)):
            raise InputError(f"{self.request.data.name} has too few labelled rows. Add some.")
        return rows, tokenized(validation, tokenize)

    def split(self, examples: list[Example]) -> tuple[list[Example], list[Example]]:
        """A tenth of a user's file is kept for validation."""
        parts: dict[str, list[Example]] = {"train": [], "validation": []}
        for example in examples:
            last = example.turns[-1]
            parts[split_of(fingerprint(last) or last, _HELD_OUT)].append(example)
        self._files[TRAINED_ON] = json.dumps(sorted({row_hash(e.turns) for e in parts["train"]}))
        self.library.credits["Your own labelled file"] = "yours"
        return parts["train"], parts["validation"]

    def _labelled(self, head: str, labels: Sequence[str]) -> list[Example]:
        rows = read_labelled(self.request.data, self.request.columns)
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

    @cached_property
    def tweets(self) -> list[Words]:
        """Unlabelled text: the user's own if given, or the tweets at hand with their emoji."""
        if self.variant.vector_text:
            return self._own_text(tokenize)
        texts = [
            " ".join([*example.turns, *example.targets.get("emoji", ())])
            for name in filter(self.library.has, _TWEETS)
            for example in self.library.training(name)
        ]
        return [row.turns[0] for row in tokenized((Example((t,), {}) for t in texts), tokenize)]

    def _own_text(self, tokenize: Tokenize) -> list[Words]:
        assert self.variant.vector_text
        with self.variant.vector_text.open(encoding="utf-8-sig", errors="replace") as lines:
            rows = tokenized((Example((line,), {}) for line in lines), tokenize)
        if not rows:
            raise InputError(f"{self.variant.vector_text.name} is empty. Give one text a line.")
        self.library.credits["Your own text, for the word vectors"] = "yours"
        return [row.turns[0] for row in rows]

    def vectors(
        self,
        rows: Sequence[Row],
        words: int,
        width: int,
        cleaner: Cleaner | None = None,
    ) -> WordVectors:
        """Of the recipe's own size, unless the user chose another."""
        width = self.variant.width or width
        with self.trainer.console.status("Making the word vectors"):
            found = [self._source(name, rows, width, cleaner) for name in self._sources]
            form = cleaner.form if cleaner else str
            return build_vectors(found, rows, self.variant.words or words, width, form)

    def _source(
        self, name: str, rows: Sequence[Row], width: int, cleaner: Cleaner | None
    ) -> vector_sources.Source:
        if name == "default":
            base = Path(self.request.base).name
            self.library.credits[f"The vector table of the checkpoint `{base}`"] = (
                "those of its own sources, which its card lists"
            )
            return vector_sources.checkpoint_table(self.request.base)
        if name not in vector_sources.TRAINED:
            self.library.credits[f"The word vectors in `{Path(name).name}`"] = "their own"
            return vector_sources.vector_file(Path(name))
        own = list(dict.fromkeys(turn for row in rows for turn in row.turns if turn))
        if cleaner is None:
            others = self.tweets
        else:  # tweets are far from the comments that are cleaned
            others = self._own_text(cleaner.tokenize) if self.variant.vector_text else []
        return vector_sources.trained(name, others + own, width, self.request.seed)

    def stage(self, name: str, tasks: Sequence[Task], epochs: int, **settings: Any) -> Stage:
        """Validated after each epoch."""
        per_epoch = sum(task.steps_per_epoch for task in tasks)
        if self.from_file:
            epochs = max(epochs, math.ceil(_FEWEST_STEPS / per_epoch))
        settings.setdefault("validations", min(epochs, 10))
        if not settings.get("validate"):
            settings["keep"] = "last"
        return Stage(name, tasks, self.request.steps or epochs * per_epoch, **settings)

    def save(self, checkpoint: Checkpoint, about: str, on_corpora: str) -> None:
        """`on_corpora` is what the card says only if the recipe's corpora were used."""
        notes = [about, "It learned from one labelled file." if self.from_file else on_corpora]
        if self.variant.changes():
            notes.append("The options in the command below depart from this description.")
        notes.append("It knows English only, and must not be used to make decisions about people.")
        text = "\n\n".join(note.strip() for note in notes)
        card = model_card(self.request.out.name, text, self._command(), self.library.credits)
        self.trainer.save(checkpoint, card, self._files)

    def _command(self) -> str:
        """With no folder of the user's in it."""
        request = self.request
        words = [
            "emo-demo",
            "train",
            request.recipe,
            "--data",
            "FILE" if self.from_file else "DATA",
        ]
        if any(
            corpus.folder == SEMEVAL_2018 and corpus.credit in self.library.credits
            for corpus in CORPORA.values()
        ):
            words += ["--semeval2018", "SEMEVAL"]
        base = request.base != "default" and request.base
        options = self.variant.changes() | {"--clean": ",".join(self.variant.clean)}
        options |= {"--seed": request.seed, "--steps": request.steps, "--model": base}
        for option, given in options.items():
            for value in filter(None, given if isinstance(given, tuple) else [given]):
                shown = Path(str(value)).name if Path(str(value)).exists() else str(value)
                words += [option] if value is True else [option, shown]
        return shlex.join([*words, "--out", "FOLDER"])


def on_vectors(
    summary: str,
    network: str,
    vectors: WordVectors,
    heads: dict[str, Head],
    featuriser: Featuriser | None = None,
    window: int = Config.window,
) -> Checkpoint:
    """An untrained network whose table is a frozen copy of `vectors`."""
    part = Part(network, {"width": vectors.table.shape[1]})
    featuriser = featuriser or WordFeaturiser(vectors.vocabulary)
    checkpoint = Checkpoint.untrained(summary, featuriser, part, heads, window)
    table_of(checkpoint).requires_grad_(False).copy_(vectors.table)
    return checkpoint


def table_of(checkpoint: Checkpoint) -> torch.Tensor:
    return checkpoint.network.get_parameter("table.vectors")
