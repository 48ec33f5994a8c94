"""`toxic-tfidf`: counts or TF-IDF, into logistic regression or a linear SVM."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import torch

from emo_demo.labels import TOXICITIES
from emo_demo.limits import MAX_TURN_CHARACTERS
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.models.linear import Linear
from emo_demo.text.cleaning import Cleaner
from emo_demo.text.featuriser import TermFeaturiser, character_grams, plain_spelling
from emo_demo.training.batches import TokenRow
from emo_demo.training.recipes.published import toxic_comments
from emo_demo.training.recipes.published.run import Run
from emo_demo.training.request import Request
from emo_demo.training.tasks import Task
from emo_demo.training.validation import validator
from emo_demo.training.vectors.vocabulary import commonest

_WORDS = 10_000
_GRAMS = 50_000
_BATCH = 256
_WHOLE = MAX_TURN_CHARACTERS  # tokens; counting needs no windows

_ABOUT = """
The linear system of a thesis on Kaggle's Jigsaw challenge: {summary}. It weighs up to 10,000
words{grams}, whatever their order, for each of six kinds of toxicity.
"""


@dataclass
class _Penalised(Task):
    """The objectives of scikit-learn's `LogisticRegression` and `LinearSVC`, with their `C`."""

    c: float = 1.0
    svm: bool = False

    def batches(self, seed: int) -> Iterator[list[TokenRow]]:
        """Not by length: padding costs nothing here, and short comments are the more toxic."""
        for epoch in count():
            rows = random.Random(f"{seed} {epoch}").sample(self.rows, len(self.rows))
            for start in range(0, len(rows), self.batch_size):
                yield rows[start : start + self.batch_size]

    def first_bias(self) -> torch.Tensor:
        """Starting from zero, the commonest terms would learn that most comments are harmless."""
        toxic = self.label_counts["toxicity"]
        shares = torch.tensor([toxic[kind] / len(self.rows) for kind in TOXICITIES])
        return 2 * shares - 1 if self.svm else shares.logit(1e-3) - 1

    def loss(
        self, checkpoint: Checkpoint, rows: Sequence[TokenRow], chance: random.Random
    ) -> torch.Tensor:
        size = checkpoint.network.get_parameter("weights").square().sum()
        return super().loss(checkpoint, rows, chance) + size / (2 * self.c * len(self.rows))

    def head_loss(self, head: Head, logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
        if not self.svm:
            return super().head_loss(head, logits, truth)
        return (1 - (2 * truth - 1) * logits).relu().square().sum()


def train(request: Request) -> None:
    run, variant = Run(request), request.variant
    cleaner = toxic_comments.chosen_cleaner(variant)
    rows, validation = toxic_comments.read_comments(run, cleaner)
    featuriser, words = _featuriser(rows, cleaner, 0 if variant.words_only else _GRAMS)
    summary = "{} into {}".format(
        "counts" if variant.counts else "TF-IDF",
        "a linear SVM" if variant.svm else "logistic regression",
    )
    checkpoint = Checkpoint.untrained(
        f"Six kinds of toxicity, from {summary}",
        featuriser,
        Part("linear", {"words": words, "tfidf": not variant.counts}),
        toxic_comments.HEADS,
        _WHOLE,
    )
    assert isinstance(checkpoint.network, Linear)
    if not variant.counts:
        checkpoint.network.learn_idf(
            featuriser.features([row.turns[-1] for row in rows[start : start + _BATCH]])
            for start in range(0, len(rows), _BATCH)
        )
    # Counts are far larger than TF-IDF's values, and the hinge needs smaller scores than a sigmoid.
    shrink = (0.1 if variant.counts else 1.0) * (0.3 if variant.svm else 1.0)
    task = _Penalised("comments", rows, 1, _BATCH, _WHOLE, c=2 * shrink**2, svm=variant.svm)
    checkpoint.network.bias.data = task.first_bias()
    stage = run.stage(
        "toxicity",
        [task],
        3,
        learning_rate=0.04 * shrink,
        schedule="triangle",
        validate=validator(validation, toxic_comments.SCORES),
    )
    run.trainer.fit(checkpoint, stage)
    toxic_comments.calibrate(checkpoint, validation)
    grams = "" if variant.words_only else " and 50,000 character n-grams"
    about = _ABOUT.format(summary=summary, grams=grams)
    run.save(checkpoint, about, toxic_comments.ON_CORPORA)


def _featuriser(
    rows: Sequence[TokenRow], cleaner: Cleaner, grams: int
) -> tuple[TermFeaturiser, int]:
    """And how many of its terms are words. Each counts once a comment: spam repeats them."""
    forms: Counter[str] = Counter()
    for word, uses in Counter(word for row in rows for word in set(row.turns[-1])).items():
        forms[plain_spelling(cleaner.form(word))] += uses
    runs: Counter[str] = Counter()
    for form, uses in forms.items() if grams else ():
        for gram in character_grams(form):
            runs[gram] += uses
    words = commonest(forms, _WORDS)
    terms = words + commonest(runs, grams)[1:]
    return TermFeaturiser(terms, cleaner.switches, len(words)), len(words)
