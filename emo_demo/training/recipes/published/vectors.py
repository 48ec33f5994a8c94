"""A published system's word vectors, from the sources that the user or the recipe chose."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import torch
from rich.console import Console

from emo_demo.errors import InputError
from emo_demo.extras import import_extra
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Config, Head, Part
from emo_demo.models.prediction import Words
from emo_demo.text.cleaning import Cleaner
from emo_demo.text.featuriser import Featuriser, WordFeaturiser
from emo_demo.text.tokenizer import Tokens, tokenize
from emo_demo.training.batches import TokenRow
from emo_demo.training.corpora.library import Library
from emo_demo.training.examples import Example
from emo_demo.training.request import Request
from emo_demo.training.tasks import tokenized
from emo_demo.training.vectors import sources
from emo_demo.training.vectors.recipe_table import WordVectors, build_vectors

_TWEETS = ("semeval2017", "csr16", "killiango", "rockinbinbin", "tweeteval")


class VectorMaker:
    """It refuses a source that cannot work before any slow work begins."""

    def __init__(
        self,
        request: Request,
        library: Library,
        console: Console,
        usual: Sequence[str],
        tunes_on_text: bool,
    ) -> None:
        self.request, self.variant = request, request.variant
        self.library, self._console = library, console
        self._sources = self.variant.vectors or usual
        for source in self._sources:
            if source in sources.TRAINED:
                import_extra("gensim", "train")
            elif source != "default" and not Path(source).is_file():
                raise InputError(
                    f"There are no vectors called {source}. Give default, skip-gram, fasttext, "
                    "or the path of a GloVe, fastText or word2vec text file."
                )
        reads_text = tunes_on_text or set(self._sources) & set(sources.TRAINED)
        if self.variant.vector_text and not reads_text:
            raise InputError("Nothing reads --vector-text. Add --vectors skip-gram or fasttext.")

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

    def _own_text(self, tokenize: Callable[[str], Tokens]) -> list[Words]:
        assert self.variant.vector_text
        with self.variant.vector_text.open(encoding="utf-8-sig", errors="replace") as lines:
            rows = tokenized((Example((line,), {}) for line in lines), tokenize)
        if not rows:
            raise InputError(f"{self.variant.vector_text.name} is empty. Give one text a line.")
        self.library.credits["Your own text, for the word vectors"] = "yours"
        return [row.turns[0] for row in rows]

    def build(
        self,
        rows: Sequence[TokenRow],
        words: int,
        width: int,
        cleaner: Cleaner | None = None,
    ) -> WordVectors:
        """Of the recipe's own size, unless the user chose another."""
        width = self.variant.width or width
        with self._console.status("Making the word vectors"):
            found = [self._source(name, rows, width, cleaner) for name in self._sources]
            form = cleaner.form if cleaner else str
            return build_vectors(found, rows, self.variant.words or words, width, form)

    def _source(
        self, name: str, rows: Sequence[TokenRow], width: int, cleaner: Cleaner | None
    ) -> sources.Source:
        if name == "default":
            base = Path(self.request.base).name
            self.library.credits[f"The vector table of the checkpoint `{base}`"] = (
                "those of its own sources, which its card lists"
            )
            return sources.checkpoint_table(self.request.base)
        if name not in sources.TRAINED:
            self.library.credits[f"The word vectors in `{Path(name).name}`"] = "their own"
            return sources.vector_file(Path(name))
        own = list(dict.fromkeys(turn for row in rows for turn in row.turns if turn))
        if cleaner is None:
            others = self.tweets
        else:  # tweets are far from the comments that are cleaned
            others = self._own_text(cleaner.tokenize) if self.variant.vector_text else []
        return sources.trained(name, others + own, width, self.request.seed)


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
