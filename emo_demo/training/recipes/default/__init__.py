"""The default checkpoint: a plain BiLSTM that is given a pretrained encoder, and taught anew."""

from pathlib import Path

from emo_demo.training.card import command_of, model_card
from emo_demo.training.recipes.default import finishing, growth, plans, stages
from emo_demo.training.recipes.default.opening import Opening
from emo_demo.training.request import Request
from emo_demo.training.vectors import encoder

_SUMMARY = "The most accurate: every head, from a small pretrained encoder under a BiLSTM"


def train(request: Request) -> None:
    shares = [*plans.EVERYTHING.shares, *plans.AUDIENCE.shares]
    trainer, library, material, plain = Opening.of(request, shares)
    checkpoint = growth.with_encoder(growth.with_heads(plain, _SUMMARY))
    for plan in (plans.EVERYTHING, plans.AUDIENCE):
        stages.train(trainer, checkpoint, plan, material, request.steps)
    finishing.calibrate(checkpoint, material)
    about = Path(__file__).with_name("card.md").read_text(encoding="utf-8")
    credits = encoder.CREDITS | library.credits
    trainer.save(checkpoint, model_card("default", about, command_of(request, library), credits))
