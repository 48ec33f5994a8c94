"""Tasks in which a pupil copies a teacher's answers, beside any labels that the rows have."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, fields

import torch
from torch.nn import functional

from emo_demo.errors import InputError
from emo_demo.models.attentive import AttentiveBiLstm
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.folder import find_checkpoint
from emo_demo.training.batches import TokenRow, batch_of
from emo_demo.training.tasks import Task

_TEMPERATURE = 2.0  # so that the order of the unlikely labels is learned too
_WEIGHTS = {"emoji": 0.3, "feeling": 0.5, "toxicity": 0.7}
_LABELS_WEIGHT = 0.5


def load_teacher(name: str) -> Checkpoint:
    teacher = Checkpoint.load(find_checkpoint(name))
    if not isinstance(teacher.network, AttentiveBiLstm):
        raise InputError(f"{name} cannot teach. Give --teacher one such as default.")
    return teacher


@dataclass(kw_only=True)
class Lesson(Task):
    """The teacher has the pupil's own layers on top, so their turn vectors are compared too."""

    teacher: Checkpoint

    @classmethod
    def of(cls, task: Task, teacher: Checkpoint) -> "Lesson":
        settings = {part.name: getattr(task, part.name) for part in fields(task)}
        return cls(**settings, teacher=teacher)

    def loss(
        self, checkpoint: Checkpoint, rows: Sequence[TokenRow], chance: random.Random
    ) -> torch.Tensor:
        rows = self.varied(rows, chance)
        asked = batch_of(self.teacher, [TokenRow(row.turns, {}) for row in rows], self.longest)
        batch = batch_of(checkpoint, rows, self.longest)
        with torch.no_grad():
            theirs = asked.answers(self.teacher.network)
        ours = batch.answers(checkpoint.network)
        wanted = theirs.vectors.float()
        distance = functional.mse_loss(ours.vectors.float(), wanted) / wanted.var()
        total = _LABELS_WEIGHT * self.label_loss(checkpoint, batch, ours)
        for name, head in checkpoint.config.heads.items():
            # A pupil that grew from another plain BiLSTM may have other emoji.
            if (known := self.teacher.config.heads.get(name)) and known.labels == head.labels:
                apart = _divergence(head, ours.logits[name], theirs.logits[name])
                total = total + _WEIGHTS.get(name, 1.0) * apart / len(batch.places)
        return total + distance


def _divergence(head: Head, ours: torch.Tensor, theirs: torch.Tensor) -> torch.Tensor:
    """Kullback and Leibler's, summed over the rows."""

    def log_chances(logits: torch.Tensor) -> torch.Tensor:
        if head.kind == "multi":
            logits = torch.stack([logits, torch.zeros_like(logits)], -1)
        return (logits.float() / _TEMPERATURE).log_softmax(-1)

    apart = functional.kl_div(
        log_chances(ours), log_chances(theirs), reduction="sum", log_target=True
    )
    return _TEMPERATURE**2 * apart
