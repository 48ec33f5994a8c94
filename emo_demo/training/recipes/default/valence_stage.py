"""The default's last stage: the valence head alone, mostly on what people labelled.

In the chat stage it leans on our rows, whose valence follows their emotion too closely.
"""

from collections.abc import Sequence

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.text.tokenizer import tokenize
from emo_demo.training.corpora import written
from emo_demo.training.tasks import Row, Task, tokenized
from emo_demo.training.trainer import Stage, Trainer

STEPS = 700
_SHARES = {"v-reg": 30, "semeval2017": 22, "meld": 20, "empathetic": 10, "prose": 10, "ours": 8}
# Expected levels huddle in the middle, where rounding them to a level throws much away.
_STRETCH = 1.2


def train(trainer: Trainer, checkpoint: Checkpoint, corpora: Sequence[Task], steps: int) -> None:
    rows = {task.name: task.rows for task in corpora} | {
        name: tokenized(written.written(written.FOLDER, "train", kind), tokenize)
        for name, kind in {"prose": "prose", "ours": "*"}.items()
    }
    tasks = [Task(name, _valence_only(rows[name]), share) for name, share in _SHARES.items()]
    checkpoint.network.requires_grad_(False)
    head = checkpoint.network.get_submodule("heads.valence").requires_grad_()
    stage = Stage("valence", tasks, steps, 4e-3, schedule="triangle", half_precision=True)
    trainer.fit(checkpoint, stage)
    for parameter in head.get_submodule("curve").parameters():
        parameter.data[0] *= _STRETCH


def _valence_only(rows: Sequence[Row]) -> list[Row]:
    labelled = (row for row in rows if "valence" in row.targets)
    return [Row(row.turns, {"valence": row.targets["valence"]}) for row in labelled]
