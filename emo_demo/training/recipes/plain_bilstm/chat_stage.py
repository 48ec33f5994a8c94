"""The default's second stage: our model-labelled chats, with a thinner share of the corpora."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import emoji
import numpy as np

from emo_demo.labels import EMOTIONS
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.prediction import predict
from emo_demo.text.featuriser import WordFeaturiser, plain_spelling
from emo_demo.text.tokenizer import tokenize
from emo_demo.training import augment
from emo_demo.training.batches import TokenRow
from emo_demo.training.corpora import written
from emo_demo.training.recipes.plain_bilstm import corpora_stage
from emo_demo.training.tasks import Augment, Task, tokenized
from emo_demo.training.trainer import Stage, Trainer
from emo_demo.training.vectors.tuned_table import EncoderEmbeddings, TunedTable

STEPS = 8_000
LEARNING_RATE = 2e-3
# Shares of the steps. A corpus that is not named keeps a third of its first stage's share.
SHARES = {
    "everyday": 36,
    "context": 13,
    "unrelated context": 4,
    "like context": 2,
    "prose": 5,
    "emoji": 7,
    "civility": 7,
    "people": 2.5,
    "buried": 2,
    "goemotions": 14,
    "jigsaw": 24,
    "semeval2017": 7,
    "meld": 2,
    "v-reg": 1.2,
    "hatemoji": 1.5,
}
# Most of our rows were written for their emotion, so their other labels count for less.
SIDE_WEIGHTS = {"emoji": 0.15, "valence": 0.2, "toxicity": 0.15}
_LEAST_EMOJI_USES = 6
_EMOJI_PRIOR = 0.6  # the power of its frequency that an emoji gets back
# Rude, or about a group of people: never learned, so suggested only when the text names them.
_NEVER_GUESSED = re.compile(
    "[🖕🍆🍑💦👅💩🤡🐷🐖🐽🐒🐵🦍🐀🐍🔫🔪💣👳🧕👲♿🦽🦯✝☪✡🕉☦☸🕎🕌🕍⛪🛕🕋📿⚧👭👬🏳🏴\U0001f1e6-\U0001f1ff]"
)


def train(
    trainer: Trainer,
    start: Checkpoint,
    corpora: Sequence[Task],
    validation: Mapping[str, list[TokenRow]],
    source: EncoderEmbeddings,
    meanings: Mapping[str, str],
    steps: int,
) -> Checkpoint:
    ours = tokenized(written.of_kinds(written.FIRST_KINDS, "train"), tokenize)
    checkpoint = _widened(start, ours, source, {**meanings, **written.slang()})
    held_back = tokenized(written.of_kinds(written.FIRST_KINDS, "validation"), tokenize)
    stage = Stage(
        "chat",
        [*own_tasks(), *map(_thinned, corpora)],
        steps,
        LEARNING_RATE,
        weight_decay=0.05,
        schedule="triangle",
        validate=lambda trained: (
            {"held-back accuracy": accuracy(trained, held_back)}
            | corpora_stage.validate(trained, validation)
        ),
        validations=4,
        keep="average",
        half_precision=True,
    )
    trainer.fit(checkpoint, stage)
    return checkpoint


def accuracy(checkpoint: Checkpoint, rows: Sequence[TokenRow]) -> float:
    tops = predict(checkpoint, [row.turns for row in rows])["emotion"].argmax(1)
    return float(
        np.mean(
            [EMOTIONS[top] in row.targets["emotion"] for top, row in zip(tops, rows, strict=True)]
        )
    )


def own_tasks() -> list[Task]:
    def rows(*kinds: str) -> list[TokenRow]:
        return tokenized(written.of_kinds(kinds, "train"), tokenize)

    def task(name: str, rows: Sequence[TokenRow], *augments: Augment, **weights: float) -> Task:
        varied = augment.in_turn(*augments, augment.texting)
        return Task(name, rows, SHARES[name], 64, 128, ("emoji",), SIDE_WEIGHTS | weights, varied)

    context, civility = rows("context", "contextplain"), rows("civility", "civilityplain")
    everyday = rows("chats", "everyday", "implied", "messages", "support", "texting", "tricky")
    # A very short message (`wow`) is not clear enough to win over any context.
    clear = [row for row in everyday if len(row.turns) == 1 and 4 <= len(row.turns[0]) <= 20]
    openings = [row.turns[:-1] for row in everyday + context if len(row.turns) > 1]
    harmless = [row for row in clear if not row.targets["toxicity"]["toxic"]]
    swapped = (augment.other_group, augment.disguised)
    return [
        task("everyday", everyday, augment.context_dropped),
        task("context", context, augment.context_dropped),
        task("unrelated context", clear, augment.unrelated_context(openings)),
        task("like context", context, augment.like_context(clear)),
        task("prose", rows("prose"), valence=1.0),
        task("emoji", rows("things", "facesa", "facesb"), emoji=1.0, emotion=0.5),
        task("civility", civility, *swapped, toxicity=1.5, emotion=0.3),
        # Without these, naming a group would suggest the anger of the hateful rows.
        task("people", rows("people"), augment.other_group, emoji=0.5, toxicity=1.0),
        task("buried", civility, *swapped, augment.padded(harmless), toxicity=1.0),
    ]


def _thinned(task: Task) -> Task:
    # GoEmotions now teaches its own prior. Without it, rare emotions are seen in every comment.
    own_prior = () if task.name == "goemotions" else task.own_prior
    return replace(task, share=SHARES.get(task.name, task.share / 3), own_prior=own_prior)


def _widened(
    start: Checkpoint,
    ours: Sequence[TokenRow],
    source: EncoderEmbeddings,
    meanings: Mapping[str, str],
) -> Checkpoint:
    """The same network, with rows for our new words and outputs for our emoji."""
    counts = Counter(plain_spelling(word) for row in ours for word in row.turns[-1])
    new_words = sorted({word for word, count in counts.items() if count > 1} | set(written.slang()))
    vocabulary = list(dict.fromkeys([*start.featuriser.vocabulary, *new_words]))
    config, known = start.config, start.config.heads["emoji"].labels
    heads = {**config.heads, "emoji": _emoji_head(ours, known)}
    widened = Checkpoint.untrained(
        config.summary, WordFeaturiser(vocabulary), config.network, heads
    )
    widened.network.table = TunedTable(
        source.of(vocabulary, meanings), config.network.options["width"]
    )
    weights, fresh = start.network.state_dict(), widened.network.state_dict()
    for name in ("heads.emoji.weight", "heads.emoji.bias"):
        for row, label in enumerate(heads["emoji"].labels):
            if label in known:
                fresh[name][row] = weights[name][known.index(label)]
    widened.network.load_state_dict(
        weights | {name: fresh[name] for name in fresh if "heads.emoji" in name}
    )
    return widened


def _emoji_head(ours: Sequence[TokenRow], from_tweets: Sequence[str]) -> Head:
    uses: Counter[str] = Counter()
    by_emotion: dict[str, Counter[str]] = {emotion: Counter() for emotion in EMOTIONS}
    for row in ours:
        uses.update(list(row.targets["emoji"]))
        by_emotion[next(iter(row.targets["emotion"]))].update(row.targets["emoji"])
    ours_too = (symbol for symbol, count in uses.most_common() if count >= _LEAST_EMOJI_USES)
    symbols = dict.fromkeys([*ours_too, *from_tweets])
    labels = tuple(s for s in symbols if emoji.is_emoji(s) and not _NEVER_GUESSED.search(s))
    return Head(
        "single",
        labels,
        shift=tuple(round(_EMOJI_PRIOR * float(np.log(uses[label] + 0.5)), 2) for label in labels),
        keywords=written.emoji_phrases("keywords"),
        hints=written.emoji_phrases("hints"),
        by_emotion={
            emotion: {
                symbol: round(count / used.total(), 3) for symbol, count in used.most_common(10)
            }
            for emotion, used in by_emotion.items()
        },
    )
