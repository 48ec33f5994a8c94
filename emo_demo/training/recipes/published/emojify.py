"""`emojify-average` and `emojify-lstm`: five emoji, from 132 sentences."""

from emo_demo.labels import EMOJIFY
from emo_demo.models.config import Head
from emo_demo.training.recipes.published.run import Run
from emo_demo.training.recipes.published.vectors import on_vectors
from emo_demo.training.request import Request
from emo_demo.training.tasks import Task
from emo_demo.training.validation import validator

# The network, what it is, its epochs and its learning rate.
_SYSTEMS = {
    "emojify-average": ("average", "a softmax over the mean word vector", 100, 1e-2),
    "emojify-lstm": ("stacked-lstm", "two LSTMs, which see word order", 50, 1e-3),
}
_ABOUT = """
The deeplearning.ai Emojify exercise: it picks one of ❤️ ⚾ 😄 😞 🍴 for a sentence, with {title}.
The word vectors are frozen, and carry it to words that its training sentences lack.
"""
_ON_CORPORA = """
It learned from the exercise's sentences, with other vectors than its GloVe, and is scored without
the test sentences that are also in training. No comparison with the exercise is claimed.
"""


def train(request: Request) -> None:
    run = Run(request)
    network, title, epochs, learning_rate = _SYSTEMS[request.recipe]
    rows, validation = run.rows.read("emojify", "emoji", EMOJIFY)
    checkpoint = on_vectors(
        f"One of five emoji, from {title}",
        network,
        run.vectors.build(rows, words=12_000, width=128),
        {"emoji": Head("single", EMOJIFY)},
    )
    task = Task("sentences", rows, batch_size=32)
    stage = run.stage(
        "emoji", [task], epochs, learning_rate=learning_rate, validate=validator(validation, {})
    )
    run.trainer.fit(checkpoint, stage)
    run.save(checkpoint, _ABOUT.format(title=title), _ON_CORPORA)
