"""A labelled chat, as every corpus reader returns it."""

import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

Split = Literal["train", "validation", "test"]
# For a head that picks one label, each label's share of the truth. For a head that scores each
# label alone, that label's truth from 0 to 1; a label that is left out is unknown.
Target = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Example:
    turns: tuple[str, ...]  # the judged turn last
    targets: Mapping[str, Target]  # by head
    weight: float = 1.0  # in scores, where a test set over-samples a class

    def label(self, head: str) -> str:
        return max(self.targets[head], key=self.targets[head].__getitem__)


def evenly(labels: Iterable[str]) -> Target:
    """A target shared between labels, in which one named twice counts twice."""
    named = list(labels)
    return {label: named.count(label) / len(named) for label in named}


def fingerprint(text: str) -> str:
    """What is left of a text without its case, punctuation, mentions and links."""
    return re.sub(r"https?://\S+|@\w+|&\w+;|[\W_]", "", text.lower())


def split_of(key: str, validation: float = 0.05, test: float = 0.0) -> Split:
    """A stable split for a corpus that has none: equal keys always land together."""
    place = zlib.crc32(key.encode()) / 2**32
    return "validation" if place < validation else "test" if place < validation + test else "train"
