"""A linear model over counts or TF-IDF."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

import numpy as np
import torch
from torch import nn

from emo_demo.models.config import Head
from emo_demo.models.network import Encoded, Network
from emo_demo.text.featuriser import Features


class Linear(Network):
    """The first `words` rows are words and the rest n-grams. Each kind is scaled to length one."""

    outline: ClassVar[tuple[str, ...]] = (
        "Count words and character n-grams",
        "TF-IDF, or the plain counts",
        "One weight per term and label",
        "Six sigmoids",
    )
    idf: torch.Tensor

    def __init__(self, rows: int, heads: Mapping[str, Head], words: int, tfidf: bool) -> None:
        super().__init__()
        self.words, self.tfidf = words, tfidf
        self.sizes = {name: len(head.labels) for name, head in heads.items()}
        self.weights = nn.Parameter(torch.zeros(rows, sum(self.sizes.values())))
        self.bias = nn.Parameter(torch.zeros(sum(self.sizes.values())))
        self.register_buffer("idf", torch.ones(rows))

    def learn_idf(self, batches: Iterable[Features]) -> None:
        holding, texts = torch.zeros_like(self.idf), 0
        for features in batches:
            holding += self._count(features)[1].bincount(minlength=len(holding))
            texts += len(features.lengths)
        self.idf = ((1 + texts) / (1 + holding)).log() + 1

    def encode(self, features: Features) -> Encoded:
        turns, rows, values = self._count(features)
        size = len(features.lengths)
        if self.tfidf:
            values = (1 + values.log()) * self.idf[rows]
            kinds = 2 * turns + (rows >= self.words)
            values = values / torch.zeros(2 * size).index_add(0, kinds, values**2).sqrt()[kinds]
        starts = torch.searchsorted(turns, torch.arange(size))
        return Encoded(
            nn.functional.embedding_bag(
                rows, self.weights, starts, mode="sum", per_sample_weights=values
            )
        )

    def read(self, turns: torch.Tensor, present: torch.Tensor) -> dict[str, torch.Tensor]:
        logits = torch.split(turns[:, -1] + self.bias, list(self.sizes.values()), -1)
        return dict(zip(self.sizes, logits, strict=True))

    def _count(self, features: Features) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Each pair of a turn and a term that it holds, in order, and how often it holds it."""
        bags = features.bags[features.mask]
        sizes = features.offsets.diff(append=torch.tensor([len(features.rows)]))[bags]
        starts = (features.offsets[bags] - (sizes.cumsum(0) - sizes)).repeat_interleave(sizes)
        rows = features.rows[starts + torch.arange(len(starts))]
        turns = torch.repeat_interleave(features.lengths).repeat_interleave(sizes)
        # NumPy sorts integers several times faster than PyTorch does.
        pairs, counts = map(
            torch.from_numpy, np.unique((turns * len(self.idf) + rows).numpy(), return_counts=True)
        )
        return pairs // len(self.idf), pairs % len(self.idf), counts.float()
