"""Tokenized examples, dealt into batches, and the loss on a batch."""

import math
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.prediction import Words, place_turns
from emo_demo.text.tokenizer import Tokens
from emo_demo.training.examples import Example, Target


class TokenRow(NamedTuple):
    turns: tuple[Words, ...]
    targets: Mapping[str, Target]


Augment = Callable[[TokenRow, random.Random], TokenRow]


def tokenized(examples: Iterable[Example], tokenize: Callable[[str], Tokens]) -> list[TokenRow]:
    """Examples whose judged turn has no tokens are left out."""
    known: dict[str, Words] = {}

    def words(text: str) -> Words:
        if text not in known:
            known[text] = tuple(map(sys.intern, tokenize(text).words))
        return known[text]

    rows = (TokenRow(tuple(map(words, example.turns)), example.targets) for example in examples)
    return [row for row in rows if row.turns[-1]]


@dataclass
class Task:
    name: str
    rows: Sequence[TokenRow]
    share: float = 1.0  # of the steps, relative to the other tasks
    batch_size: int = 64
    longest: int = 64  # tokens of a turn that are trained on
    # For these heads the task's own label frequencies are added in training and left off in use,
    # so that one head can learn from corpora with very different shares of each label.
    own_prior: tuple[str, ...] = ()
    head_weights: Mapping[str, float] = field(default_factory=dict)
    augment: Augment | None = None

    @property
    def steps_per_epoch(self) -> int:
        return math.ceil(len(self.rows) / self.batch_size)

    @cached_property
    def label_counts(self) -> dict[str, Counter[str]]:
        counts: dict[str, Counter[str]] = {}
        for row in self.rows:
            for head, target in row.targets.items():
                counts.setdefault(head, Counter()).update(target)
        return counts

    def batches(self, seed: int) -> Iterator[list[TokenRow]]:
        """Endless epochs, each batch holding rows of like shape so that little is padding."""
        shapes = [
            (len(row.turns) > 1, min(max(map(len, row.turns)), self.longest)) for row in self.rows
        ]
        for epoch in count():
            shuffle = random.Random(f"{seed} {self.name} {epoch}").shuffle
            order = list(range(len(self.rows)))
            shuffle(order)
            # Sorting within pools keeps the batches of a small corpus mixed.
            pool = self.batch_size * min(50, max(1, self.steps_per_epoch // 8))
            batches = []
            for start in range(0, len(order), pool):
                alike = sorted(order[start : start + pool], key=shapes.__getitem__)
                batches += [
                    alike[first : first + self.batch_size]
                    for first in range(0, len(alike), self.batch_size)
                ]
            shuffle(batches)
            for batch in batches:
                yield [self.rows[index] for index in batch]

    def loss(
        self, checkpoint: Checkpoint, rows: Sequence[TokenRow], chance: random.Random
    ) -> torch.Tensor:
        if self.augment:
            rows = [self.augment(row, chance) for row in rows]
        network = checkpoint.network
        first = 0 if network.reads_context else -1
        turns, places = place_turns(
            [[words[: self.longest] for words in row.turns[first:]] for row in rows]
        )
        logits = network.read_places(_encode(checkpoint, turns), torch.tensor(places))
        total = torch.zeros(())
        for name, head in checkpoint.config.heads.items():
            labelled = [index for index, row in enumerate(rows) if name in row.targets]
            if not labelled:
                continue
            scores = logits[name][labelled].float()
            if name in self.own_prior:
                counts = torch.tensor([self.label_counts[name][label] for label in head.labels])
                scores = scores + (counts + 0.01).log()
            truth = truth_table(head, [rows[index].targets[name] for index in labelled])
            loss = self.head_loss(head, scores, truth)
            total = total + self.head_weights.get(name, 1.0) * loss / len(rows)
        return total

    def head_loss(self, head: Head, logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
        """Summed over the rows."""
        if head.kind != "multi":
            return functional.cross_entropy(logits, truth, reduction="sum")
        known = ~truth.isnan()
        return functional.binary_cross_entropy_with_logits(
            logits[known], truth[known], reduction="sum"
        )


def _encode(checkpoint: Checkpoint, turns: list[Words]) -> torch.Tensor:
    """The turns of chats differ in length, so short and long ones go through apart."""
    order = sorted(range(len(turns)), key=lambda index: len(turns[index]))
    lengths = [len(turns[index]) for index in order]
    cut = max(range(1, len(turns) + 1), key=lambda size: size * (lengths[-1] - lengths[size - 1]))
    saves_enough = cut * (lengths[-1] - lengths[cut - 1]) > 500
    vectors = [
        checkpoint.network.encode(checkpoint.featuriser.features([turns[i] for i in part])).vectors
        for part in ([order[:cut], order[cut:]] if saves_enough else [order])
    ]
    return torch.cat(vectors)[torch.tensor(order).argsort()]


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
