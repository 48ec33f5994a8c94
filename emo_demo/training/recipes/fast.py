"""`fast`: the plain BiLSTM with the default's heads, taught from the same rows."""

from dataclasses import replace

from emo_demo.training.card import command_of, model_card
from emo_demo.training.corpora.library import Library
from emo_demo.training.recipes import plain_bilstm
from emo_demo.training.recipes.default import finishing, growth, progress, stages
from emo_demo.training.recipes.default.material import Material
from emo_demo.training.request import Request
from emo_demo.training.trainer import Stage, Trainer

_SUMMARY = "For large files: every head, from one BiLSTM with attention"
_STEPS = 7_000
# With no encoder to lean on, it needs more of what it learned first in order to keep it.
_SHARES = {
    **stages.PLANS[-1].shares,
    "all real text": 24,
    "jigsaw": 20,
    "everyday": 18,
    "context": 7,
    "unrelated context": 2,
    "emoji": 4,
    "civility": 4,
    "semeval2017": 3,
}
_ABOUT = """
One BiLSTM with attention reads each turn, from fixed word vectors. It has the heads of `default`
and learned from the same rows, but has no pretrained encoder. That makes it several times as fast,
and less often right on text that people wrote. `docs/model.md` sets the two side by side.

It is for demonstration and research. Do not use it to make decisions about people. Its `distress`
head guards the display, and is no way to find people at risk.
"""


def train(request: Request) -> None:
    trainer = Trainer(request.out, request.seed)
    library = Library(request.data, request.semeval2018)
    material = Material(library)
    material.require(_SHARES)
    plain = plain_bilstm.starting_point(request, library, trainer)
    checkpoint = growth.with_heads(plain, _SUMMARY)
    checkpoint.network.get_submodule("table").requires_grad_(False)
    tasks = [replace(task, batch_size=2 * task.batch_size) for task in material.tasks(_SHARES)]
    stage = Stage(
        "everything",
        tasks,
        request.steps or _STEPS,
        learning_rate=1e-3,
        weight_decay=0.05,
        schedule="triangle",
        validate=progress.validator(material),
        validations=3,
        keep="average",
        half_precision=True,
    )
    trainer.fit(checkpoint, stage)
    finishing.calibrate(checkpoint, material)
    card = model_card("fast", _ABOUT, command_of(request, library), library.credits)
    trainer.save(checkpoint, card)
