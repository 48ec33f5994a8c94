"""The default's last stages: one head at a time on a frozen encoder, mostly on people's labels.

In the chat stage these heads lean on our rows, which were written for their emotion.
"""

from collections.abc import Sequence
from dataclasses import replace

from emo_demo.models.attentive import TOXICITY_VIEW
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.text.tokenizer import tokenize
from emo_demo.training.batches import TokenRow
from emo_demo.training.corpora import written
from emo_demo.training.recipes.plain_bilstm import chat_stage
from emo_demo.training.tasks import Task, tokenized
from emo_demo.training.trainer import Stage, Trainer

VALENCE_STEPS, TOXICITY_STEPS = 700, 2500
_TOXICITY_SHARES = {
    "jigsaw": 80,
    "civility": 10,
    "people": 2,
    "buried": 2,
    "everyday": 4,
    "hatemoji": 3,
    "identity": 1,
}
_VALENCE_SHARES = {
    "v-reg": 30,
    "semeval2017": 22,
    "meld": 20,
    "empathetic": 10,
    "prose": 10,
    "ours": 8,
}
# Expected levels huddle in the middle, where rounding them to a level throws much away.
_STRETCH = 1.2


def train_valence(
    trainer: Trainer, checkpoint: Checkpoint, corpora: Sequence[Task], steps: int
) -> None:
    rows = {task.name: task.rows for task in corpora} | {
        name: tokenized(written.of_kinds(kinds, "train"), tokenize)
        for name, kinds in {"prose": ["prose"], "ours": written.FIRST_KINDS}.items()
    }
    tasks = [
        Task(name, _valence_only(rows[name]), share) for name, share in _VALENCE_SHARES.items()
    ]
    checkpoint.network.requires_grad_(False)
    head = checkpoint.network.get_submodule("heads.valence").requires_grad_()
    stage = Stage("valence", tasks, steps, 4e-3, schedule="triangle", half_precision=True)
    trainer.fit(checkpoint, stage)
    for parameter in head.get_submodule("curve").parameters():
        parameter.data[0] *= _STRETCH


def train_toxicity(
    trainer: Trainer, checkpoint: Checkpoint, corpora: Sequence[Task], steps: int
) -> None:
    tasks = [
        replace(task, share=_TOXICITY_SHARES[task.name])
        for task in (*corpora, *chat_stage.own_tasks())
        if task.name in _TOXICITY_SHARES
    ]
    checkpoint.network.requires_grad_(False)
    for part in (f"views.{TOXICITY_VIEW}", "heads.toxicity"):
        checkpoint.network.get_submodule(part).requires_grad_()
    trainer.fit(
        checkpoint, Stage("toxicity", tasks, steps, 1.5e-3, 0.05, "triangle", half_precision=True)
    )


def _valence_only(rows: Sequence[TokenRow]) -> list[TokenRow]:
    labelled = (row for row in rows if "valence" in row.targets)
    return [TokenRow(row.turns, {"valence": row.targets["valence"]}) for row in labelled]
