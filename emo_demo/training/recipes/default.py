"""The default checkpoint: one network that learns every head from many corpora at once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from emo_demo import metrics
from emo_demo.labels import EMOTIONS, TOXICITIES, VALENCES
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.models.prediction import predict
from emo_demo.text.featuriser import WordFeaturiser
from emo_demo.text.tokenizer import tokenize
from emo_demo.training import calibration, source_vectors
from emo_demo.training.card import model_card
from emo_demo.training.corpora.library import Library
from emo_demo.training.request import Request
from emo_demo.training.tasks import Row, Task, tokenized
from emo_demo.training.trainer import Stage, Trainer

_STEPS = 7_000
_WORDS = 46_000
_WIDTH = 256
_EMOJI_LABELS = 200
# Each corpus's share of the steps.
_SHARES = {
    "goemotions": 18,
    "empathetic": 20,
    "edos": 2,
    "meld": 3,
    "dailydialog": 6,
    "e-c": 5,
    "v-reg": 2,
    "semeval2017": 11,
    "csr16": 8,
    "killiango": 6,
    "rockinbinbin": 3,
    "tweeteval": 3,
    "jigsaw": 13,
}
# Corpora's own finer labels. They teach the encoder, and are dropped from the checkpoint.
_HELPER_HEADS = ("reddit_emotion", "situation", "tweet_emotion")

_ABOUT = """
One BiLSTM with attention reads each turn. Its heads give the last turn's emotion and valence
(after up to two earlier turns), its toxicity, and emoji that suit it.

It knows English only. It is often wrong on implied feelings, slang, sarcasm and veiled threats,
and must not be used to make decisions about people.
"""


def train(request: Request) -> None:
    library = Library(request.data, request.semeval2018)
    library.require(_SHARES)
    trainer = Trainer(request.out, request.seed)
    with trainer.console.status("Reading the corpora"):
        tasks = [_task(name, tokenized(library.training(name), tokenize)) for name in _SHARES]
        validation = {
            name: tokenized(library.read(name, "validation"), tokenize)
            for name in ("goemotions", "v-oc", "jigsaw")
        }
        rows = (row for task in tasks for row in task.rows)
        vocabulary = source_vectors.build_vocabulary(rows, _WORDS)
        table = source_vectors.TunedTable(source_vectors.source_vectors(vocabulary, {}), _WIDTH)
    checkpoint = Checkpoint.untrained(
        "Emotion in context, valence, toxicity and emoji, from one BiLSTM with attention",
        WordFeaturiser(vocabulary),
        Part("attentive-bilstm", {"width": _WIDTH, "hidden": 192, "view": 192}),
        _heads(tasks),
    )
    checkpoint.network.table = table
    stage = Stage(
        "all heads",
        tasks,
        request.steps or _STEPS,
        learning_rate=2.5e-3,
        weight_decay=0.05,
        schedule="triangle",
        validate=lambda trained: _validate(trained, validation),
        half_precision=True,
    )
    trainer.fit(checkpoint, stage)
    checkpoint.network.table = table.folded()
    _drop_helper_heads(checkpoint)
    _adapt_to_chat(trainer, checkpoint, library, tasks, (request.steps or _STEPS) // 7 + 1)
    command = "emo-demo train default --data DATA --semeval2018 SEMEVAL --out FOLDER"
    credits = library.credits | source_vectors.CREDITS
    trainer.save(checkpoint, model_card("default", _ABOUT, command, credits))


def _adapt_to_chat(
    trainer: Trainer, checkpoint: Checkpoint, library: Library, tasks: list[Task], steps: int
) -> None:
    """No corpus shows one last turn under several contexts; our own chats do."""
    ours = tokenized(library.training("written"), tokenize)
    levels = tokenized(library.training("v-oc"), tokenize)
    # GoEmotions keeps its prior here: with it left off, rare emotions are seen far too often.
    changes: dict[str, dict[str, Any]] = {
        "goemotions": {"own_prior": (), "share": 30},
        "jigsaw": {"share": 35},
    }
    chat_tasks = [
        Task("written", ours, 55, own_prior=("emoji",), head_weights={"toxicity": 0.1}),
        Task("v-oc", levels, 5),
        *(replace(task, **changes.get(task.name, {"share": task.share * 0.6})) for task in tasks),
    ]
    checkpoint.network.get_submodule("table").requires_grad_(False)
    stage = Stage("chat", chat_tasks, steps, 1e-3, 0.05, "triangle", half_precision=True)
    trainer.fit(checkpoint, stage)
    validation = tokenized(library.read("v-oc", "validation"), tokenize)
    calibration.calibrate(checkpoint, "valence", validation)


def _task(name: str, rows: list[Row]) -> Task:
    if name == "jigsaw":
        return Task(name, rows, _SHARES[name], batch_size=48, longest=128)
    weights = {"emoji": 0.5, "tweet_emotion": 0.4, "reddit_emotion": 0.5, "situation": 0.5}
    return Task(name, rows, _SHARES[name], own_prior=("emotion", "emoji"), head_weights=weights)


def _heads(tasks: Sequence[Task]) -> dict[str, Head]:
    def counts(head: str) -> Counter[str]:
        return sum((task.label_counts.get(head, Counter()) for task in tasks), Counter())

    symbols, uses = zip(*counts("emoji").most_common(_EMOJI_LABELS), strict=True)
    return {
        "emotion": Head("single", EMOTIONS),
        "valence": Head("ordinal", VALENCES),
        "toxicity": Head("multi", TOXICITIES),
        # Part of the prior goes back in: with all of it, everything gets 😂.
        "emoji": Head("single", symbols, shift=tuple((0.5 * np.log(uses)).round(3).tolist())),
        "reddit_emotion": Head("single", tuple(sorted(counts("reddit_emotion")))),
        "situation": Head("single", tuple(sorted(counts("situation")))),
        "tweet_emotion": Head("multi", tuple(sorted(counts("tweet_emotion")))),
    }


def _drop_helper_heads(checkpoint: Checkpoint) -> None:
    for name in _HELPER_HEADS:
        delattr(checkpoint.network.get_submodule("heads"), name)
    kept = {
        name: head for name, head in checkpoint.config.heads.items() if name not in _HELPER_HEADS
    }
    checkpoint.config = replace(checkpoint.config, heads=kept)


def _validate(checkpoint: Checkpoint, sets: Mapping[str, list[Row]]) -> dict[str, float]:
    def truth_and_scores(corpus: str, head: str) -> tuple[metrics.Array, metrics.Array]:
        rows, labels = sets[corpus], checkpoint.config.heads[head].labels
        truth = np.array([[row.targets[head].get(label, 0) for label in labels] for row in rows])
        return truth, predict(checkpoint, [row.turns for row in rows])[head]

    levels = np.arange(-3, 4)
    emotions = truth_and_scores("goemotions", "emotion")
    valences = truth_and_scores("v-oc", "valence")
    return {
        "GoEmotions macro F1": metrics.f1("macro")(*(part.argmax(1) for part in emotions)),
        "V-oc Pearson": metrics.pearson(*(part @ levels for part in valences)),
        "Jigsaw AUC": metrics.mean_auc(*truth_and_scores("jigsaw", "toxicity")),
    }
