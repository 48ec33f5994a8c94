"""`teacher`: the default's network over a large encoder. It is far too slow to ship."""

from emo_demo.training.card import command_of, model_card
from emo_demo.training.recipes.default import growth, plans, stages
from emo_demo.training.recipes.default.opening import Opening
from emo_demo.training.request import Request
from emo_demo.training.vectors import encoder

_SUMMARY = "A teacher for default: every head, from a large pretrained encoder"
_ABOUT = "It labels text for the recipe `default`, and is not calibrated."


def train(request: Request) -> None:
    trainer, library, material, plain = Opening.of(request, plans.TEACHER.shares)
    checkpoint = growth.with_encoder(growth.with_heads(plain, _SUMMARY), encoder.LARGE)
    stages.train(trainer, checkpoint, plans.TEACHER, material, request.steps)
    credits = encoder.LARGE.credits | library.credits
    trainer.save(checkpoint, model_card("teacher", _ABOUT, command_of(request, library), credits))
