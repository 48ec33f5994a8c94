"""The default checkpoint."""

from pathlib import Path

from emo_demo.training.card import command_of, model_card
from emo_demo.training.recipes.default import finishing, plans, stages
from emo_demo.training.recipes.default.opening import Opening
from emo_demo.training.request import Request
from emo_demo.training.vectors import encoder

_SUMMARY = "The most accurate: every head, from a small pretrained encoder under a BiLSTM"


def train(request: Request) -> None:
    trainer, library, material, checkpoint = Opening.of(request, plans.DEFAULT.shares)
    stages.train(trainer, checkpoint, plans.DEFAULT, material, request.steps)
    finishing.calibrate(checkpoint, material)
    about = Path(__file__).with_name("card.md").read_text(encoding="utf-8")
    credits = encoder.SMALL.credits | library.credits
    trainer.save(checkpoint, model_card("default", about, command_of(request, library), credits))
