"""`toxic-lstm-gru`: two vector tables, a BiLSTM, a BiGRU and six sigmoids."""

from emo_demo.text.featuriser import CleanedFeaturiser
from emo_demo.training.recipes.published import toxic_comments
from emo_demo.training.recipes.published.run import Run
from emo_demo.training.recipes.published.vectors import on_vectors
from emo_demo.training.request import Request
from emo_demo.training.tasks import Task
from emo_demo.training.validation import validator

_TOKENS = 350

_ABOUT = """
The neural system of a thesis on Kaggle's Jigsaw challenge: two frozen vector tables side by side,
a BiLSTM of 64, a BiGRU of 32 and six sigmoids. The tables are the default checkpoint's and
fastText trained on the comments, where the thesis has GloVe and published fastText vectors.

It was trained on each comment's first 350 tokens. A longer text is read in windows of that size,
and takes each kind's highest score.
"""


def train(request: Request) -> None:
    run = Run(request, vectors=["default", "fasttext"])
    cleaner = toxic_comments.chosen_cleaner(request.variant)
    rows, validation = toxic_comments.read_comments(run, cleaner)
    starts = [row._replace(turns=(row.turns[-1][:_TOKENS],)) for row in rows]
    vectors = run.vectors.build(starts, words=22_000, width=48, cleaner=cleaner)
    checkpoint = on_vectors(
        "Six kinds of toxicity, from a BiLSTM and a BiGRU",
        "lstm-gru",
        vectors,
        toxic_comments.HEADS,
        CleanedFeaturiser(vectors.vocabulary, cleaner.switches),
        _TOKENS,
    )
    stage = run.stage(
        "toxicity",
        [Task("comments", starts, longest=_TOKENS)],
        3,
        learning_rate=4e-3,
        schedule="triangle",
        validate=validator(validation, toxic_comments.SCORES),
        half_precision=True,
    )
    run.trainer.fit(checkpoint, stage)
    toxic_comments.calibrate(checkpoint, validation)
    run.save(checkpoint, _ABOUT, toxic_comments.ON_CORPORA)
