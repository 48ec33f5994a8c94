"""The default's first stage: every head, from many public corpora at once."""

from collections import Counter
from collections.abc import Mapping, Sequence

from emo_demo import metrics
from emo_demo.labels import EMOTIONS, TOXICITIES, VALENCES
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.text.featuriser import WordFeaturiser
from emo_demo.text.tokenizer import tokenize
from emo_demo.training import augment
from emo_demo.training.batches import TokenRow
from emo_demo.training.corpora.library import Library
from emo_demo.training.tasks import Task, tokenized
from emo_demo.training.trainer import Stage, Trainer
from emo_demo.training.validation import of_levels, of_top_labels, truth_and_chances
from emo_demo.training.vectors.tuned_table import EncoderEmbeddings, TunedTable, build_vocabulary

STEPS = 17_000
# Each corpus's share of the steps.
SHARES = {
    "goemotions": 14,
    "empathetic": 16,
    "edos": 1.5,
    "meld": 2.5,
    "dailydialog": 5,
    "e-c": 3,
    "ei-reg": 2,
    "v-reg": 0.8,
    "semeval2017": 9,
    "csr16": 8,
    "killiango": 6,
    "rockinbinbin": 3,
    "tweeteval": 4,
    "jigsaw": 22,
    "convabuse": 0.7,
    "hatemoji": 1.5,
    "surge": 0.3,
    "identity": 0.4,
}
# Corpora's own finer labels. They teach the encoder, and are dropped from the checkpoint.
HELPER_HEADS = ("feeling", "situation", "tweet_emotion", "intensity")

_WORDS = 46_000
_WIDTH = 256
_EMOJI_LABELS = 200
TOXICITY_CORPORA = ("jigsaw", "convabuse", "hatemoji", "surge", "identity")
_HEAD_WEIGHTS = {"emoji": 0.5, "tweet_emotion": 0.4, "feeling": 0.5, "situation": 0.5}


def read_tasks(library: Library) -> list[Task]:
    return [_task(name, tokenized(library.training(name), tokenize)) for name in SHARES]


def read_validation(library: Library) -> dict[str, list[TokenRow]]:
    names = ("goemotions", "v-oc", "jigsaw")
    return {name: tokenized(library.read(name, "validation"), tokenize) for name in names}


def train(
    trainer: Trainer,
    tasks: Sequence[Task],
    validation: Mapping[str, list[TokenRow]],
    source: EncoderEmbeddings,
    meanings: Mapping[str, str],
    steps: int,
) -> Checkpoint:
    vocabulary = build_vocabulary((row for task in tasks for row in task.rows), _WORDS)
    checkpoint = Checkpoint.untrained(
        "Emotion in context, valence, toxicity and emoji, from one BiLSTM with attention",
        WordFeaturiser(vocabulary),
        Part("attentive-bilstm", {"width": _WIDTH, "hidden": 192, "view": 192}),
        _heads(tasks),
    )
    checkpoint.network.table = TunedTable(source.of(vocabulary, meanings), _WIDTH)
    stage = Stage(
        "corpora",
        tasks,
        steps,
        learning_rate=2e-3,
        weight_decay=0.05,
        schedule="triangle",
        validate=lambda trained: validate(trained, validation),
        half_precision=True,
    )
    trainer.fit(checkpoint, stage)
    return checkpoint


def validate(checkpoint: Checkpoint, sets: Mapping[str, list[TokenRow]]) -> dict[str, float]:
    emotions = truth_and_chances(checkpoint, sets["goemotions"], "emotion")
    valences = truth_and_chances(checkpoint, sets["v-oc"], "valence")
    return {
        "GoEmotions macro F1": of_top_labels(metrics.f1("macro"))(*emotions),
        "V-oc Pearson": of_levels(metrics.pearson)(*valences),
        "Jigsaw AUC": metrics.mean_auc(*truth_and_chances(checkpoint, sets["jigsaw"], "toxicity")),
    }


def label_counts(tasks: Sequence[Task], head: str) -> Counter[str]:
    return sum((task.label_counts.get(head, Counter()) for task in tasks), Counter())


def _task(name: str, rows: list[TokenRow]) -> Task:
    if name in TOXICITY_CORPORA:
        varied = augment.in_turn(augment.both_ends(128), augment.disguised, augment.texting)
        return Task(
            name, rows, SHARES[name], 48, 128, head_weights={"toxicity": 1.5}, augment=varied
        )
    # A valence guessed from a situation or a sentiment is rough, and so is assumed harmlessness.
    rough = {"valence": 0.4, "toxicity": 0.3} if name in ("empathetic", "meld") else {}
    return Task(
        name,
        rows,
        SHARES[name],
        own_prior=("emotion", "emoji"),
        head_weights=_HEAD_WEIGHTS | rough,
        augment=augment.texting,
    )


def _heads(tasks: Sequence[Task]) -> dict[str, Head]:
    def labels(head: str) -> tuple[str, ...]:
        return tuple(sorted(label_counts(tasks, head)))

    symbols = (symbol for symbol, _ in label_counts(tasks, "emoji").most_common(_EMOJI_LABELS))
    return {
        "emotion": Head("single", EMOTIONS),
        "valence": Head("ordinal", VALENCES),
        "toxicity": Head("multi", TOXICITIES),
        "emoji": Head("single", tuple(symbols)),
        "feeling": Head("single", labels("feeling")),
        "situation": Head("single", labels("situation")),
        "tweet_emotion": Head("multi", labels("tweet_emotion")),
        "intensity": Head("multi", labels("intensity")),
    }
