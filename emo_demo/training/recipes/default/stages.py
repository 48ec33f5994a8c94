"""The default's stages, each of which trains every head and both the encoder and the BiLSTM."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.contextual import ContextualBiLstm
from emo_demo.training.recipes.default.material import Material
from emo_demo.training.trainer import Stage, Trainer


@dataclass(frozen=True)
class Plan:
    name: str
    steps: int
    encoder_rate: float
    word_dropout: float
    shares: Mapping[str, float]  # of the steps, by task
    head_weights: Mapping[str, float] = field(default_factory=dict)  # in place of the tasks' own
    kept_change: float = 1.0  # the share of the stage's change to the weights that stays


# What the encoder knew before is what carries over to unseen text, so little of it may move.
_FIXED_LAYERS = 2
_RATE_OVER_ENCODERS = 6

EVERYTHING = Plan(
    "everything",
    steps=11_000,
    encoder_rate=7e-5,
    word_dropout=0.4,
    shares={
        "all real text": 40,
        "audience": 4,
        "distress": 1.8,
        "sarcasm": 1.6,
        "veiled": 1.4,
        "names": 1.0,
        "goemotions": 13,
        "empathetic": 5,
        "edos": 0.3,
        "meld": 0.5,
        "e-c": 1,
        "v-reg": 0.6,
        "semeval2017": 1.5,
        "isarcasm": 0.6,
        "irony": 0.5,
        "jigsaw": 8,
        "hatemoji": 3,
        "convabuse": 0.3,
        "surge": 0.2,
        "identity": 0.3,
        "everyday": 10,
        "context": 3,
        "unrelated context": 1,
        "like context": 0.4,
        "prose": 1,
        "emoji": 2,
        "civility": 2.2,
        "people": 0.5,
        "buried": 0.4,
    },
)
# More of what a live audience types, with rows written for the errors of the stage before.
AUDIENCE = Plan(
    "audience",
    steps=3_000,
    encoder_rate=6e-5,
    word_dropout=0.25,
    shares={
        **EVERYTHING.shares,
        "all real text": 26,
        "hunted": 15,
        "audience": 7,
        "distress": 5,
        "sarcasm": 4.5,
        "veiled": 4.5,
        "goemotions": 10,
        "empathetic": 3,
        "jigsaw": 10,
        "hatemoji": 4,
        "everyday": 8,
        "civility": 3.5,
    },
    head_weights={"distress": 2.5},
    kept_change=0.7,  # the whole of it costs more on text that people wrote than it gains here
)
PLANS = (EVERYTHING, AUDIENCE)


def train(
    trainer: Trainer,
    checkpoint: Checkpoint,
    plan: Plan,
    material: Material,
    validate: Callable[[Checkpoint], Mapping[str, float]],
    steps: int | None,
) -> None:
    network = checkpoint.network
    assert isinstance(network, ContextualBiLstm)
    network.table.requires_grad_(False)
    network.encoder.requires_grad_(False)
    network.encoder.layers[_FIXED_LAYERS:].requires_grad_(True)
    network.word_dropout = plan.word_dropout
    stage = Stage(
        plan.name,
        material.tasks(plan.shares, plan.head_weights),
        steps or plan.steps,
        learning_rate=_RATE_OVER_ENCODERS * plan.encoder_rate,
        weight_decay=0.02,
        schedule="triangle",
        validate=validate,
        validations=1,
        keep="average",
        half_precision=True,
        own_rates={"encoder": plan.encoder_rate},
    )
    before = {weights: weights.detach().clone() for weights in network.parameters()}
    trainer.fit(checkpoint, stage)
    for weights, start in before.items():
        weights.data.lerp_(start, 1 - plan.kept_change)
