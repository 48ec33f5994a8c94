"""The plain BiLSTM's vector table: where it starts from, and how it is tuned.

It starts from the input embeddings of two public encoders, which need only `safetensors` and
`tokenizers` to read. Training tunes one small map from those to our table, rather than the rows
themselves, so that a word that no corpus has moves along with its neighbours.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import emoji
import torch
from safetensors import safe_open
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional

from emo_demo.text.featuriser import plain_spelling
from emo_demo.text.pieces import NAME_FILLERS
from emo_demo.text.spelling import word_counts
from emo_demo.text.tokenizer import is_tag
from emo_demo.training.batches import TokenRow
from emo_demo.training.vectors.computed_table import ComputedTable
from emo_demo.training.vectors.encoder import download
from emo_demo.training.vectors.vocabulary import commonest

_ROBERTA = ("FacebookAI/roberta-base", "roberta.embeddings.word_embeddings.weight")
_MPNET = ("sentence-transformers/all-mpnet-base-v2", "embeddings.word_embeddings.weight")
CREDITS = {
    "Input embeddings of FacebookAI/roberta-base": "MIT",
    "Input embeddings of sentence-transformers/all-mpnet-base-v2": "Apache-2.0",
}
_SOURCE_WIDTH = 640
_TAG_MEANINGS = {
    "<tong>": "playful teasing",
    "<brokenheart>": "heartbroken sad",
    "<heart>": "love heart",
    "<seallips>": "secret silent",
    "<highfive>": "congratulations",
}


def build_vocabulary(rows: Iterable[TokenRow], words: int) -> list[str]:
    """The commonest words of the corpora, then of English, every emoji, and pieces for the rest."""
    turns = {turn for row in rows for turn in row.turns}
    counts = Counter(plain_spelling(word) for turn in turns for word in set(turn))
    vocabulary = dict.fromkeys(commonest(counts, words, least_count=6))
    rarer = (word for word in word_counts() if word not in vocabulary)
    vocabulary |= dict.fromkeys(list(islice(rarer, max(0, words - len(vocabulary)))))
    vocabulary |= dict.fromkeys(sorted(map(plain_spelling, emoji.EMOJI_DATA)))
    pieces = Tokenizer.from_file(download(_MPNET[0], "tokenizer.json")).get_vocab()
    usable = (
        piece for piece in pieces if piece.isascii() and (len(piece) < 4 or piece[:2] == "##")
    )
    return list(vocabulary | dict.fromkeys(sorted(usable)))


class EncoderEmbeddings:
    """A vector for any word. The widest-ranging columns come first."""

    def __init__(self) -> None:
        self._sources = [_read_source(*source) for source in (_ROBERTA, _MPNET)]
        common = self._joined(list(islice(word_counts(), 20_000)))
        self._directions = torch.linalg.eigh(common.T @ common)[1].flip(1)[:, :_SOURCE_WIDTH]

    def of(self, vocabulary: Sequence[str], meanings: Mapping[str, str]) -> torch.Tensor:
        """`meanings` explains entries, such as emoji and slang, in plain words."""
        joined = self._joined([_in_words(entry, meanings) for entry in vocabulary])
        return functional.normalize(joined @ self._directions).mul(_SOURCE_WIDTH**0.5 * 0.4)

    def _joined(self, texts: list[str]) -> torch.Tensor:
        return torch.cat([_mean_of_pieces(texts, *source) for source in self._sources], 1)


def _in_words(entry: str, meanings: Mapping[str, str]) -> str:
    if is_tag(entry):
        return _TAG_MEANINGS.get(entry, entry.strip("</>"))
    if emoji.is_emoji(entry):
        name = emoji.demojize(entry, delimiters=("", "")).replace("_", " ").lower()
        words = f"{name} {meanings.get(entry, '')}".split()
        return " ".join(word for word in words if word not in NAME_FILLERS) or name
    return meanings.get(entry, entry)


def _read_source(model: str, tensor: str) -> tuple[Tokenizer, torch.Tensor]:
    tokenizer = Tokenizer.from_file(download(model, "tokenizer.json"))
    tokenizer.no_padding()
    with safe_open(download(model, "model.safetensors"), "pt") as weights:
        table = weights.get_tensor(tensor)
    return tokenizer, table - table.mean(0)


def _mean_of_pieces(texts: list[str], tokenizer: Tokenizer, table: torch.Tensor) -> torch.Tensor:
    bags = []
    for text in texts:
        is_piece = text.startswith("##") and len(text) > 2
        if is_piece and (own := tokenizer.token_to_id(text)) is not None:
            bags.append([own])
        else:  # RoBERTa marks the start of a word with a space
            spelled = text[2:] if is_piece else f" {text}"
            bags.append(tokenizer.encode(spelled, add_special_tokens=False).ids)
    sizes = torch.tensor([len(bag) for bag in bags])
    rows = torch.tensor([row for bag in bags for row in bag])
    return functional.normalize(functional.embedding_bag(rows, table, sizes.cumsum(0) - sizes))


class TunedTable(ComputedTable):
    """Each row is its source vector's first columns, plus a learned change."""

    source: torch.Tensor

    def __init__(self, source: torch.Tensor, width: int, own_rows: int = 12_000) -> None:
        super().__init__()
        self.register_buffer("source", source, persistent=False)
        self.width = width
        # The commonest words, which come first, also learn a short vector of their own.
        self.own = nn.Embedding(own_rows + 1, 32, padding_idx=own_rows)
        nn.init.zeros_(self.own.weight)
        self.change = nn.Sequential(
            nn.Linear(source.shape[1] + 32, 320), nn.GELU(), nn.Linear(320, width)
        )

    def vectors_of(self, rows: torch.Tensor) -> torch.Tensor:
        source = self.source[rows]
        own = self.own(rows.clamp(max=self.own.num_embeddings - 1))
        both = torch.cat([source, own], 1)
        both = both * functional.dropout(torch.ones(both.shape[1]), 0.1, self.training)
        tuned: torch.Tensor = source[:, : self.width] + self.change(both)
        return tuned

    def __len__(self) -> int:
        return len(self.source)
