"""One BiLSTM with attention, shared by every head."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import torch
from torch import nn
from torch.nn.functional import gelu

from emo_demo.models.config import Head
from emo_demo.models.layers import Attention, Bidirectional, Ordinal, VectorTable, max_over_tokens
from emo_demo.models.network import Encoded, Network
from emo_demo.text.featuriser import Features

# Each view of a turn has its own attention. Only the feeling depends on earlier turns.
FEELING_VIEW, TOPIC_VIEW, TOXICITY_VIEW = range(3)


class AttentiveBiLstm(Network):
    reads_context = True
    last_turn_heads = ("toxicity",)
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors, from pieces if the word is rare",
        "One BiLSTM, shared by all turns and heads",
        "Attention and max pooling, for feeling, topic and toxicity",
        "A gate lets the earlier turns into the feeling",
    )

    def __init__(
        self,
        rows: int,
        heads: Mapping[str, Head],
        width: int = 256,
        hidden: int = 192,
        view: int = 192,
        dropout: float = 0.25,
        topical: Sequence[str] = ("emoji",),  # the heads that see the topic beside the feeling
    ) -> None:
        super().__init__()
        self.table: nn.Module = VectorTable(rows, width)
        self.lstm = Bidirectional(width, hidden)
        self.attention = Attention(2 * hidden, 64, queries=3)
        self.views = nn.ModuleList(nn.Linear(4 * hidden, view) for _ in range(3))
        self.context = nn.Linear(2 * view, view)
        self.gate = nn.Linear(2 * view, view)
        self.mix = nn.Linear(2 * view, view)
        self.dropout = nn.Dropout(dropout)
        self.topical = topical
        self.heads = nn.ModuleDict(
            {
                name: (Ordinal if head.kind == "ordinal" else nn.Linear)(
                    2 * view if name in topical else view, len(head.labels)
                )
                for name, head in heads.items()
            }
        )

    def encode(self, features: Features) -> Encoded:
        views, attention = self.views_of(self.table(features), features)
        return Encoded(gelu(views).flatten(1), attention[:, FEELING_VIEW])

    def views_of(
        self, words: torch.Tensor, features: Features
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """From [turn, token, width]: each view before its activation, and its attention."""
        mask = features.mask
        if self.training:  # one mask for a whole turn: cheaper, and suits a recurrent layer
            words = words * self.dropout(torch.ones_like(words[:, :1]))
        states = self.lstm(words, features.lengths)
        attended, attention = self.attention(states, mask)  # [turn, view, ...]
        strongest = max_over_tokens(states, mask)
        views = [
            layer(self.dropout(torch.cat([attended[:, index], strongest], -1)))
            for index, layer in enumerate(self.views)
        ]
        return torch.stack(views, 1), attention

    def read(self, turns: torch.Tensor, present: torch.Tensor) -> dict[str, torch.Tensor]:
        views = turns.chunk(3, -1)  # each [chat, turn, view]
        last = views[FEELING_VIEW][:, -1]
        context = torch.zeros_like(last)
        if self.training or present[:, :-1].any():  # lone messages are spared the work
            context = gelu(self.context(views[FEELING_VIEW][:, :-1].flatten(1)))
            context = context * present[:, :-1].any(1, keepdim=True)
            # The gate sees the last turn, so a clear one can shut the context out.
            context = context * self.gate(torch.cat([last, context], -1)).sigmoid()
        feeling = last + context + gelu(self.mix(torch.cat([last, context], -1)))
        inputs = dict.fromkeys(self.topical, torch.cat([feeling, views[TOPIC_VIEW][:, -1]], -1))
        inputs["toxicity"] = views[TOXICITY_VIEW][:, -1]
        return {name: head(inputs.get(name, feeling)) for name, head in self.heads.items()}
