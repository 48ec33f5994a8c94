"""One verdict a row, from whichever head a checkpoint has, beside the labels that the rows have."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emo_demo.files.corrections import Correction
from emo_demo.files.turns import Turns
from emo_demo.inspection.comparison import Labels
from emo_demo.labels import EMOCONTEXT, EMOTIONS, TO_EMOCONTEXT, TOXIC_FROM, VALENCES
from emo_demo.ui.workbench.document import Document, Run

HEADS = ("emotion", "valence", "toxicity", "emoji")  # the first that a checkpoint has speaks for it
TOXIC, NOT_TOXIC = "toxic", "not toxic"
_SPELLINGS = {
    "toxicity": dict.fromkeys(("1", "true", "yes"), TOXIC)
    | dict.fromkeys(("0", "false", "no"), NOT_TOXIC),
    "valence": {f"+{level}": level for level in VALENCES},
}


class Verdicts:
    """Each array and list has one item for each row of the file."""

    def __init__(
        self,
        document: Document,
        run: Run,
        corrections: Mapping[Turns, Correction],
        head: str | None = None,
        in_four: bool = False,
    ) -> None:
        self.document, self.run, self.corrections = document, run, corrections
        self.head = head or next(name for name in HEADS if name in run.heads)
        self.scored: NDArray[np.bool_] = run.results["status"] == "ok"
        self.in_four = self.head == "emotion" and self._uses_four_classes(in_four)
        self.options, said, self.lead = self._judge()  # `lead` is small where it is not sure
        self.said: list[str] = np.where(self.scored, said, "").tolist()

    @cached_property
    def corrected(self) -> list[Labels]:
        found = {key: c.label for key, c in list(self.corrections.items()) if c.label}
        labels = {key: self._in_our_terms(label.split("|")) for key, label in found.items()}
        return [labels.get(key, ()) for key in self.document.keys]

    @cached_property
    def given(self) -> list[Labels]:
        translated = {labels: self._in_our_terms(labels) for labels in set(self.document.labels)}
        return [translated[labels] for labels in self.document.labels]

    @cached_property
    def labels(self) -> list[Labels]:
        """A correction wins over the file's label."""
        return [mine or theirs for mine, theirs in zip(self.corrected, self.given, strict=True)]

    @cached_property
    def checkable(self) -> list[int]:
        """The scored rows with a label that this checkpoint could have given."""
        known = set(self.options)
        pairs = enumerate(zip(self.labels, self.said, strict=True))
        return [row for row, (labels, said) in pairs if said and not known.isdisjoint(labels)]

    @cached_property
    def toxicity(self) -> NDArray[Any] | None:
        """The highest of the scores."""
        head = self.run.heads.get("toxicity")
        return np.max([self.run.results[kind] for kind in head.labels], axis=0) if head else None

    @cached_property
    def emotion_shares(self) -> dict[str, NDArray[Any]]:
        shares: dict[str, NDArray[Any]] = {}
        for label in self.run.heads["emotion"].labels:
            name = TO_EMOCONTEXT[label] if self.in_four else label
            shares[name] = shares.get(name, 0) + self.run.results[f"p_{label}"]
        return shares

    def _uses_four_classes(self, is_asked: bool) -> bool:
        own = set(self.run.heads["emotion"].labels)
        if not own <= set(EMOTIONS):
            return own <= set(EMOCONTEXT)
        given = Counter(labels[0] for labels in self.document.labels if labels)
        return is_asked or sum(given[n] for n in EMOCONTEXT) > sum(given[n] for n in EMOTIONS)

    def _judge(self) -> tuple[Sequence[str], NDArray[Any], NDArray[Any] | None]:
        results = self.run.results
        if self.head == "emotion":
            labels = list(self.emotion_shares)
            shares = np.nan_to_num(np.column_stack(list(self.emotion_shares.values())))
            ordered = np.sort(np.pad(shares, ((0, 0), (1, 0))))
            said = np.array(labels, dtype=object)[shares.argmax(1)]
            return labels, said, ordered[:, -1] - ordered[:, -2]
        if self.head == "valence":
            scores = np.nan_to_num(results["valence"])
            levels = np.rint(scores).astype(int)
            return (
                self.run.heads["valence"].labels,
                levels.astype(str),
                1 - 2 * abs(scores - levels),
            )
        if self.head == "toxicity" and self.toxicity is not None:
            said = np.where(self.toxicity >= TOXIC_FROM, TOXIC, NOT_TOXIC)
            return (NOT_TOXIC, TOXIC), said, 2 * abs(np.nan_to_num(self.toxicity) - TOXIC_FROM)
        best = [(found or "").partition(" ")[0].rstrip("\ufe0f") for found in results["emoji"]]
        known = [label.rstrip("\ufe0f") for label in self.run.heads["emoji"].labels]
        return list(dict.fromkeys(filter(None, known + best))), np.array(best, dtype=object), None

    def _in_our_terms(self, labels: Sequence[str]) -> Labels:
        terms = TO_EMOCONTEXT if self.in_four else _SPELLINGS.get(self.head, {})
        return tuple(dict.fromkeys(terms.get(label, label).rstrip("\ufe0f") for label in labels))
