"""Which labels fine-tuning learns from a file, and which it refuses."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import replace

from emo_demo.errors import InputError
from emo_demo.files.labelled import LabelledRow
from emo_demo.heads.kinds import Declaration
from emo_demo.inspection.matching import unknown_labels_note
from emo_demo.labels import EMOCONTEXT, EMOTIONS

LEAST_TEXTS = 5  # in a file, and for each label that the base does not know
MOST_LABELS = 200


def in_terms_of(
    head: Declaration, base: str, rows: Sequence[LabelledRow]
) -> tuple[list[LabelledRow], list[str]]:
    """A file about the base's own emotions, with its spellings mended and its typos left out.

    Any other file brings a label set of its own, and stays as it is.
    """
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
    return [row for row in mended if row.labels], unknown_labels_note(base, cells, head.labels)


def label_set(file: str, pairs: Set[tuple[str, str]], known: Sequence[str]) -> tuple[str, ...]:
    """`pairs` are of a label and a text. Some labels of a familiar set keep the whole set."""
    texts = Counter(label for label, _ in pairs)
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
