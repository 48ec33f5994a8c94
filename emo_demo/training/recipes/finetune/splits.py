"""Decide a labelled file's label set, and divide its rows before any training starts."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace

from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.files.labelled import LabelledRow
from emo_demo.inspection.matching import unknown_labels_note
from emo_demo.labels import EMOCONTEXT, EMOTIONS
from emo_demo.models.trained_on import row_hash
from emo_demo.training.examples import Example, fingerprint

LEAST_TEXTS = 5  # in a file, and for each label that the base does not know
MOST_LABELS = 200
_HELD_OUT_EVERY = 5
_MOST_HELD_OUT = 2_000
_CALIBRATION_EVERY = 10
_LEAST_CALIBRATION, _MOST_CALIBRATION = 50, 1_000


@dataclass
class Splits:
    training: list[Example] = field(default_factory=list)
    calibration: list[Example] = field(default_factory=list)  # empty for a small file
    held_out: list[Example] = field(default_factory=list)


def in_terms_of(base: Analyzer, rows: Sequence[LabelledRow]) -> tuple[list[LabelledRow], list[str]]:
    """A file about the base's own emotions, with its spellings mended and its typos left out.

    Any other file brings a label set of its own, and stays as it is.
    """
    head = base.declarations["emotion"]
    used = Counter(label for row in rows for label in row.labels)
    stray = {label: count for label, count in used.items() if not head.accepts(label)}
    if max(stray.values(), default=0) >= LEAST_TEXTS or 2 * sum(stray.values()) >= used.total():
        return list(rows), []
    is_four = used.keys() - stray.keys() <= set(EMOCONTEXT)

    def spelled(label: str) -> tuple[str, ...]:
        if is_four:
            return () if label in stray else (label,)
        meant = head.accepts(label)
        # `angry` allows disgust, but mostly means anger; a label named twice counts twice.
        return meant if label in head.groups else meant[:1] * 8 + meant

    mended = [replace(row, labels=sum(map(spelled, row.labels), ())) for row in rows]
    cells = [(row.line, row.labels[0]) for row in rows if stray.keys() >= set(row.labels)]
    return [row for row in mended if row.labels], unknown_labels_note(base.name, cells, head.labels)


def label_set(file: str, examples: Sequence[Example], known: Sequence[str]) -> tuple[str, ...]:
    """A file with only some labels of a familiar set keeps the whole set."""
    pairs = {(label, _text_key(e)) for e in examples for label in e.targets["emotion"]}
    texts = Counter(label for label, _ in pairs)
    if (distinct := len({text for _, text in pairs})) < LEAST_TEXTS:
        raise InputError(
            f"{file} has too few labelled English messages ({distinct} different): "
            f"label at least {LEAST_TEXTS}."
        )
    if set(texts) <= set(known):
        return tuple(known)
    if set(known) == set(EMOTIONS) and set(texts) <= set(EMOCONTEXT):
        return EMOCONTEXT
    if len(texts) > MOST_LABELS:
        raise InputError(
            f"{file} has {len(texts):,} different labels, and the limit is {MOST_LABELS}: "
            "merge some, or choose the right column with --label."
        )
    if rare := [label for label in texts if texts[label] < LEAST_TEXTS and label not in known]:
        named = ", ".join(f"“{label[:40]}” ({texts[label]})" for label in rare[:10])
        raise InputError(
            f"{file} has too few rows labelled {named}{' and others' * (len(rare) > 10)}: give "
            f"each new label at least {LEAST_TEXTS} different messages, or mend or remove its rows."
        )
    if len(texts) < 2:
        raise InputError(f"Every row of {file} has the same label: add rows with another.")
    return tuple(sorted(texts))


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
