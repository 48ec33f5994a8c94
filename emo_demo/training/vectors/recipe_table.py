"""A recipe's vocabulary and vector table, from one or more sources side by side."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import torch

from emo_demo.text.featuriser import UNKNOWN, plain_spelling
from emo_demo.text.tokenizer import is_tag
from emo_demo.training.batches import TokenRow
from emo_demo.training.vectors.sources import Source
from emo_demo.training.vectors.vocabulary import commonest

# About GloVe's, for which the published noise and learning rates were chosen.
_SPREAD = 0.4
_LONGEST_PIECE = len("##ing")
_MOST_SYMBOLS = 2_000


class WordVectors(NamedTuple):
    vocabulary: list[str]
    table: torch.Tensor  # [entry, width]


def build_vectors(
    sources: Sequence[Source],
    rows: Iterable[TokenRow],
    words: int,
    width: int,
    form: Callable[[str], str] = str,
) -> WordVectors:
    """The rows' commonest words come first, and the first source's fill what room is left.

    An entry is a word's `form`, such as its stem, and takes the vector of its commonest spelling.
    """
    turns = dict.fromkeys(turn for row in rows for turn in row.turns)
    counts: Counter[str] = Counter()
    spelling_of: dict[str, str] = {}
    for word, count in Counter(word for turn in turns for word in turn).most_common():
        entry = plain_spelling(form(word))
        counts[entry] += count
        spelling_of.setdefault(entry, plain_spelling(word))
    entries = {entry: spelling_of.get(entry, entry) for entry in commonest(counts, words)}
    known = sources[0].words
    for word in known:
        if len(entries) > words:
            break
        if not word.startswith("##"):
            entries.setdefault(form(word), word)
    # Short pieces spell out any other word, and emoji and tags say much however rare they are.
    pieces = (word for word in known if word.startswith("##") and len(word) <= _LONGEST_PIECE)
    symbols = (word for word in known if len(word) == 1 or is_tag(word))
    for word in (*pieces, *islice(symbols, _MOST_SYMBOLS)):
        entries.setdefault(word, word)
    tables = [_narrowed(source.of(list(entries.values())), width) for source in sources]
    table = torch.cat(tables, 1)
    table[list(entries).index(UNKNOWN)] = 0
    return WordVectors(list(entries), table)


def _narrowed(vectors: torch.Tensor, width: int) -> torch.Tensor:
    """Centred, cut to their principal components and scaled. A word with no vector stays zero."""
    placed = vectors.any(1)
    vectors = (vectors - vectors[placed].mean(0).nan_to_num()) * placed[:, None]
    if vectors.shape[1] > width:
        vectors = vectors @ torch.linalg.eigh(vectors.T @ vectors)[1].flip(1)[:, :width]
    return vectors * _SPREAD / vectors[placed].square().mean().sqrt().nan_to_num().clamp(min=1e-8)
