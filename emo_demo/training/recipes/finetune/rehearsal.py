"""Learn the user's labels while repeating the base checkpoint's own answers, to forget nothing."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch.nn import functional

from emo_demo.labels import TO_EMOCONTEXT
from emo_demo.metrics import Array
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.prediction import Scores, predict
from emo_demo.models.suggestions import EmojiSuggester
from emo_demo.text.featuriser import plain_spelling
from emo_demo.training.batches import TokenRow
from emo_demo.training.corpora import written
from emo_demo.training.examples import Target
from emo_demo.training.tasks import Task, tokenized

_TOXIC_SHARE = 0.2


def everyday_rows(base: Checkpoint, count: int, seed: int) -> list[TokenRow]:
    """Our own training texts, without their labels. Rude ones are rare, so they get a quota."""
    examples = written.written(written.FOLDER, "train")
    chance = random.Random(seed)
    toxic = [example for example in examples if any(example.targets["toxicity"].values())]
    quota = round(_TOXIC_SHARE * count)
    chosen = chance.sample(examples, min(count - quota, len(examples)))
    chosen += chance.choices(toxic, k=quota) if toxic else []
    chance.shuffle(chosen)
    return [TokenRow(row.turns, {}) for row in tokenized(chosen, base.featuriser.tokenize)]


def counterparts(label: str, known: Sequence[str]) -> list[int]:
    """Which of the base's labels mean the same as this one."""
    return [
        place
        for place, old in enumerate(known)
        if old == label or (label not in known and TO_EMOCONTEXT.get(old) == label)
    ]


@dataclass(frozen=True)
class Teacher:
    """The base checkpoint, answering in the labels of the one being trained."""

    base: Checkpoint
    labels: tuple[str, ...]

    @cached_property
    def knows_labels(self) -> bool:
        """Whether each of its emotions is exactly one of the new labels."""
        known = self.base.config.heads["emotion"].labels
        places = [place for label in self.labels for place in counterparts(label, known)]
        return sorted(places) == list(range(len(known))) and all(
            counterparts(label, known) for label in self.labels
        )

    def answered(self, rows: Sequence[TokenRow]) -> list[TokenRow]:
        """Each row, with the base's probabilities for every head that it has no label for."""
        heads = self.base.config.heads
        scores = predict(self.base, [row.turns for row in rows])
        if self._suggester:
            scores["emoji"] = self._as_suggested(self._suggester, scores)
        emotions = scores.pop("emotion")
        tables = {name: (heads[name].labels, table.tolist()) for name, table in scores.items()}
        if self.knows_labels:
            groups = [counterparts(label, heads["emotion"].labels) for label in self.labels]
            tables["emotion"] = self.labels, [[row[g].sum() for g in groups] for row in emotions]

        def answers(index: int) -> Mapping[str, Target]:
            return {
                name: dict(zip(labels, table[index], strict=True))
                for name, (labels, table) in tables.items()
            }

        return [TokenRow(row.turns, {**answers(i), **row.targets}) for i, row in enumerate(rows)]

    @cached_property
    def _suggester(self) -> EmojiSuggester | None:
        """Suggestions lean on the emotions. If those go, the emoji head must learn their part."""
        heads = self.base.config.heads
        is_needed = "emoji" in heads and self.labels != heads["emotion"].labels
        return EmojiSuggester(heads) if is_needed else None

    def _as_suggested(self, suggester: EmojiSuggester, scores: Scores) -> Array:
        """The emoji head's probabilities, changed so that the base's suggestions come on top."""
        labels = self.base.config.heads["emoji"].labels
        column = {plain_spelling(label): place for place, label in enumerate(labels)}
        chances = scores["emoji"].copy()
        for row, suggested in zip(
            chances, suggester.suggest(scores, [()] * len(chances)), strict=True
        ):
            row.clip(max=min((found.score for found in suggested), default=1), out=row)
            for found in suggested:
                if (place := column.get(plain_spelling(found.emoji))) is not None:
                    row[place] = found.score
            row /= row.sum()
        return chances


class CalibratedTask(Task):
    """The loss on the probabilities that users get, so that a head's calibration stays true."""

    def head_loss(self, head: Head, logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
        logits = head.calibrated(logits)
        loss = super().head_loss(head, logits, truth)
        # The teacher's own doubt is taken off, so that a perfect copy prints a loss of zero.
        if head.kind != "multi":
            return loss + torch.xlogy(truth, truth).sum()
        return loss - functional.binary_cross_entropy(truth, truth, reduction="sum")


@dataclass(kw_only=True)
class RehearsingTask(CalibratedTask):
    """Each batch of the user's rows is joined by one of ours."""

    teacher: Teacher
    everyday: Task  # its rows are sorted by length
    dropped_words: float

    def loss(
        self, checkpoint: Checkpoint, rows: Sequence[TokenRow], chance: random.Random
    ) -> torch.Tensor:
        size = self.everyday.batch_size
        start = size * chance.randrange(self.everyday.steps_per_epoch)
        rehearsed = self.teacher.answered(self.everyday.rows[start : start + size])
        thinned = [self._thinned(row, chance) for row in rows]
        own = super().loss(checkpoint, self.teacher.answered(thinned), chance)
        return own + self.everyday.loss(checkpoint, rehearsed, chance)

    def _thinned(self, row: TokenRow, chance: random.Random) -> TokenRow:
        """Without a few words, so that a small file is not just learned by heart."""
        turns = (
            tuple(word for word in words if chance.random() >= self.dropped_words) or words
            for words in row.turns
        )
        return TokenRow(tuple(words[: self.longest] for words in turns), row.targets)
