"""`emosense`: happy, sad, angry or others, in the last of three turns (Smetanin, 2019)."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from emo_demo import metrics
from emo_demo.labels import EMOCONTEXT, TO_EMOCONTEXT
from emo_demo.models.config import Head
from emo_demo.models.prediction import Words
from emo_demo.text.featuriser import plain_spelling
from emo_demo.text.tokenizer import tokenize
from emo_demo.training.batches import TokenRow
from emo_demo.training.examples import Example
from emo_demo.training.recipes.published.run import Run
from emo_demo.training.recipes.published.vectors import on_vectors, table_of
from emo_demo.training.request import Request
from emo_demo.training.tasks import Task, tokenized
from emo_demo.training.validation import of_top_labels, validator
from emo_demo.training.vectors.recipe_table import WordVectors

# Each corpus's share of the steps. DailyDialog is by far the largest, and is mostly `others`.
_SHARES = {"dailydialog": 35, "meld": 15, "empathetic": 15, "edos": 5, "written": 30}
_VALIDATED_ON = ("meld", "dailydialog", "edos", "written")
_HEADS = {"emotion": Head("single", EMOCONTEXT)}
_SCORES = {"micro F1 without others": of_top_labels(metrics.f1("micro", labels=[0, 1, 2]))}
_CUES = {
    cue: label
    for label, cues in {
        "happy": "😊 😁 😄 😃 😀 ☺ 😍 🎉 <happy> <laugh>",
        "sad": "😢 😔 😞 💔 ☹ 🙁 😥 😪 😿 <sad> <brokenheart>",
        "angry": "😡 😠 😤 🤬 👿 😒 🙄 🖕 😑 <angry> <annoyed>",
    }.items()
    for cue in cues.split()
}
_TWEETS_PER_LABEL = 4_000

_ABOUT = """
EmoSense (Smetanin, SemEval-2019 Task 3) tells happy, sad, angry and others in the last of three
turns. One BiLSTM reads turns 1 and 3 and another reads turn 2, over frozen word vectors with noise.
"""
_ON_CORPORA = """
Its vectors were first tuned on tweets labelled from afar by their emoji and emoticons. It then
learned from conversation corpora mapped to the four labels, and not from EmoContext, whose terms
limit it to the task's participants. No comparison with the paper is claimed.
"""


def train(request: Request) -> None:
    run = Run(request, skippable=["distant"])
    if run.rows.from_file:
        rows, validation = run.rows.read("", "emotion", EMOCONTEXT)
        tasks, epochs = [Task("chats", rows, batch_size=32)], 5
    else:
        tasks, validation = _corpora(run)
        rows, epochs = [row for task in tasks for row in task.rows], 1
    distant = [] if "distant" in request.variant.skip else _labelled_from_afar(run.vectors.tweets)
    vectors = run.vectors.build(rows + distant, words=22_000, width=96)
    if distant:
        vectors = _tuned(run, vectors, distant)
    elif "distant" not in request.variant.skip:
        run.trainer.console.print(
            "The vectors are used untuned: no tweets with emotional cues were given."
        )
    checkpoint = on_vectors(
        "Happy, sad, angry or others in three turns, from two BiLSTMs", "emosense", vectors, _HEADS
    )
    stage = run.stage(
        "chats",
        tasks,
        epochs,
        learning_rate=3e-3,
        schedule="triangle",
        validate=validator(validation, _SCORES),
        validations=5,
        half_precision=True,
    )
    run.trainer.fit(checkpoint, stage)
    run.save(checkpoint, _ABOUT, _ON_CORPORA)


def _corpora(run: Run) -> tuple[list[Task], list[TokenRow]]:
    library = run.library
    library.require(_SHARES)
    tasks = [Task(name, _as_four(library.training(name)), _SHARES[name]) for name in _SHARES]
    validation = (_as_four(library.read(name, "validation")) for name in _VALIDATED_ON)
    return [task for task in tasks if task.rows], [row for rows in validation for row in rows]


def _as_four(examples: Sequence[Example]) -> list[TokenRow]:
    mapped = []
    for example in examples:
        shares: dict[str, float] = defaultdict(float)
        for emotion, share in example.targets.get("emotion", {}).items():
            shares[TO_EMOCONTEXT[emotion]] += share
        if shares:
            mapped.append(Example(example.turns, {"emotion": dict(shares)}))
    return tokenized(mapped, tokenize)


def _labelled_from_afar(tweets: Sequence[Words]) -> list[TokenRow]:
    """Cues that agree give a tweet's label, and are then hidden. With none it is `others`."""
    rows, taken = [], Counter[str]()
    for words in random.Random(0).sample(tweets, len(tweets)):
        plain = [plain_spelling(word) for word in words]
        label, *more = {_CUES[word] for word in plain if word in _CUES} or {"others"}
        rest = tuple(word for word in plain if word not in _CUES)
        if rest and not more and taken[label] < _TWEETS_PER_LABEL:
            taken[label] += 1
            rows.append(TokenRow((rest,), {"emotion": {label: 1.0}}))
    random.Random(0).shuffle(rows)  # the commonest labels were taken first
    return rows if len(taken) > 1 else []


def _tuned(run: Run, vectors: WordVectors, distant: list[TokenRow]) -> WordVectors:
    """The CNN first settles on frozen vectors, so that its early noise does not scramble them."""
    cnn = on_vectors("Distant tuning", "tuning-cnn", vectors, _HEADS)
    held = len(distant) // 20
    task = Task("tweets", distant[held:], batch_size=128)
    validate = validator(distant[:held], {})
    run.trainer.fit(cnn, run.stage("distant, frozen", [task], 1, validate=validate))
    table_of(cnn).requires_grad_(True)
    run.trainer.fit(cnn, run.stage("distant, unfrozen", [task], 5, validate=validate))
    return vectors._replace(table=table_of(cnn).detach())
