"""The stages that turn a base checkpoint into one for the user's labels."""

import copy
import math
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

import torch
from torch import nn

from emo_demo.models.attentive import AttentiveBiLstm
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.contextual import ContextualBiLstm
from emo_demo.training import calibration
from emo_demo.training.batches import TokenRow
from emo_demo.training.recipes.finetune.fixed_encoder import fixed_encoder
from emo_demo.training.recipes.finetune.rehearsal import (
    CalibratedTask,
    RehearsingTask,
    Teacher,
    counterparts,
    everyday_rows,
)
from emo_demo.training.recipes.finetune.splits import Splits
from emo_demo.training.recipes.finetune.word_shifts import shifting_words
from emo_demo.training.tasks import Task, tokenized
from emo_demo.training.trainer import Stage, Trainer

_BATCH = 32
_EPOCHS = 4
_LEAST_STEPS = 60
_MOST_TOKENS = 200_000  # of the user's rows, unless one pass over them takes more
_RATE = 1e-3
_RATE_FOR_HEAD_ALONE = 2e-2
_MOST_BOLDNESS = 3
_WEIGHT_OF_OTHER_HEADS = 3.0
_DROPPED_WORDS = 0.1


def adapt(trainer: Trainer, teacher: Teacher, splits: Splits, steps: int | None) -> Checkpoint:
    base = teacher.base
    checkpoint = _with_labels(base, teacher.labels)
    rows = tokenized(splits.training, base.featuriser.tokenize)
    steps = steps or _steps_for(rows, base.config.window)
    lacks_labels = teacher.knows_labels and any(
        all(label not in row.targets["emotion"] for row in rows) for label in teacher.labels
    )
    for module in checkpoint.network.modules():
        if isinstance(module, nn.Dropout):  # its noise would blur the copy of the base's answers
            module.p = 0
    # An encoder is the slow part, so it reads each text once: fewer texts, and none varied.
    has_encoder = isinstance(base.network, ContextualBiLstm)
    everyday = everyday_rows(base, _BATCH * math.ceil(steps / (1 + has_encoder)), trainer.seed)
    other_heads = dict.fromkeys(base.config.heads.keys() - {"emotion"}, _WEIGHT_OF_OTHER_HEADS)
    task = RehearsingTask(
        "fine-tuning",
        rows,
        batch_size=_BATCH,
        longest=base.config.window,
        head_weights=other_heads,
        teacher=teacher,
        dropped_words=0 if has_encoder else _DROPPED_WORDS,
        everyday=CalibratedTask(
            "rehearsal",
            sorted(everyday, key=lambda row: max(map(len, row.turns))),
            batch_size=_BATCH,
            longest=base.config.window,
            head_weights=other_heads | {"emotion": 2.0 if lacks_labels else 1.0},
        ),
    )
    # New labels may need what the layers have learned to ignore, such as the topic. That takes
    # bolder steps, and only a long run has the time to mend what those do to the other heads.
    boldness = 1 if teacher.knows_labels else min(max(1, steps / _LEAST_STEPS), _MOST_BOLDNESS)
    stage = Stage(task.name, [task], steps, boldness * _RATE, schedule="triangle")
    with fixed_encoder(checkpoint, base) if has_encoder else nullcontext():
        if not teacher.knows_labels:
            _fit_head_alone(trainer, checkpoint, rows, math.ceil(steps / 3))
        with shifting_words(checkpoint, rows):
            trainer.fit(checkpoint, stage)

    if own := tokenized(splits.calibration, base.featuriser.tokenize):
        # Fitted to the file alone, the labels that it lacks would be calibrated away.
        ours = teacher.answered(everyday[: 3 * len(own)]) if lacks_labels else []
        calibration.calibrate(checkpoint, "emotion", own + ours)
        calibration.set_sure_margin(checkpoint, own)
    return checkpoint


def _fit_head_alone(
    trainer: Trainer, checkpoint: Checkpoint, rows: Sequence[TokenRow], steps: int
) -> None:
    """A head that still guesses would tear at the layers under it."""
    learning = [weights for weights in checkpoint.network.parameters() if weights.requires_grad]
    checkpoint.network.requires_grad_(False)
    _emotion_layer(checkpoint).requires_grad_(True)
    task = Task("new labels", rows, batch_size=_BATCH, longest=checkpoint.config.window)
    stage = Stage(task.name, [task], steps, _RATE_FOR_HEAD_ALONE, schedule="triangle")
    trainer.fit(checkpoint, replace(stage, validations=1))
    for weights in learning:
        weights.requires_grad_(True)


def _steps_for(rows: Sequence[TokenRow], window: int) -> int:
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
        topical = sorted({*base.network.topical, "emotion"})
        network = replace(network, options={**network.options, "topical": topical})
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
