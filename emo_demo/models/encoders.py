"""The encoders that the dialogue study compares. A row of `ENCODERS` is also a recipe."""

from typing import ClassVar

import torch
from torch import nn

from emo_demo.models.layers import (
    Bidirectional,
    Convolution,
    both_last_states,
    last_state,
    max_over_tokens,
    pool_pairs,
)
from emo_demo.models.network import Encoded
from emo_demo.models.single_turn import SingleTurn


class Cnn(SingleTurn):
    title = "a CNN"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "Two convolutions, 96 filters",
        "Max pooling over pairs",
        "Convolution, 96 filters",
        "Max over the turn",
        "Dense, softmax",
    )

    def build(self, width: int) -> int:
        self.first, self.second, self.third = (Convolution(n, 96, 3) for n in (width, 96, 96))
        return 96

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        found, mask = pool_pairs(self.second(self.first(words, mask), mask), mask)
        return Encoded(max_over_tokens(self.third(found, mask), mask))


class TextCnn(SingleTurn):
    title = "a TextCNN"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "Convolutions over 2, 3 and 4 words",
        "Max over the turn",
        "Dropout",
        "Dense, softmax",
    )
    kernels: ClassVar[tuple[int, ...]] = (2, 3, 4)
    dropout = 0.5

    def build(self, width: int) -> int:
        self.convolutions = nn.ModuleList(Convolution(width, 64, size) for size in self.kernels)
        return 64 * len(self.kernels)

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        found = torch.cat([layer(words, mask) for layer in self.convolutions], -1)
        return Encoded(max_over_tokens(found, mask))


class Lstm(SingleTurn):
    title = "an LSTM"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "LSTM, 96 units",
        "Last state",
        "Dense, softmax",
    )

    def build(self, width: int) -> int:
        self.lstm = nn.LSTM(width, 96, batch_first=True)
        return 96

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        return Encoded(last_state(self.lstm(words)[0], mask))


class BiLstm(SingleTurn):
    title = "a BiLSTM"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "BiLSTM, 64 each way",
        "Both last states",
        "Dense, softmax",
    )

    def build(self, width: int) -> int:
        self.lstm = Bidirectional(width, 64)
        return 128

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        return Encoded(both_last_states(self.lstm(words, mask.sum(1)), mask))


class CnnLstm(SingleTurn):
    title = "a CNN and then an LSTM"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "Convolution, 96 filters",
        "Max pooling over pairs",
        "LSTM, 96 units",
        "Last state",
        "Dense, softmax",
    )

    def build(self, width: int) -> int:
        self.convolution = Convolution(width, 96, 3)
        self.lstm = nn.LSTM(96, 96, batch_first=True)
        return 96

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        found, mask = pool_pairs(self.convolution(words, mask), mask)
        return Encoded(last_state(self.lstm(found)[0], mask))


class LstmCnn(SingleTurn):
    title = "an LSTM and then a CNN"
    outline: ClassVar[tuple[str, ...]] = (
        "Word vectors",
        "LSTM, 96 units",
        "Convolution, 96 filters",
        "Max over the turn",
        "Dense, softmax",
    )

    def build(self, width: int) -> int:
        self.lstm = nn.LSTM(width, 96, batch_first=True)
        self.convolution = Convolution(96, 96, 3)
        return 96

    def pool(self, words: torch.Tensor, mask: torch.Tensor) -> Encoded:
        return Encoded(max_over_tokens(self.convolution(self.lstm(words)[0], mask), mask))


ENCODERS: dict[str, type[SingleTurn]] = {
    "cnn": Cnn,
    "textcnn": TextCnn,
    "lstm": Lstm,
    "bilstm": BiLstm,
    "cnn-lstm": CnnLstm,
    "lstm-cnn": LstmCnn,
}
