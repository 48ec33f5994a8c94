"""Where a recipe's word vectors can come from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from emo_demo.errors import InputError
from emo_demo.extras import import_extra
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.folder import find_checkpoint
from emo_demo.models.layers import VectorTable
from emo_demo.models.prediction import Words
from emo_demo.text.featuriser import WordFeaturiser, plain_spelling
from emo_demo.training.vectors.vocabulary import read_vectors

TRAINED = ("skip-gram", "fasttext")

_LARGE_TEXT = 100_000  # tokens
# A large text can spare its rare words, and most uses of its commonest.
_FOR_LARGE = {"epochs": 4, "min_count": 4, "sample": 1e-4}
_FOR_SMALL = {"epochs": 20, "min_count": 1}


@dataclass(frozen=True)
class Source:
    words: Sequence[str]  # those that it knows, commonest first
    vectors: torch.Tensor
    # The rows whose mean is a word's vector; none for a word that it cannot place.
    rows_of: Callable[[str], Sequence[int]]

    def of(self, words: Sequence[str]) -> torch.Tensor:
        bags = [self.rows_of(word) for word in words]
        sizes = torch.tensor([len(bag) for bag in bags])
        rows = torch.tensor([row for bag in bags for row in bag], dtype=torch.int64)
        return torch.nn.functional.embedding_bag(rows, self.vectors, sizes.cumsum(0) - sizes)


def checkpoint_table(name_or_folder: str) -> Source:
    checkpoint = Checkpoint.load(find_checkpoint(name_or_folder))
    table, featuriser = getattr(checkpoint.network, "table", None), checkpoint.featuriser
    if not isinstance(table, VectorTable) or not isinstance(featuriser, WordFeaturiser):
        raise InputError(f"{name_or_folder} has no word vectors. Choose another with --model.")
    words = featuriser.vocabulary[: len(table.vectors)]  # an encoder's pieces may follow
    entries = set(words)

    def rows_of(word: str) -> list[int]:
        # Another tokenizer's `Don't` is this one's `do not`.
        parts = [word] if word in entries else featuriser.tokenize(word.lower()).words
        return [row for part in parts for row in featuriser.rows_of(part)]

    return Source(words, table.vectors.detach(), rows_of)


def vector_file(path: Path) -> Source:
    words, vectors = read_vectors(path)
    row_of: dict[str, int] = {}
    for row, word in enumerate(words):
        row_of.setdefault(plain_spelling(word.lower()), row)

    def rows_of(word: str) -> list[int]:
        return [row_of[word.lower()]] if word.lower() in row_of else []

    return Source(list(row_of), vectors, rows_of)


def trained(kind: str, texts: Sequence[Words], width: int, seed: int) -> Source:
    """Skip-gram, or fastText: skip-gram over character n-grams, which places unseen words too."""
    models = import_extra("gensim.models", "train")
    sentences = [[plain_spelling(word) for word in words] for words in texts]
    by_size = _FOR_LARGE if sum(map(len, sentences)) > _LARGE_TEXT else _FOR_SMALL
    # More workers would give other vectors from the same seed.
    settings = {"vector_size": width, "sg": 1, "seed": seed, "workers": 1, **by_size}
    if kind == "skip-gram":
        found = models.Word2Vec(sentences, **settings).wv
        row_of = found.key_to_index
        return Source(
            found.index_to_key,
            torch.from_numpy(found.vectors),
            lambda word: [row_of[word]] if word in row_of else [],
        )
    found = models.FastText(sentences, min_n=3, max_n=5, bucket=200_000, **settings).wv

    def rows_of(word: str) -> list[int]:
        if word in found.key_to_index:
            return [found.key_to_index[word]]
        hashes = models.fasttext.ft_ngram_hashes(word, found.min_n, found.max_n, found.bucket)
        return [len(found) + row for row in hashes]

    vectors = torch.cat([torch.from_numpy(found.vectors), torch.from_numpy(found.vectors_ngrams)])
    return Source(found.index_to_key, vectors, rows_of)
