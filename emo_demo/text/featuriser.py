"""From text to the rows of a network's vector table."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import Any, ClassVar, Protocol

import numpy as np
import torch
from tokenizers.models import WordPiece

from emo_demo.text.cleaning import Cleaner
from emo_demo.text.pieces import Pieces, PieceSplitter
from emo_demo.text.tokenizer import Tokens, tokenize

UNKNOWN = "[UNK]"
_EMOJI_VARIATION = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")


@dataclass(frozen=True)
class Features:
    """A batch of turns. Each distinct word is a bag of table rows, and is looked up once."""

    rows: torch.Tensor  # [all bags' rows]
    offsets: torch.Tensor  # [bag], where each starts in `rows`
    row_weights: torch.Tensor  # like `rows`
    bags: torch.Tensor  # [turn, token], the bag of each token; padding is arbitrary
    lengths: torch.Tensor  # [turn], each at least 1
    pieces: Pieces | None = None  # for a network with a pretrained encoder

    @property
    def mask(self) -> torch.Tensor:
        """[turn, token], true on real tokens."""
        return torch.arange(self.bags.shape[1]) < self.lengths[:, None]


class Featuriser(Protocol):
    name: ClassVar[str]

    @property
    def options(self) -> Mapping[str, Any]:
        """What `config.json` must hold to build it again, beside its vocabulary."""

    @property
    def vocabulary(self) -> Sequence[str]:
        """One entry for each row of the table."""

    def tokenize(self, text: str) -> Tokens: ...

    def features(self, turns: Sequence[Sequence[str]]) -> Features: ...


def plain_spelling(token: str) -> str:
    """Skin tones and U+FE0F change how an emoji looks, not what it means."""
    return token if token.isascii() else _EMOJI_VARIATION.sub("", token) or token


class WordFeaturiser:
    """Looks each word up whole or, if the vocabulary has `##` pieces, as the mean of its pieces."""

    name: ClassVar[str] = "words"

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = vocabulary
        self._rows = {entry: row for row, entry in enumerate(vocabulary)}
        self._pieces = WordPiece(self._rows, unk_token=UNKNOWN)
        if UNKNOWN not in self._rows:
            raise ValueError(f"the vocabulary lacks {UNKNOWN}")

    @property
    def options(self) -> Mapping[str, Any]:
        return {}

    def tokenize(self, text: str) -> Tokens:
        return tokenize(text)

    def rows_of(self, word: str) -> list[int]:
        if (row := self._rows.get(word)) is not None:
            return [row]
        return [piece.id for piece in self._pieces.tokenize(plain_spelling(word))]

    def features(self, turns: Sequence[Sequence[str]]) -> Features:
        bag_of: dict[str, int] = {}
        bags = np.zeros((len(turns), max(map(len, turns))), dtype=np.int64)
        for index, words in enumerate(turns):
            bags[index, : len(words)] = [bag_of.setdefault(word, len(bag_of)) for word in words]
        rows = [self.rows_of(word) for word in bag_of]
        sizes = np.array([len(bag) for bag in rows])
        return Features(
            rows=torch.from_numpy(np.fromiter(chain.from_iterable(rows), dtype=np.int64)),
            offsets=torch.from_numpy(sizes.cumsum() - sizes),
            row_weights=torch.from_numpy(np.repeat(1 / sizes, sizes).astype(np.float32)),
            bags=torch.from_numpy(bags),
            lengths=torch.tensor([len(words) for words in turns]),
        )


class PieceFeaturiser(WordFeaturiser):
    """The vocabulary holds `words` rows of the table, then a pretrained encoder's word pieces."""

    name: ClassVar[str] = "words-and-pieces"

    def __init__(self, vocabulary: Sequence[str], words: int) -> None:
        super().__init__(vocabulary[:words])
        self.vocabulary, self._words = vocabulary, words
        self._splitter = PieceSplitter(vocabulary[words:])

    @property
    def options(self) -> Mapping[str, Any]:
        return {"words": self._words}

    def features(self, turns: Sequence[Sequence[str]]) -> Features:
        return replace(super().features(turns), pieces=self._splitter.split(turns))


class CleanedFeaturiser(WordFeaturiser):
    """The cleaning switches in place of ekphrasis."""

    name: ClassVar[str] = "cleaned-words"

    def __init__(self, vocabulary: Sequence[str], clean: Sequence[str]) -> None:
        super().__init__(vocabulary)
        self.cleaner = Cleaner(clean)

    @property
    def options(self) -> Mapping[str, Any]:
        return {"clean": list(self.cleaner.switches)}

    def tokenize(self, text: str) -> Tokens:
        return self.cleaner.tokenize(text)

    def rows_of(self, word: str) -> list[int]:
        return super().rows_of(self.cleaner.form(word))


class TermFeaturiser(CleanedFeaturiser):
    """For counting: the vocabulary holds `words` whole words, then character n-grams."""

    name: ClassVar[str] = "terms"

    def __init__(self, vocabulary: Sequence[str], clean: Sequence[str], words: int) -> None:
        super().__init__(vocabulary[:words], clean)
        self.vocabulary, self._words = vocabulary, words
        self._grams = {gram: row for row, gram in enumerate(vocabulary[words:], start=words)}
        self._terms = lru_cache(maxsize=50_000)(self._find_terms)  # single words only

    @property
    def options(self) -> Mapping[str, Any]:
        return {**super().options, "words": self._words}

    def rows_of(self, word: str) -> list[int]:
        return self._terms(word)

    def _find_terms(self, word: str) -> list[int]:
        form = plain_spelling(self.cleaner.form(word))
        grams = character_grams(form) if self._grams else ()
        whole = self._rows.get(form, self._rows[UNKNOWN])
        return [whole, *(self._grams[gram] for gram in grams if gram in self._grams)]


def character_grams(word: str) -> list[str]:
    """Every run of two to six characters, with a space for each end of the word."""
    spaced = f" {word} "
    return [spaced[at : at + size] for size in range(2, 7) for at in range(len(spaced) - size + 1)]


FEATURISERS: dict[str, Callable[..., Featuriser]] = {
    kind.name: kind for kind in (WordFeaturiser, PieceFeaturiser, CleanedFeaturiser, TermFeaturiser)
}
