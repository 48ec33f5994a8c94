"""The stages that turn a base checkpoint into one for the user's labels."""

import copy
import math
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import nn

from emo_demo.models.attentive import AttentiveBiLstm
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
from emo_demo.training.recipes.finetune.word_shifts import shifting_words
from emo_demo.training.tasks import Row, Task, tokenized
from emo_demo.training.trainer import Stage, Trainer

_BATCH = 32
_EPOCHS = 4
_LEAST_STEPS = 60
_MOST_TOKENS = 200_000  # of the user's rows, unless one pass over them takes more
_RATE = 1e-3
_RATE_FOR_HEAD_ALONE = 2e-2
_MOST_BOLDNESS = 3
_OTHER_HEADS = {"valence": 3.0, "toxicity": 3.0, "emoji": 3.0}


def adapt(trainer: Trainer, teacher: Teacher, splits: Splits, steps: int | None) -> Checkpoint:
    base, window = teacher.base, teacher.base.config.window
    checkpoint = _with_labels(base, teacher.labels)
    rows = tokenized(splits.training, base.featuriser.tokenize)
    steps = steps or _steps_for(rows, window)
    lacks_labels = teacher.knows_labels and any(
        all(label not in row.targets["emotion"] for row in rows) for label in teacher.labels
    )
    for module in checkpoint.network.modules():
        if isinstance(module, nn.Dropout):  # its noise would blur the copy of the base's answers
            module.p = 0
    if not teacher.knows_labels:
        _fit_head_alone(trainer, checkpoint, rows, math.ceil(steps / 3))

    everyday = everyday_rows(base, _BATCH * steps, trainer.seed)
    task = RehearsingTask(
        "fine-tuning",
        rows,
        batch_size=_BATCH,
        longest=window,
        head_weights=_OTHER_HEADS,
        teacher=teacher,
        everyday=CalibratedTask(
            "rehearsal",
            sorted(everyday, key=lambda row: max(map(len, row.turns))),
            batch_size=_BATCH,
            longest=window,
            head_weights=_OTHER_HEADS | {"emotion": 2.0 if lacks_labels else 1.0},
        ),
    )
    # New labels may need what the layers have learned to ignore, such as the topic. That takes
    # bolder steps, and only a long run has the time to mend what those do to the other heads.
    boldness = 1 if teacher.knows_labels else min(max(1, steps / _LEAST_STEPS), _MOST_BOLDNESS)
    stage = Stage(task.name, [task], steps, boldness * _RATE, schedule="triangle")
    with shifting_words(checkpoint, rows):
        trainer.fit(checkpoint, stage)

    if own := tokenized(splits.calibration, base.featuriser.tokenize):
        # Fitted to the file alone, the labels that it lacks would be calibrated away.
        ours = teacher.answered(everyday[: 3 * len(own)]) if lacks_labels else []
        calibration.calibrate(checkpoint, "emotion", own + ours)
        calibration.set_sure_margin(checkpoint, own)
    return checkpoint


def _fit_head_alone(
    trainer: Trainer, checkpoint: Checkpoint, rows: Sequence[Row], steps: int
) -> None:
    """A head that still guesses would tear at the layers under it."""
    checkpoint.network.requires_grad_(False)
    _emotion_layer(checkpoint).requires_grad_(True)
    task = Task("new labels", rows, batch_size=_BATCH, longest=checkpoint.config.window)
    stage = Stage(task.name, [task], steps, _RATE_FOR_HEAD_ALONE, schedule="triangle")
    trainer.fit(checkpoint, replace(stage, validations=1))
    checkpoint.network.requires_grad_(True)


def _steps_for(rows: Sequence[Row], window: int) -> int:
    per_epoch = math.ceil(len(rows) / _BATCH)
    tokens = sum(min(len(words), window) for row in rows for words in row.turns)
    affordable = math.ceil(per_epoch * max(1, _MOST_TOKENS / tokens))
    return min(affordable, max(_LEAST_STEPS, _EPOCHS * per_epoch))


@torch.no_grad()
def _with_labels(base: Checkpoint, labels: tuple[str, ...]) -> Checkpoint:
    """A copy in which each label starts from the base's labels of the same meaning, if any."""
    known, network = base.config.heads["emotion"].labels, base.config.network
    if labels == known:
        return replace(base, network=copy.deepcopy(base.network))
    if isinstance(base.network, AttentiveBiLstm) and not any(
        counterparts(x, known) for x in labels
    ):
        # The user's labels may be topics, which the feeling has learned to ignore.
        network = replace(network, options={**network.options, "topical": ["emoji", "emotion"]})
    heads = {**base.config.heads, "emotion": Head("single", labels)}
    checkpoint = Checkpoint.untrained(
        base.config.summary, base.featuriser, network, heads, base.config.window
    )
    weights = base.network.state_dict()
    kept = {
        name: values for name, values in weights.items() if not name.startswith("heads.emotion.")
    }
    checkpoint.network.load_state_dict(kept, strict=False)
    old, new = _emotion_layer(base), _emotion_layer(checkpoint)
    for row, label in enumerate(labels):
        places = counterparts(label, known)
        new.weight[row] = old.weight[places].mean(0) if places else 0
        new.bias[row] = old.bias[places].logsumexp(0) if places else 0
    return checkpoint


def _emotion_layer(checkpoint: Checkpoint) -> nn.Linear:
    layer = checkpoint.network.get_submodule("heads.emotion")
    assert isinstance(layer, nn.Linear)
    return layer
