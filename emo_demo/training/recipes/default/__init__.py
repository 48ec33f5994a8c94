"""The default checkpoint: a plain BiLSTM that is given a pretrained encoder, and taught anew."""

from pathlib import Path

from emo_demo.training.card import command_of, model_card
from emo_demo.training.corpora.library import Library
from emo_demo.training.recipes import plain_bilstm
from emo_demo.training.recipes.default import finishing, growth, progress, stages
from emo_demo.training.recipes.default.material import Material
from emo_demo.training.request import Request
from emo_demo.training.trainer import Trainer
from emo_demo.training.vectors import encoder

_SUMMARY = "The most accurate: every head, from a small pretrained encoder under a BiLSTM"


def train(request: Request) -> None:
    trainer = Trainer(request.out, request.seed)
    library = Library(request.data, request.semeval2018)
    material = Material(library)
    material.require(name for plan in stages.PLANS for name in plan.shares)
    plain = plain_bilstm.starting_point(request, library, trainer)
    checkpoint = growth.with_encoder(growth.with_heads(plain, _SUMMARY))
    validate = progress.validator(material)
    for plan in stages.PLANS:
        stages.train(trainer, checkpoint, plan, material, validate, request.steps)
    finishing.calibrate(checkpoint, material)
    about = Path(__file__).with_name("card.md").read_text(encoding="utf-8")
    credits = encoder.CREDITS | library.credits
    trainer.save(checkpoint, model_card("default", about, command_of(request, library), credits))
