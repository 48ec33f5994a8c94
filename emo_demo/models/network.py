"""The contract that every network meets: encode each turn alone, then read a chat of them."""

from typing import ClassVar, NamedTuple

import torch
from torch import nn

from emo_demo.text.featuriser import Features

_TABLE_ROWS = 5_000  # no layer is this wide


class Encoded(NamedTuple):
    vectors: torch.Tensor  # [turn, width]
    attention: torch.Tensor | None = None  # [turn, token]


class Network(nn.Module):
    """Built as `Network(rows, heads, **options)`, where `rows` is the vocabulary's size."""

    reads_context: ClassVar[bool] = False
    last_turn_heads: ClassVar[tuple[str, ...]] = ()  # which ignore the context all the same
    outline: ClassVar[tuple[str, ...]]  # its layers in order, in a few plain words each

    @property
    def weights_per_token(self) -> int:
        """Roughly the work of reading a token. Of a table, only one row is looked up."""
        return sum(part.numel() for part in self.parameters() if part.shape[:1] < (_TABLE_ROWS,))

    def encode(self, features: Features) -> Encoded:
        raise NotImplementedError

    def read(self, turns: torch.Tensor, present: torch.Tensor) -> dict[str, torch.Tensor]:
        """Each head's logits, from turn vectors [chat, 3, width] with the judged turn last.

        Where `present` [chat, 3] is false, the turn is missing and its vector is zero.
        """
        raise NotImplementedError

    def read_places(self, vectors: torch.Tensor, places: torch.Tensor) -> dict[str, torch.Tensor]:
        """`read` for chats given as rows of `vectors` [chat, 3], with -1 for a missing turn."""
        present = places >= 0
        return self.read(vectors[places] * present[..., None], present)
