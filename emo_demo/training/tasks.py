"""Tokenized examples, dealt into batches, and the loss on a batch."""

import math
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import torch
from torch.nn import functional

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.prediction import Words
from emo_demo.text.tokenizer import Tokens
from emo_demo.training.batches import Answers, Batch, TokenRow, batch_of
from emo_demo.training.examples import Example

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

    def varied(self, rows: Sequence[TokenRow], chance: random.Random) -> Sequence[TokenRow]:
        return [self.augment(row, chance) for row in rows] if self.augment else rows

    def loss(
        self, checkpoint: Checkpoint, rows: Sequence[TokenRow], chance: random.Random
    ) -> torch.Tensor:
        batch = batch_of(checkpoint, self.varied(rows, chance), self.longest)
        return self.label_loss(checkpoint, batch, batch.answers(checkpoint.network))

    def label_loss(self, checkpoint: Checkpoint, batch: Batch, answers: Answers) -> torch.Tensor:
        total = torch.zeros(())
        for name, (labelled, truth) in batch.truths.items():
            head, scores = checkpoint.config.heads[name], answers.logits[name][labelled].float()
            if name in self.own_prior:
                counts = [self.label_counts[name][label] + 0.01 for label in head.labels]
                scores = scores + torch.tensor(counts).log()
            loss = self.head_loss(head, scores, truth)
            total = total + self.head_weights.get(name, 1.0) * loss / len(batch.places)
        return total

    def head_loss(self, head: Head, logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
        """Summed over the rows."""
        if head.kind != "multi":
            return functional.cross_entropy(logits, truth, reduction="sum")
        known = ~truth.isnan()
        return functional.binary_cross_entropy_with_logits(
            logits[known], truth[known], reduction="sum"
        )
