"""The networks of the other published systems, each as its source describes it."""

from collections.abc import Mapping
from typing import ClassVar

import torch
from torch import nn

from emo_demo.models.config import Head
from emo_demo.models.encoders import TextCnn
from emo_demo.models.layers import (
    Attention,
    Bidirectional,
    VectorTable,
    both_last_states,
    last_state,
    max_over_tokens,
    mean_over_tokens,
)
from emo_demo.models.network import Encoded, Network
from emo_demo.models.single_turn import SingleTurn, dense_heads
from emo_demo.text.featuriser import Features


class EmoSense(Network):
    reads_context = True
    outline: ClassVar[tuple[str, ...]] = (
        "Frozen word vectors with noise",
        "One BiLSTM for turns 1 and 3, one for turn 2",
        "Last states joined, dropout",
        "Dense 30, ReLU",
        "Dense, softmax",
    )

    def __init__(self, rows: int, heads: Mapping[str, Head], width: int) -> None:
        super().__init__()
        self.table = VectorTable(rows, width)
        self.speaker, self.listener = Bidirectional(width, 64), Bidirectional(width, 64)
        self.join = nn.Sequential(nn.Dropout(0.2), nn.Linear(3 * 128, 30), nn.ReLU())
        self.heads = dense_heads(30, heads)

    def encode(self, features: Features) -> Encoded:
        """A turn's place in the chat is not known yet, so both BiLSTMs read it."""
        words = self.table(features)
        if self.training:
            words = words + 0.1 * torch.randn_like(words)
        states = (lstm(words, features.lengths) for lstm in (self.speaker, self.listener))
        return Encoded(torch.cat([both_last_states(each, features.mask) for each in states], -1))

    def read(self, turns: torch.Tensor, present: torch.Tensor) -> dict[str, torch.Tensor]:
        speaker, listener = turns.chunk(2, -1)
        joined = self.join(torch.cat([speaker[:, 0], listener[:, 1], speaker[:, 2]], -1))
        return {name: head(joined) for name, head in self.heads.items()}


class TuningCnn(TextCnn):
    """Trained only for what it does to the word vectors."""

    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "Convolutions over 1, 2 and 3 words",
        "Max over the turn",
        "Dense, softmax",
    )
    kernels = (1, 2, 3)


class StackedAttention(SingleTurn):
    title = "two BiLSTMs with attention"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "First BiLSTM, 64 each way",
        "Second BiLSTM, 64 each way",
        "Attention over the words",
        "Dense, softmax",
    )
    word_dropout = 0.3

    def build(self, width: int) -> int:
        self.first, self.second = Bidirectional(width, 64), Bidirectional(128, 64)
        self.between = nn.Dropout(0.3)
        self.attention = Attention(128, 64)
        return 128

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        lengths = mask.sum(1)
        states = self.second(self.between(self.first(words, lengths)), lengths)
        attended, weights = self.attention(states, mask)
        return Encoded(attended[:, 0], weights[:, 0])


class LstmGru(SingleTurn):
    title = "a BiLSTM and a BiGRU"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors, tables side by side",
        "BiLSTM, 64 each way",
        "BiGRU, 32 each way",
        "Max and mean over the text",
        "Dense, six sigmoids",
    )
    dropout = 0.1

    def build(self, width: int) -> int:
        self.lstm, self.gru = Bidirectional(width, 64), Bidirectional(128, 32, nn.GRU)
        return 128

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        states = self.gru(self.lstm(words, mask.sum(1)), mask.sum(1))
        pooled = (max_over_tokens(states, mask), mean_over_tokens(states, mask))
        return Encoded(torch.cat(pooled, -1))


class Average(SingleTurn):
    title = "the mean word vector"
    outline: ClassVar[tuple[str, ...]] = ("Word vectors", "Mean over the words", "Dense, softmax")
    word_dropout = dropout = 0.0

    def build(self, width: int) -> int:
        return width

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        return Encoded(mean_over_tokens(words, mask))


class StackedLstm(SingleTurn):
    title = "two LSTMs"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "LSTM, 128 units, dropout",
        "Second LSTM, 128 units",
        "Last state, dropout",
        "Dense, softmax",
    )
    dropout = 0.5

    def build(self, width: int) -> int:
        self.lstm = nn.LSTM(width, 128, num_layers=2, dropout=0.5, batch_first=True)
        return 128

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        return Encoded(last_state(self.lstm(words)[0], mask))
