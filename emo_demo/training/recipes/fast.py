"""`fast`: the plain BiLSTM with the default's heads, which copies the default's answers."""

from emo_demo.training.card import command_of, model_card
from emo_demo.training.lessons import load_teacher
from emo_demo.training.recipes.default import finishing, growth, plans, stages
from emo_demo.training.recipes.default.opening import Opening
from emo_demo.training.request import Request
from emo_demo.training.vectors import encoder

_SUMMARY = "For large files: every head, from one BiLSTM with attention"
_ABOUT = """
One BiLSTM with attention reads each turn, from fixed word vectors. It has the heads of `default`
and learned from its answers, but has no pretrained encoder. That makes it several times as fast,
and less often right on text that people wrote. `docs/model.md` sets the two side by side.

It is for demonstration and research. Do not use it to make decisions about people. Its `distress`
head guards the display, and is no way to find people at risk.
"""


def train(request: Request) -> None:
    teacher = load_teacher(request.variant.teacher or "default")
    trainer, library, material, plain = Opening.of(request, plans.FAST.shares)
    checkpoint = growth.with_heads(plain, _SUMMARY)
    stages.train(trainer, checkpoint, plans.FAST, material, request.steps, teacher)
    finishing.calibrate(checkpoint, material)
    credits = encoder.CREDITS | library.credits
    trainer.save(checkpoint, model_card("fast", _ABOUT, command_of(request, library), credits))
