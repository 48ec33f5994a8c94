"""Whether a reading matches a label. Every count of right answers on users' rows comes from here.

Each row is judged alone, by the head that its label speaks of. A message with no reading is
wrong, and a label that no head knows leaves its row out. `docs/checks.md` has the rules in full.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from emo_demo.analysis import Analysis
from emo_demo.formatting import counted, shortened
from emo_demo.heads.declared import EMOTION, VALENCE
from emo_demo.heads.kinds import Declaration
from emo_demo.labels import (
    EMOCONTEXT,
    EMOTIONS,
    SENTIMENTS,
    TO_EMOCONTEXT,
    are_our_emotions,
    are_sentiments,
)
from emo_demo.text.featuriser import plain_spelling

Labels = tuple[str, ...]  # any of them is right; none means that the row has no label
Heads = Mapping[str, Declaration]

NO_READING = "no reading"
NOT_ENGLISH = "not_english"  # a label that expects that status
TAKES_SIDES = "One model has no neutral, so even a slight valence counts by its sign."
TOP_EMOJI = 3
_MOST_CELLS_NAMED = 5


class Reading(NamedTuple):
    """As much of an analysis as matching needs: small enough to keep for every row of a file."""

    status: str
    verdicts: tuple[tuple[str, str], ...]  # with their heads' names
    leaning: str = ""  # for a valence of level 0, the next level on its score's side

    @classmethod
    def of(cls, analysis: Analysis) -> "Reading":
        verdicts = tuple((head.name, head.verdict(result)) for head, result in analysis.answers)
        if analysis.valence and analysis.valence.label == 0:
            return cls(analysis.status, verdicts, "-1" if analysis.valence.score < 0 else "1")
        return cls(analysis.status, verdicts)


class Mark(NamedTuple):
    """A row's cell in a confusion matrix."""

    expected: str
    said: str
    head: str

    @property
    def is_right(self) -> bool:
        return self.expected == self.said


class Yardstick:
    """Marks one checkpoint's readings against one column of labels.

    `rivals` are the checkpoints that it is compared with, so that all are marked alike. `head`
    is for a column that names one; in any other, numbers and yes or no go to the foremost head.
    """

    def __init__(
        self,
        heads: Heads,
        column: Iterable[Labels] = (),
        rivals: Sequence[Heads] = (),
        head: str | None = None,
    ) -> None:
        used = Counter(label for labels in column for label in labels)
        self._heads = {name: own for name, own in heads.items() if head in (None, name)}
        shared = [name for name in self._heads if all(name in rival for rival in rivals)]
        everyone = (heads, *rivals)
        # A positive/negative model answers what ours says by the sign of its valence.
        self.by_sign = any(sign_head(own) == "emotion" for own in everyone)
        self.by_sign &= all(map(sign_head, everyone)) and sign_head(heads) in self._heads
        if self.by_sign:
            shared = [sign_head(heads)]
        # Beside a model that cannot say neutral, a valence must take a side too.
        self.takes_sides = self.by_sign and any(
            sign_head(own) == "emotion" and "neutral" not in own["emotion"].labels
            for own in everyone
        )
        self.is_shared = bool(shared)
        self.head = next(iter(shared or self._heads), None)
        named = set(filter(EMOTION.accepts, used))
        del used["neutral"]
        self._signs = sum(rows for label, rows in used.items() if VALENCE.accepts(label))
        self._emotions = sum(rows for label, rows in used.items() if EMOTION.accepts(label))
        sets = [set(own["emotion"].labels) for own in everyone if "emotion" in own]
        is_ours = "emotion" in self._heads and are_our_emotions(heads["emotion"].labels)
        self.folds_labels = is_ours and any(labels <= set(EMOCONTEXT) for labels in sets)
        # For a column in the four labels this changes only the wording, and no row's outcome.
        self.in_four = self.folds_labels or (is_ours and bool(named) and named <= set(EMOCONTEXT))
        if self.folds_labels:
            self._heads["emotion"] = replace(heads["emotion"], labels=EMOTIONS)
        self.mark = cache(self._mark)

    def verdict(self, reading: Reading, head: str | None = None) -> str:
        """In the terms of this comparison. Empty if there is no reading."""
        name = head or self.head or ""
        said = dict(reading.verdicts).get(name, "")
        if self.takes_sides and name == "valence":
            said = reading.leaning or said
        return VALENCE.group_of(said) if self.by_sign and not head else self._folded(name, said)

    @property
    def verdicts(self) -> Labels:
        """All that `verdict` can give."""
        if self.by_sign and self.head == "valence":
            return SENTIMENTS
        if self.head == "emotion" and self.in_four:
            return EMOCONTEXT
        return self._heads[self.head].verdicts if self.head else ()

    def expected(self, labels: Labels) -> str | None:
        """What a row counts as when it is wrong. None if it cannot be judged."""
        mark = self.mark(labels, Reading("empty", ()))
        return mark.expected if mark else None

    def _mark(self, labels: Labels, reading: Reading) -> Mark | None:
        marks = [mark for label in labels if (mark := self._mark_one(label, reading))]
        return max(marks, key=lambda mark: mark.is_right, default=None)

    def _mark_one(self, label: str, reading: Reading) -> Mark | None:
        if label == NOT_ENGLISH and self.head:
            said = label if reading.status == label else self.verdict(reading)
            return Mark(label, said or NO_READING, self.head)
        head = next((head for head in self._heads.values() if self._speaks_of(label, head)), None)
        if head is None:
            return None
        accepted = [self._folded(head.name, verdict) for verdict in head.accepts(label)]
        if label not in ("positive", "negative"):  # a neutral row still wants a neutral answer
            reading = reading._replace(leaning="")
        said = self.verdict(reading, head.name) or NO_READING
        if label in head.groups and label not in head.verdicts:
            return Mark(label, label if said in accepted else head.group_of(said), head.name)
        return Mark(said if said in accepted else accepted[0], said, head.name)

    def _speaks_of(self, label: str, head: Declaration) -> bool:
        if label in head.codes and head.name != self.head:
            return False
        # The one word that is both an emotion and a valence takes its sense from its column.
        if label == "neutral" and (self._signs or self._emotions):
            is_about_valence = bool(head.accepts("positive") or head.accepts("negative"))
            if self._signs > self._emotions:
                return is_about_valence and bool(head.accepts(label))
            return label in head.verdicts
        return bool(head.accepts(label))

    def _folded(self, head: str, verdict: str) -> str:
        is_folded = self.in_four and head == "emotion"
        return TO_EMOCONTEXT.get(verdict, verdict) if is_folded else verdict

    def left_out(self, model: str, cells: Iterable[tuple[int, Labels]]) -> list[str]:
        """A sentence that names the cells which cannot be judged, each given with its line."""
        unknown = [
            (line, labels[0]) for line, labels in cells if labels and not self.expected(labels)
        ]
        known = [verdict for head in self._heads.values() for verdict in head.verdicts]
        return unknown_labels_note(model, unknown, known)


def sign_head(heads: Heads) -> str:
    """The head that says positive or negative, if there is one."""
    if "emotion" in heads and are_sentiments(heads["emotion"].labels):
        return "emotion"
    return "valence" if "valence" in heads else ""


def unknown_labels_note(
    model: str, cells: Sequence[tuple[int, str]], known: Sequence[str]
) -> list[str]:
    first_lines = {label: line for line, label in sorted(cells, reverse=True)}
    named = [
        f"“{shortened(label, 40)}” on line {first_lines[label]:,}"
        + "".join(f" (is it {near}?)" for near in get_close_matches(label, known, 1, 0.8))
        for label in sorted(first_lines, key=first_lines.__getitem__)[:_MOST_CELLS_NAMED]
    ]
    more = " and others" * (len(first_lines) > len(named))
    sentence = (
        f"Left out {counted(len(cells), 'row')} with a label that {model} does not have: "
        f"{', '.join(named)}{more}. Mend the label, or fine-tune on enough rows of it."
    )
    return [sentence] if cells else []


def suggests(analysis: Analysis, symbols: Iterable[str], top: int | None = TOP_EMOJI) -> bool:
    """Whether one of these emoji, in any skin tone, is among the first suggestions."""
    suggested = (plain_spelling(found.emoji) for found in (analysis.emoji or ())[:top])
    return not set(map(plain_spelling, symbols)).isdisjoint(suggested)


def gist(analysis: Analysis, yardstick: Yardstick) -> str:
    """What a change of wording must leave alone: the top emotion and the toxic flag.

    Without those heads it is the verdict, and of a valence only the sign.
    """
    reading, foremost = Reading.of(analysis), next(iter(analysis.heads.values()))
    kept = [yardstick.verdict(reading, name) for name in ("emotion", "toxicity")]
    return ", ".join(filter(None, kept)) or foremost.group_of(reading.verdicts[0][1])
