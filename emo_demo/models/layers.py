"""The parts that networks are built from. Padding never changes what any of them returns."""

import torch
from torch import nn
from torch.nn import functional

from emo_demo.text.featuriser import Features


class VectorTable(nn.Module):
    """Word vectors: each word is a weighted sum of rows."""

    def __init__(self, rows: int, width: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.empty(rows, width))
        if not self.vectors.is_meta:
            nn.init.normal_(self.vectors, std=0.1)

    def forward(self, features: Features) -> torch.Tensor:
        return look_up(self.vectors, features.rows, features)


def look_up(vectors: torch.Tensor, rows: torch.Tensor, features: Features) -> torch.Tensor:
    """[turn, token, width]"""
    words = functional.embedding_bag(
        rows, vectors, features.offsets, mode="sum", per_sample_weights=features.row_weights
    )
    return functional.embedding(features.bags, words)


class Bidirectional(nn.Module):
    """A recurrent layer each way.

    Packed sequences are several times slower on a processor, so the backward layer reads each
    turn reversed in place, with its padding still at the end.
    """

    def __init__(self, width: int, hidden: int, cell: type[nn.LSTM | nn.GRU] = nn.LSTM) -> None:
        super().__init__()
        self.forwards = cell(width, hidden, batch_first=True)
        self.backwards = cell(width, hidden, batch_first=True)

    def forward(self, words: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """[turn, token, width] -> [turn, token, 2 * hidden]"""
        turns, tokens, _ = words.shape
        mirrored = (lengths[:, None] - 1 - torch.arange(tokens)) % tokens
        places = mirrored + torch.arange(turns)[:, None] * tokens

        def mirror(states: torch.Tensor) -> torch.Tensor:
            return functional.embedding(places, states.flatten(0, 1))

        return torch.cat([self.forwards(words)[0], mirror(self.backwards(mirror(words))[0])], -1)


class Attention(nn.Module):
    """M = tanh(WX + b), a = softmax(w'M), r = Xa', for one or more queries w."""

    def __init__(self, width: int, hidden: int, queries: int = 1) -> None:
        super().__init__()
        self.keys = nn.Linear(width, hidden)
        self.queries = nn.Linear(hidden, queries, bias=False)

    def forward(
        self, states: torch.Tensor, mask: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The pooled states [turn, query, width] and the weights [turn, query, token]."""
        scores = self.queries(self.keys(states).tanh()).transpose(1, 2)
        weights = scores.masked_fill(~mask[:, None], -torch.inf).softmax(-1)
        return weights @ states, weights


class Ordinal(nn.Module):
    """Logits for ordered labels, as a bell curve whose centre and sharpness are predicted."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.curve = nn.Linear(width, 2)
        self.bias = nn.Parameter(torch.zeros(labels))

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        centre, sharpness = self.curve(hidden).float().split(1, -1)
        levels = torch.arange(len(self.bias)) - (len(self.bias) - 1) / 2
        logits: torch.Tensor = self.bias - functional.softplus(sharpness) * (levels - centre) ** 2
        return logits


def max_over_tokens(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    if states.requires_grad:
        return states.masked_fill(~mask[..., None], -torch.inf).max(1).values
    # Ten times as fast, but slower to learn through.
    return (states + torch.where(mask, 0.0, -torch.inf).to(states.dtype)[..., None]).amax(1)


def mean_over_tokens(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def last_state(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return states[torch.arange(len(states)), mask.sum(1) - 1]


def both_last_states(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Of a `Bidirectional` layer, whose backward half ends on the first token."""
    forwards, backwards = states.chunk(2, -1)
    return torch.cat([last_state(forwards, mask), backwards[:, 0]], -1)


def drop_columns(words: torch.Tensor, share: float, training: bool) -> torch.Tensor:
    """Dropout with one mask for a whole turn."""
    return words * functional.dropout(torch.ones_like(words[:, :1]), share, training)


class Convolution(nn.Module):
    """Filters over a few tokens at a time, with ReLU. The result is zero on padding."""

    def __init__(self, width: int, filters: int, kernel: int) -> None:
        super().__init__()
        self.filters = nn.Conv1d(width, filters, kernel)
        self.margins = ((kernel - 1) // 2, kernel // 2)

    def forward(self, words: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """[turn, token, width] -> [turn, token, filters]"""
        padded = functional.pad((words * mask[..., None]).transpose(1, 2), self.margins)
        found: torch.Tensor = self.filters(padded).transpose(1, 2)
        return found.relu() * mask[..., None]


def pool_pairs(found: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The larger of every two neighbours in a `Convolution`'s result, and the halved mask."""
    pooled = functional.max_pool1d(found.transpose(1, 2), 2, ceil_mode=True)
    return pooled.transpose(1, 2), mask[:, ::2]
