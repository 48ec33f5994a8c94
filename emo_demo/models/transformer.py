"""A small BERT encoder that spends no arithmetic on padding."""

import torch
from torch import nn
from torch.nn import functional

from emo_demo.models.layers import VectorTable
from emo_demo.text.pieces import Pieces

_POSITIONS = 512
_HEAD_WIDTH = 32
_NORM_EPSILON = 1e-12


class Transformer(nn.Module):
    def __init__(self, pieces: int, width: int, layers: int) -> None:
        super().__init__()
        self.pieces = VectorTable(pieces, width)
        self.positions = nn.Parameter(torch.zeros(_POSITIONS, width))
        self.norm = nn.LayerNorm(width, _NORM_EPSILON)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(layers))

    def forward(self, pieces: Pieces) -> torch.Tensor:
        """The last states [piece, width]."""
        mask = torch.arange(int(pieces.lengths.max())) < pieces.lengths[:, None]
        positions = mask.nonzero()[:, 1].clamp(max=_POSITIONS - 1)
        vectors = self.pieces.vectors[pieces.ids] + functional.embedding(positions, self.positions)
        states: torch.Tensor = self.norm(vectors)
        to_padded = mask.flatten().cumsum(0) - 1
        to_packed = mask.flatten().nonzero()[:, 0]
        if self.training:  # bfloat16 kernels are compiled for each size, so sizes are rounded up
            spare = -len(states) % 32
            states = functional.pad(states, (0, 0, 0, spare))
            to_packed = functional.pad(to_packed, (0, spare))
        for layer in self.layers:
            states = layer(states, mask, to_padded, to_packed)
        return states[: len(positions)]


class _Layer(nn.Module):
    """Post-norm. Only its attention needs the turns laid side by side."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(width, 3 * width)
        self.attended = nn.Linear(width, width)
        self.attended_norm = nn.LayerNorm(width, _NORM_EPSILON)
        self.widen = nn.Linear(width, 4 * width)
        self.narrow = nn.Linear(4 * width, width)
        self.norm = nn.LayerNorm(width, _NORM_EPSILON)

    def forward(
        self,
        states: torch.Tensor,
        mask: torch.Tensor,
        to_padded: torch.Tensor,
        to_packed: torch.Tensor,
    ) -> torch.Tensor:
        padded = self.query_key_value(states).index_select(0, to_padded)
        query, key, value = padded.view(*mask.shape, 3, -1, _HEAD_WIDTH).permute(2, 0, 3, 1, 4)
        with torch.autocast("cpu", enabled=False):  # such small products are faster in float32
            attended = functional.scaled_dot_product_attention(
                query.float(), key.float(), value.float(), mask[:, None, None]
            )
        packed = attended.transpose(1, 2).reshape(mask.numel(), -1).index_select(0, to_packed)
        states = self.attended_norm(states + self.attended(packed))
        changed: torch.Tensor = self.norm(states + self.narrow(functional.gelu(self.widen(states))))
        return changed
