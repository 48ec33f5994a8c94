"""The default checkpoint: a plain BiLSTM that is given a pretrained encoder, and taught anew."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from emo_demo.models.contextual import ContextualBiLstm
from emo_demo.training.card import command_of, model_card
from emo_demo.training.lessons import load_teacher
from emo_demo.training.recipes.default import finishing, growth, plans, stages
from emo_demo.training.recipes.default.opening import Opening
from emo_demo.training.request import Request
from emo_demo.training.vectors import encoder

_SUMMARY = "The most accurate: every head, from a small pretrained encoder under a BiLSTM"


def train(request: Request) -> None:
    named = request.variant.teacher
    teachers = [load_teacher(named)] if named else []
    shares = [*plans.EVERYTHING.shares, *plans.LESSONS.shares]
    trainer, library, material, checkpoint = Opening.of(request, shares)
    if not isinstance(checkpoint.network, ContextualBiLstm):
        checkpoint = growth.with_encoder(growth.with_heads(checkpoint, _SUMMARY), encoder.SMALL)
        for plan in (plans.EVERYTHING, plans.AUDIENCE):
            stages.train(trainer, checkpoint, plan, material, request.steps)
    # As a teacher of its own, it keeps what it knows better than the other.
    teachers.append(replace(checkpoint, network=deepcopy(checkpoint.network)))
    stages.train(trainer, checkpoint, plans.LESSONS, material, request.steps, teachers)
    finishing.calibrate(checkpoint, material)
    about = Path(__file__).with_name("card.md").read_text(encoding="utf-8")
    credits = encoder.SMALL.credits | (encoder.LARGE.credits if named else {}) | library.credits
    trainer.save(checkpoint, model_card("default", about, command_of(request, library), credits))
