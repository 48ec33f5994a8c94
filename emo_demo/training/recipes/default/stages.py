"""The default's stages, each of which trains every head and both the encoder and the BiLSTM."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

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
    varied: bool = True  # see `Material.varied`


_RATE_OVER_ENCODERS = 3
# Mostly people's labels, which the encoder learns the tasks from.
PEOPLES_LABELS = Plan(
    "people's labels",
    steps=6_000,
    encoder_rate=1.5e-4,
    word_dropout=0.4,
    shares={
        "real-text": 11,
        "goemotions": 20,
        "empathetic": 11,
        "edos": 1,
        "meld": 1.5,
        "dailydialog": 1,
        "e-c": 3,
        "v-reg": 0.7,
        "semeval2017": 8,
        "csr16": 1.5,
        "isarcasm": 1.5,
        "irony": 1.2,
        "jigsaw": 13,
        "hatemoji": 3,
        "convabuse": 0.6,
        "surge": 0.4,
        "identity": 0.4,
        "everyday": 11,
        "context": 3,
        "unrelated context": 1,
        "prose": 1.5,
        "emoji": 2,
        "civility": 2.5,
        "people": 0.5,
    },
    varied=False,
)
EVERYTHING = Plan(
    "everything",
    steps=10_000,
    encoder_rate=1.2e-4,
    word_dropout=0.25,
    shares={
        "all real text": 40,
        "audience": 4,
        "distress": 1.8,
        "sarcasm": 1.6,
        "veiled": 1.4,
        "names": 1.0,
        "goemotions": 9,
        "empathetic": 4,
        "edos": 0.3,
        "meld": 0.5,
        "e-c": 1,
        "v-reg": 0.6,
        "semeval2017": 1.5,
        "isarcasm": 0.6,
        "irony": 0.5,
        "jigsaw": 9,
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
PLANS = (PEOPLES_LABELS, EVERYTHING)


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
    network.encoder.pieces.requires_grad_(False)
    network.word_dropout = plan.word_dropout
    tasks = material.tasks(plan.shares)
    stage = Stage(
        plan.name,
        list(map(material.varied, tasks)) if plan.varied else tasks,
        steps or plan.steps,
        learning_rate=_RATE_OVER_ENCODERS * plan.encoder_rate,
        weight_decay=0.02,
        schedule="triangle",
        validate=validate,
        validations=3,
        keep="average",
        half_precision=True,
        own_rates={"encoder": plan.encoder_rate, "into_encoder": plan.encoder_rate / 3},
    )
    trainer.fit(checkpoint, stage)
