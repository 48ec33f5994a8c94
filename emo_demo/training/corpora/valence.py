"""Corpora labelled from negative to positive, mapped to our seven levels."""

import math
import re
from pathlib import Path

import numpy as np

from emo_demo.training.corpora.rows import tab_rows, unquoted
from emo_demo.training.examples import Example, Split, Target, split_of

_POLARITIES: dict[str, Target] = {
    "negative": {"-3": 0.1, "-2": 0.4, "-1": 0.5},
    "neutral": {"0": 1.0},
    "positive": {"1": 0.5, "2": 0.4, "3": 0.1},
}
# The V-reg scores at which V-oc's classes meet, and those places on our scale.
_LEVELS = (
    (0.1, 0.23, 0.38, 0.43, 0.61, 0.705, 0.775, 0.9),
    (-3, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3),
)
_FILE_OF_SPLIT = {"train": "train", "validation": "dev", "test": "test-gold"}


def between_levels(score: float) -> Target:
    """A score from -3 to 3, shared between the two levels around it."""
    score = min(max(score, -3.0), 3.0)
    below = min(math.floor(score), 2)
    return {str(below): below + 1 - score, str(below + 1): score - below}


def semeval2017(folder: Path, split: Split) -> list[Example]:
    paths = sorted(folder.glob("gold/*.txt" if split == "test" else "downloaded/*.tsv"))
    tweets = {row[0]: row for path in paths for row in tab_rows(path)}
    return [
        Example(
            (re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), unquoted(text)),),
            {"valence": _POLARITIES[label], "polarity": {label: 1.0}},
        )
        for tweet, label, text, *_ in tweets.values()
        if split == "test" or split_of(tweet) == split
    ]


def _valence_rows(folder: Path, task: str, split: Split) -> list[tuple[str, str]]:
    (path,) = folder.rglob(f"*Valence-{task}-En-{_FILE_OF_SPLIT[split]}.txt")
    return [
        (text.replace("\\n", " "), answer)
        for tweet, text, _, answer in tab_rows(path)[1:]
        if "mystery" not in tweet
    ]


def valence_classes(folder: Path, split: Split) -> list[Example]:
    """SemEval-2018 V-oc."""
    return [
        Example((text,), {"valence": {answer.split(":")[0]: 1.0}})
        for text, answer in _valence_rows(folder, "oc", split)
    ]


def valence_scores(folder: Path, split: Split) -> list[Example]:
    """SemEval-2018 V-reg: the same tweets as V-oc, from 0 to 1, stretched to V-oc's levels."""
    return [
        Example((text,), {"valence": between_levels(float(np.interp(float(answer), *_LEVELS)))})
        for text, answer in _valence_rows(folder, "reg", split)
    ]
