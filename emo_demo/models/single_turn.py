"""What most published networks share: word vectors in, one dense layer out, no context."""

from collections.abc import Mapping
from typing import ClassVar

import torch
from torch import nn

from emo_demo.models.config import Head
from emo_demo.models.layers import VectorTable, drop_columns
from emo_demo.models.network import Encoded, Network
from emo_demo.text.featuriser import Features


class SingleTurn(Network):
    """A subclass says, in `build` and `pool`, how a turn's word vectors become one vector."""

    title: ClassVar[str]
    word_dropout: ClassVar[float] = 0.2
    dropout: ClassVar[float] = 0.3

    def __init__(self, rows: int, heads: Mapping[str, Head], width: int) -> None:
        super().__init__()
        self.table = VectorTable(rows, width)
        pooled = self.build(width)
        self.heads = dense_heads(pooled, heads)

    def build(self, width: int) -> int:
        """Make the layers, and return the width of what `pool` returns."""
        raise NotImplementedError

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        """From `words` [turn, token, width], which are padding where `mask` is false."""
        raise NotImplementedError

    def encode(self, features: Features) -> Encoded:
        words = drop_columns(self.table(features), self.word_dropout, self.training)
        return self.pool(words, features.mask)

    def read(self, turns: torch.Tensor, present: torch.Tensor) -> dict[str, torch.Tensor]:
        last = nn.functional.dropout(turns[:, -1], self.dropout, self.training)
        return {name: head(last) for name, head in self.heads.items()}


def dense_heads(width: int, heads: Mapping[str, Head]) -> nn.ModuleDict:
    return nn.ModuleDict({name: nn.Linear(width, len(head.labels)) for name, head in heads.items()})
