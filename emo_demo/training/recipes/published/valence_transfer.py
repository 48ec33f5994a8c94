"""`valence-transfer`: seven levels of valence, by transfer from three (Yeh and Chen, 2018)."""

from emo_demo import metrics
from emo_demo.labels import VALENCES
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.training import calibration
from emo_demo.training.batches import TokenRow
from emo_demo.training.recipes.published.run import Run
from emo_demo.training.recipes.published.vectors import on_vectors, table_of
from emo_demo.training.request import Request
from emo_demo.training.tasks import Task
from emo_demo.training.validation import of_levels, validator
from emo_demo.training.vectors.recipe_table import WordVectors

_HEADS = {"valence": Head("ordinal", VALENCES)}
_POLARITIES = ("negative", "neutral", "positive")

_ABOUT = """
Valence from -3 to +3, after Yeh and Chen (ROCLING 2018). Two BiLSTMs with attention read word
vectors that were first tuned through a seven-class CNN.
"""
_ON_CORPORA = """
The first BiLSTM learned SemEval-2017's three classes before the whole learned SemEval-2018 V-oc's
seven. The paper's vectors are skip-gram from 22 million tweets. These start from the default
checkpoint's table, which has itself learned from labelled corpora, so no comparison is claimed.
"""


def train(request: Request) -> None:
    run = Run(request, skippable=["cnn", "transfer"])
    # A lone file brings no three-class tweets to transfer from.
    transfers = not run.rows.from_file and "transfer" not in request.variant.skip
    if not run.rows.from_file:
        run.library.require(["v-oc", *["semeval2017"] * transfers])
    rows, validation = run.rows.read("v-oc", "valence", VALENCES)
    polar = run.rows.read("semeval2017", "polarity", _POLARITIES) if transfers else ([], [])
    vectors = run.vectors.build(rows + polar[0], words=22_000, width=96)
    task = Task("levels", rows, batch_size=32)
    validate = validator(validation, {"Pearson": of_levels(metrics.pearson)})

    if "cnn" not in request.variant.skip:
        cnn = on_vectors("Vector tuning", "tuning-cnn", vectors, _HEADS)
        table_of(cnn).requires_grad_(True)
        stage = run.stage("CNN tuning", [task], 6, validate=validate, keep="best")
        run.trainer.fit(cnn, stage)
        vectors = vectors._replace(table=table_of(cnn).detach())

    checkpoint = on_vectors(
        "Valence from -3 to +3, from two BiLSTMs with attention",
        "stacked-attention",
        vectors,
        _HEADS,
    )
    if transfers:
        learned = _three_classes(run, vectors, *polar).network.get_submodule("lstm")
        checkpoint.network.get_submodule("first").load_state_dict(learned.state_dict())
    stage = run.stage(
        "seven classes", [task], 10, learning_rate=2e-3, validate=validate, keep="best"
    )
    run.trainer.fit(checkpoint, stage)
    if len(validation) >= 100:  # fewer would only add noise
        calibration.calibrate(checkpoint, "valence", validation)
    run.save(checkpoint, _ABOUT, _ON_CORPORA)


def _three_classes(
    run: Run, vectors: WordVectors, rows: list[TokenRow], validation: list[TokenRow]
) -> Checkpoint:
    bilstm = on_vectors("Polarity", "bilstm", vectors, {"polarity": Head("single", _POLARITIES)})
    stage = run.stage(
        "three classes",
        [Task("tweets", rows)],
        2,
        learning_rate=3e-3,
        schedule="triangle",
        validate=validator(validation, {}),
        half_precision=True,
    )
    run.trainer.fit(bilstm, stage)
    return bilstm
