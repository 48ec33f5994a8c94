"""`default-pupil` and `fast-pupil`: the two shipped networks, taught by `teacher`."""

from emo_demo.errors import InputError
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.folder import find_checkpoint
from emo_demo.training.card import command_of, model_card
from emo_demo.training.recipes.default import growth, plans, stages
from emo_demo.training.recipes.default.opening import Opening
from emo_demo.training.request import Request
from emo_demo.training.vectors import encoder

_SUMMARY = "A pupil of a larger network, not yet calibrated"
_ABOUT = "It copied a teacher's answers. The recipe `default` or `fast` finishes it."


def train(request: Request) -> None:
    if not (request.variant.teacher and request.variant.start):
        raise InputError(
            f"{request.recipe} needs --teacher, and the --start that the teacher grew from. "
            "docs/training.md gives the commands."
        )
    has_encoder = request.recipe == "default-pupil"
    plan = plans.DEFAULT_PUPIL if has_encoder else plans.FAST_PUPIL
    trainer, library, material, plain = Opening.of(request, plan.shares)
    checkpoint = growth.with_heads(plain, _SUMMARY)
    credits = encoder.LARGE.credits
    if has_encoder:
        checkpoint = growth.with_encoder(checkpoint, encoder.SMALL)
        credits |= encoder.SMALL.credits
    teacher = Checkpoint.load(find_checkpoint(request.variant.teacher))
    stages.train(trainer, checkpoint, plan, material, request.steps, teacher)
    command = command_of(request, library)
    trainer.save(checkpoint, model_card(request.recipe, _ABOUT, command, credits | library.credits))
