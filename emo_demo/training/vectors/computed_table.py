"""A stand-in for a network's table during training, which is folded into a plain one afterwards."""

import torch
from torch import nn
from torch.nn import functional

from emo_demo.models.layers import VectorTable, look_up
from emo_demo.text.featuriser import Features


class ComputedTable(nn.Module):
    """Computes only the rows that a batch needs, from far fewer parameters than a table has."""

    def __len__(self) -> int:
        raise NotImplementedError

    def vectors_of(self, rows: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError

    def forward(self, features: Features) -> torch.Tensor:
        distinct, rows = torch.unique(features.rows, return_inverse=True)
        # Matrix kernels are compiled for each size, so sizes are rounded up to a few.
        distinct = functional.pad(distinct, (0, -len(distinct) % 32))
        return look_up(self.vectors_of(distinct), rows, features)

    @torch.no_grad()
    def folded(self) -> VectorTable:
        vectors = self.eval().vectors_of(torch.arange(len(self)))
        table = VectorTable(*vectors.shape)
        table.vectors.copy_(vectors)
        return table
