"""Divide a labelled file's rows before any training starts."""

import random
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from emo_demo.errors import InputError
from emo_demo.inspection.label_sets import LEAST_TEXTS
from emo_demo.models.trained_on import row_hash
from emo_demo.training.examples import Example, fingerprint

_HELD_OUT_EVERY = 5
_MOST_HELD_OUT = 2_000
_CALIBRATION_EVERY = 10
_LEAST_CALIBRATION, _MOST_CALIBRATION = 50, 1_000


@dataclass
class Splits:
    training: list[Example] = field(default_factory=list)
    calibration: list[Example] = field(default_factory=list)  # empty for a small file
    held_out: list[Example] = field(default_factory=list)


def labelled_texts(file: str, examples: Sequence[Example]) -> set[tuple[str, str]]:
    pairs = {(label, _text_key(e)) for e in examples for label in e.targets["emotion"]}
    if (distinct := len({text for _, text in pairs})) < LEAST_TEXTS:
        raise InputError(
            f"{file} has too few labelled English messages ({distinct} different): "
            f"label at least {LEAST_TEXTS}."
        )
    return pairs


def divide(file: str, examples: Sequence[Example], seen: Set[str], seed: int) -> Splits:
    """Copies of a text stay together, and each label is shared out evenly.

    What the base was fine-tuned on (`seen`) is no fair test, so it is never held out.
    """
    copies: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        copies[_text_key(example)].append(example)
    splits, fresh = Splits(), []
    for _, group in sorted(copies.items()):
        if any(row_hash(example.turns) in seen for example in group):
            splits.training += group
        else:
            fresh.append(group)
    if len(fresh) < LEAST_TEXTS:
        raise InputError(
            f"{file} has fewer than {LEAST_TEXTS} messages that are new to the checkpoint it "
            "starts from: add some, or start from another with --model."
        )
    random.Random(seed).shuffle(fresh)
    fresh.sort(key=lambda group: group[0].label("emotion"))
    splits.held_out = _take(fresh, _HELD_OUT_EVERY, _MOST_HELD_OUT)
    if len(fresh) >= _CALIBRATION_EVERY * _LEAST_CALIBRATION:
        splits.calibration = _take(fresh, _CALIBRATION_EVERY, _MOST_CALIBRATION)
    splits.training += [example for group in fresh for example in group]
    return splits


def _take(groups: list[list[Example]], every: int, most: int) -> list[Example]:
    """Remove every so-manyth group, and return their rows."""
    step = max(every, len(groups) // most)
    taken = groups[step // 2 :: step]
    del groups[step // 2 :: step]
    return [example for group in taken for example in group]


def _text_key(example: Example) -> str:
    return fingerprint(example.turns[-1]) or row_hash(example.turns)
