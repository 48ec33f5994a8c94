"""Another model's answers, from a column of the file, to compare a checkpoint with."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from emo_demo.errors import InputError
from emo_demo.files.labelled import parse_labels
from emo_demo.formatting import shortened
from emo_demo.heads.declared import EMOTION
from emo_demo.heads.kinds import Declaration, Scale
from emo_demo.inspection.matching import Heads, Reading
from emo_demo.labels import EMOCONTEXT, SENTIMENTS, are_our_emotions, are_sentiments


@dataclass(frozen=True)
class Predictions:
    name: str
    head: Declaration  # what they are answers to
    readings: list[Reading]  # one for each cell; `empty` for a blank

    @classmethod
    def of(cls, name: str, cells: Sequence[str], ours: Heads) -> Self:
        """They answer the head that knows most of them. One that it does not know is wrong."""
        labels = {cell: next(iter(parse_labels(cell)), "") for cell in set(cells)}
        used = Counter(filter(None, map(labels.__getitem__, cells)))
        head = _head_for(name.lower(), used, ours)
        if not used or 2 * _known(head, used) < used.total():
            examples = ", ".join(f"“{shortened(label, 30)}”" for label, _ in used.most_common(3))
            raise InputError(
                f"The column “{shortened(name, 60)}” holds {examples or 'nothing'}, and no "
                "predictions that this checkpoint can be compared with. Write them as its labels, "
                "as positive or negative, or as 1 or 0 for a flag."
            )
        readings = {"": Reading("empty", ())}
        for label in used:
            verdict = next(iter(head.accepts(label)), label)
            readings[label] = Reading("ok", ((head.name, verdict),))
        return cls(name, head, [readings[labels[cell]] for cell in cells])

    @property
    def heads(self) -> Heads:
        return {self.head.name: self.head}

    @property
    def note(self) -> str:
        subject = "sentiment" if are_sentiments(self.head.labels) else self.head.name
        return f"The column “{shortened(self.name, 60)}” is read as predictions of {subject}."


def _head_for(column: str, used: Counter[str], ours: Heads) -> Declaration:
    is_in_four = "emotion" in ours and are_our_emotions(ours["emotion"].labels)
    if is_in_four and used.keys() <= set(EMOCONTEXT):
        return replace(EMOTION, labels=EMOCONTEXT)
    signs = SENTIMENTS if "neutral" in used else ("negative", "positive")
    heads = list(ours.values()) + [replace(EMOTION, labels=signs)] * ("valence" in ours)

    def fit(head: Declaration) -> tuple[int, bool, bool]:
        """1 and 0 suit a scale and every flag, so the column's name may have to tell."""
        is_named = bool(head.codes) and head.name[:5] in column
        return _known(head, used), is_named, not isinstance(head, Scale)

    return max(heads, key=fit)


def _known(head: Declaration, used: Counter[str]) -> int:
    return sum(rows for label, rows in used.most_common(200) if head.accepts(label))
