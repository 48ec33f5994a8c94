"""The project's own model-labelled chats and messages, in `training/written/`."""

from itertools import islice
from pathlib import Path
from typing import Literal

import emoji

from emo_demo.labels import TOXICITIES
from emo_demo.text.featuriser import plain_spelling
from emo_demo.text.spelling import word_counts
from emo_demo.text.tokenizer import tokenize
from emo_demo.training.corpora.rows import tab_rows
from emo_demo.training.examples import Example, Split, evenly

FOLDER = Path(__file__).parent.parent / "written"
_TOXICITY_LETTERS = dict(zip(TOXICITIES, "tsokig", strict=True))


def written(folder: Path, split: Split, kind: str = "*") -> list[Example]:
    """Batches whose number ends in 5 are held back. They serve for both validation and test."""
    return [
        _example(*row)
        for path in sorted(folder.glob(f"{kind}-[0-9][0-9].tsv"))
        if path.stem.endswith("5") == (split != "train")
        for row in tab_rows(path)[1:]
    ]


def kinds() -> list[str]:
    return sorted({path.stem[:-3] for path in FOLDER.glob("*-[0-9][0-9].tsv")})


def _example(emotions: str, valence: str, symbols: str, toxicity: str, text: str) -> Example:
    first, *others = emotions.split("|")
    best, *rest = (plain_spelling(found["emoji"]) for found in emoji.emoji_list(symbols))
    targets = {
        "emotion": evenly([first, first, *others]),
        "valence": {valence: 1.0},
        "emoji": evenly([best, best, *rest]),
        "toxicity": {kind: float(letter in toxicity) for kind, letter in _TOXICITY_LETTERS.items()},
    }
    return Example(tuple(text.split(" || ")), targets)


def emoji_phrases(strength: Literal["keywords", "hints"]) -> dict[str, str]:
    """For each emoji, the comma-separated phrases that call for it, spelled as tokens."""
    keywords: dict[str, str] = {}
    for symbol, listed in tab_rows(FOLDER / f"emoji_{strength}.tsv")[1:]:
        phrases = (" ".join(tokenize(phrase).words) for phrase in listed.split(","))
        keywords.setdefault(
            plain_spelling(symbol), ",".join(p for p in phrases if p and "<" not in p)
        )
    return keywords


def slang() -> dict[str, str]:
    """Each slang word's meaning in plain words. One that is also an everyday word keeps its own."""
    everyday = set(islice(word_counts(), 15_000))
    return {
        word: meaning
        for word, meaning in tab_rows(FOLDER / "slang.tsv")[1:]
        if word not in everyday
    }
