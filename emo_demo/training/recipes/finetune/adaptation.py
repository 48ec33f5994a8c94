"""The stages that turn a base checkpoint into one for the user's labels."""

import copy
import math
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import nn

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.training import calibration
from emo_demo.training.recipes.finetune.rehearsal import (
    CalibratedTask,
    RehearsingTask,
    Teacher,
    counterparts,
    everyday_rows,
)
from emo_demo.training.recipes.finetune.splits import Splits
from emo_demo.training.tasks import Row, Task, tokenized
from emo_demo.training.trainer import Stage, Trainer

_BATCH = 32
_EPOCHS = 8
_LEAST_STEPS = 60
_MOST_TOKENS = 300_000  # of the user's rows, over all epochs; this bounds the time
_LEARNING_RATE = 1e-3
_HEAD_RATE = 2e-2
_OTHER_HEADS = {"valence": 3.0, "toxicity": 3.0, "emoji": 3.0}


def adapt(
    trainer: Trainer, base: Checkpoint, labels: tuple[str, ...], splits: Splits, steps: int | None
) -> Checkpoint:
    teacher = Teacher(base, labels)
    checkpoint = _with_labels(base, labels)
    rows = tokenized(splits.training, base.featuriser.tokenize)
    steps = steps or _steps_for(rows, base.config.window)
    lacks_labels = not set(labels) <= {label for row in rows for label in row.targets["emotion"]}

    if not teacher.knows_labels:
        # A head that still guesses would tear at the layers under it, so it learns alone first.
        checkpoint.network.requires_grad_(False)
        _emotion_layer(checkpoint).requires_grad_(True)
        alone = Task("new labels", rows, batch_size=_BATCH, longest=base.config.window)
        stage = Stage(alone.name, [alone], math.ceil(steps / 3), _HEAD_RATE, schedule="triangle")
        trainer.fit(checkpoint, replace(stage, validations=1))

    # The word vectors stay, so a word that the file lacks stays beside those that it has.
    for name, parameter in checkpoint.network.named_parameters():
        parameter.requires_grad_(not name.endswith(".vectors"))
    everyday = everyday_rows(base, _BATCH * steps, trainer.seed)
    task = RehearsingTask(
        "fine-tuning",
        rows,
        batch_size=_BATCH,
        longest=base.config.window,
        head_weights=_OTHER_HEADS,
        teacher=teacher,
        everyday=CalibratedTask(
            "rehearsal",
            sorted(everyday, key=lambda row: max(map(len, row.turns))),
            batch_size=_BATCH,
            longest=base.config.window,
            head_weights=_OTHER_HEADS | {"emotion": 2.0 if lacks_labels else 0.5},
        ),
    )
    stage = Stage(task.name, [task], steps, _LEARNING_RATE, schedule="triangle")
    trainer.fit(checkpoint, stage)

    if own := tokenized(splits.calibration, base.featuriser.tokenize):
        # Fitted to the file alone, the labels that it lacks would be calibrated away.
        kept = teacher.answered(everyday[: 3 * len(own)]) if lacks_labels else []
        calibration.calibrate(
            checkpoint, "emotion", own + [r for r in kept if "emotion" in r.targets]
        )
        calibration.set_sure_margin(checkpoint, own)
    return checkpoint


def _steps_for(rows: Sequence[Row], window: int) -> int:
    tokens = sum(min(len(words), window) for row in rows for words in row.turns)
    epochs = min(_EPOCHS, _MOST_TOKENS / tokens)
    return max(_LEAST_STEPS, math.ceil(epochs * len(rows) / _BATCH))


@torch.no_grad()
def _with_labels(base: Checkpoint, labels: tuple[str, ...]) -> Checkpoint:
    """A copy in which each label starts from the base's labels of the same meaning, if any."""
    checkpoint = replace(base, network=copy.deepcopy(base.network))
    known = base.config.heads["emotion"].labels
    if labels == known:
        return checkpoint
    old = _emotion_layer(base)
    new = nn.Linear(old.in_features, len(labels))
    for row, label in enumerate(labels):
        places = counterparts(label, known)
        new.weight[row] = old.weight[places].mean(0) if places else 0
        new.bias[row] = old.bias[places].logsumexp(0) if places else 0
    checkpoint.network.set_submodule("heads.emotion", new)
    heads = {**base.config.heads, "emotion": Head("single", labels)}
    checkpoint.config = replace(base.config, heads=heads)
    return checkpoint


def _emotion_layer(checkpoint: Checkpoint) -> nn.Linear:
    layer = checkpoint.network.get_submodule("heads.emotion")
    assert isinstance(layer, nn.Linear)
    return layer
