"""The project's own model-labelled chats and messages, in `training/written/`."""

from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Literal

import emoji

from emo_demo.labels import TOXICITIES
from emo_demo.text.featuriser import plain_spelling
from emo_demo.text.spelling import word_counts
from emo_demo.text.tokenizer import tokenize
from emo_demo.training.corpora.rows import named_tab_rows, tab_rows
from emo_demo.training.examples import Example, Split, Target, evenly

FOLDER = Path(__file__).parent.parent / "written"
# The kinds that have no feeling and no marks, which are all that the plain BiLSTM starts from.
FIRST_KINDS = (
    *("chats", "civility", "civilityplain", "context", "contextplain", "everyday", "facesa"),
    *("facesb", "implied", "messages", "people", "prose", "support", "texting", "things", "tricky"),
)
_TOXICITY_LETTERS = dict(zip(TOXICITIES, "tsokig", strict=True))
_MARKED = ("sarcasm", "distress")  # each by its first letter


def written(folder: Path, split: Split, kind: str = "*") -> list[Example]:
    """Batches whose number ends in 5 are held back. They serve for both validation and test."""
    return [
        _example(row)
        for path in sorted(folder.glob(f"{kind}-[0-9][0-9].tsv"))
        if path.stem.endswith("5") == (split != "train")
        for row in named_tab_rows(path)
    ]


def marked(folder: Path, split: Split) -> list[Example]:
    """The rows that also have a feeling, and marks for sarcasm and distress."""
    return [example for example in written(folder, split) if "distress" in example.targets]


def of_kinds(kinds: Iterable[str], split: Split) -> list[Example]:
    return [example for kind in kinds for example in written(FOLDER, split, kind)]


def _example(row: Mapping[str, str]) -> Example:
    targets = model_labels(row)
    targets["toxicity"] = {
        kind: float(letter in row["toxicity"]) for kind, letter in _TOXICITY_LETTERS.items()
    }
    if symbols := [plain_spelling(found["emoji"]) for found in emoji.emoji_list(row["emoji"])]:
        targets["emoji"] = evenly([symbols[0], *symbols])
    return Example(tuple(row["text"].split(" || ")), targets)


def model_labels(row: Mapping[str, str]) -> dict[str, Target]:
    """The targets of a model-labelled row, whether we wrote its text or people did."""
    emotions = row["emotion"].split("|")
    targets = {"emotion": evenly([emotions[0], *emotions]), "valence": {row["valence"]: 1.0}}
    if "feeling" in row:
        targets["feeling"] = {row["feeling"]: 1.0}
    if "marks" in row:
        targets |= {head: {head: float(head[0] in row["marks"])} for head in _MARKED}
    return targets


def emoji_phrases(strength: Literal["keywords", "hints"]) -> dict[str, str]:
    """For each emoji, the comma-separated phrases that call for it, spelled as tokens."""
    keywords: dict[str, str] = {}
    for symbol, listed in tab_rows(FOLDER / f"emoji_{strength}.tsv")[1:]:
        phrases = (" ".join(tokenize(phrase).words) for phrase in listed.split(","))
        keywords.setdefault(
            plain_spelling(symbol), ",".join(p for p in phrases if p and "<" not in p)
        )
    return keywords


def swappable_names() -> dict[str, list[tuple[str, ...]]]:
    """By kind, as tokens: names that must not change a reading when one stands for another."""
    return {
        kind: [tuple(tokenize(name).words) for name in listed.split(",")]
        for kind, listed in tab_rows(FOLDER / "swappable_names.tsv")[1:]
    }


def slang() -> dict[str, str]:
    """Each slang word's meaning in plain words. One that is also an everyday word keeps its own."""
    everyday = set(islice(word_counts(), 15_000))
    return {
        word: meaning
        for word, meaning in tab_rows(FOLDER / "slang.tsv")[1:]
        if word not in everyday
    }
