"""Tokenized rows as tensors, and a network's answers to them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.network import Network
from emo_demo.models.prediction import Words, place_turns
from emo_demo.text.featuriser import Features
from emo_demo.training.examples import Target

_PADDING_WORTH_A_PASS = 500  # tokens


class TokenRow(NamedTuple):
    turns: tuple[Words, ...]
    targets: Mapping[str, Target]


class Answers(NamedTuple):
    vectors: torch.Tensor  # [distinct turn, width]
    logits: dict[str, torch.Tensor]  # by head, [row, label]


class Batch(NamedTuple):
    parts: list[Features]  # of the distinct turns, shortest first
    places: torch.Tensor  # [row, 3], among those turns
    truths: dict[str, tuple[torch.Tensor, torch.Tensor]]  # by head: which rows, and their truth

    def answers(self, network: Network) -> Answers:
        vectors = torch.cat([network.encode(part).vectors for part in self.parts])
        return Answers(vectors, network.read_places(vectors, self.places))


def batch_of(checkpoint: Checkpoint, rows: Sequence[TokenRow], longest: int) -> Batch:
    first = 0 if checkpoint.network.reads_context else -1
    turns, places = place_turns([[words[:longest] for words in row.turns[first:]] for row in rows])
    order = sorted(range(len(turns)), key=lambda index: len(turns[index]))
    sorted_places = torch.cat([torch.tensor(order).argsort(), torch.tensor([-1])])
    truths = {}
    for name, head in checkpoint.config.heads.items():
        if labelled := [index for index, row in enumerate(rows) if name in row.targets]:
            truth = truth_table(head, [rows[index].targets[name] for index in labelled])
            truths[name] = (torch.tensor(labelled), truth)
    parts = map(checkpoint.featuriser.features, _short_and_long([turns[i] for i in order]))
    return Batch(list(parts), sorted_places[torch.tensor(places)], truths)


def _short_and_long(turns: list[Words]) -> list[list[Words]]:
    """The turns of chats differ in length, so short and long ones go through apart."""

    def spared(cut: int) -> int:
        return cut * (len(turns[-1]) - len(turns[cut - 1]))

    cut = max(range(1, len(turns) + 1), key=spared)
    return [turns[:cut], turns[cut:]] if spared(cut) > _PADDING_WORTH_A_PASS else [turns]


def truth_table(head: Head, targets: Sequence[Target]) -> torch.Tensor:
    """[row, label], with NaN where a `multi` head's label is unknown."""
    column = {label: index for index, label in enumerate(head.labels)}
    shape = (len(targets), len(column))
    values = np.full(shape, np.nan if head.kind == "multi" else 0.0, dtype=np.float32)
    for index, target in enumerate(targets):
        for label, value in target.items():
            if label in column:
                values[index, column[label]] = value
    return torch.from_numpy(values)
