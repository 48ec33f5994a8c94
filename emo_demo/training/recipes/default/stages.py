"""Run one stage that teaches every head, by a plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.contextual import ContextualBiLstm
from emo_demo.training.lessons import Lesson
from emo_demo.training.recipes.default import progress
from emo_demo.training.recipes.default.material import Material
from emo_demo.training.trainer import Stage, Trainer


@dataclass(frozen=True)
class Plan:
    name: str
    steps: int
    shares: Mapping[str, float]  # of the steps, by task
    rate: float
    own_rates: Mapping[str, float] = field(default_factory=dict)  # by submodule; at 0 it is fixed
    batch_factor: int = 1
    word_dropout: float = 0.0  # only under an encoder
    head_weights: Mapping[str, float] = field(default_factory=dict)  # in place of the tasks' own
    kept_change: float = 1.0  # the share of the stage's change to the weights that stays


def train(
    trainer: Trainer,
    checkpoint: Checkpoint,
    plan: Plan,
    material: Material,
    steps: int | None,
    teacher: Checkpoint | None = None,
) -> None:
    network = checkpoint.network
    for name, rate in {"": plan.rate, **plan.own_rates}.items():
        network.get_submodule(name).requires_grad_(rate > 0)
    if isinstance(network, ContextualBiLstm):
        network.word_dropout = plan.word_dropout
    tasks = material.tasks(plan.shares, plan.head_weights, plan.batch_factor)
    if teacher:
        tasks = [Lesson.of(task, teacher) for task in tasks]
    stage = Stage(
        plan.name,
        tasks,
        steps or plan.steps,
        learning_rate=plan.rate,
        weight_decay=0.02,
        schedule="triangle",
        validate=progress.validator(material),
        validations=2,
        keep="average",
        half_precision=True,
        own_rates=plan.own_rates,
    )
    before = [weights.detach().clone() for weights in network.parameters()]
    trainer.fit(checkpoint, stage)
    for weights, start in zip(network.parameters(), before, strict=True):
        weights.data.lerp_(start, 1 - plan.kept_change)
