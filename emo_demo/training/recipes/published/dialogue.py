"""`dialogue-*`: one of the study's encoders, on the same data and vectors as the others."""

from emo_demo import metrics
from emo_demo.labels import EMOTIONS
from emo_demo.models.config import Head
from emo_demo.models.encoders import ENCODERS
from emo_demo.training.recipes.published.run import Run
from emo_demo.training.recipes.published.vectors import on_vectors
from emo_demo.training.request import Request
from emo_demo.training.tasks import Task
from emo_demo.training.validation import of_top_labels, validator

_ABOUT = """
One of the encoders from a study of emotion in multi-turn dialogue: {title} over frozen word
vectors, trained with Adam for five epochs. It reads the last turn alone.
"""
_ON_CORPORA = """
It learned from MELD, which is not the study's data, so no comparison with the study is claimed.
MELD's lines are from a sitcom and nearly half are neutral. It seldom answers disgust or fear.
"""


def train(request: Request) -> None:
    run = Run(request)
    encoder = request.recipe.removeprefix("dialogue-")
    title = ENCODERS[encoder].title
    rows, validation = run.rows.read("meld", "emotion", EMOTIONS)
    checkpoint = on_vectors(
        f"Seven emotions in the last turn, from {title}",
        encoder,
        run.vectors.build(rows, words=12_000, width=96),
        {"emotion": Head("single", EMOTIONS)},
    )
    validate = validator(validation, {"weighted F1": of_top_labels(metrics.f1("weighted"))})
    task = Task("lines", rows, batch_size=32)
    stage = run.stage("emotion", [task], 5, validate=validate, keep="best")
    run.trainer.fit(checkpoint, stage)
    run.save(checkpoint, _ABOUT.format(title=title), _ON_CORPORA)
