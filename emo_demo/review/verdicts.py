"""A file's verdicts beside its labels and corrections, and the rows that they pick out."""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emo_demo.files.corrections import Correction
from emo_demo.files.turns import Turns
from emo_demo.heads.kinds import Flags
from emo_demo.inspection.comparison import Comparison, Confusion
from emo_demo.inspection.matching import Labels, Mark, Reading, Yardstick
from emo_demo.metrics import Share
from emo_demo.review.document import Document
from emo_demo.review.run import Run

SAMPLE_ROWS = 200
FEWEST_FOR_A_FIGURE = 10
ALL_ROWS = "All rows"
HIGHEST = "Highest "  # and an emotion: the order by its score


class Verdicts:
    """Each array and list has one item for each row of the file."""

    def __init__(
        self,
        document: Document,
        run: Run,
        corrections: Mapping[Turns, Correction],
        rival: Run | None = None,
        skipped: Set[Turns] = frozenset(),
    ) -> None:
        self.document, self.run, self.corrections = document, run, corrections
        self.skipped = skipped
        found = {key: tuple(c.label.split("|")) for key, c in list(corrections.items()) if c.label}
        self.corrected: list[Labels] = [found.get(key, ()) for key in document.keys]
        # A correction wins over the file's label.
        self.labels = [a or b for a, b in zip(self.corrected, document.labels, strict=True)]
        rivals = [rival.heads] if rival else []
        # Two columns, each marked as it would be in a file of its own.
        self.yardstick = Yardstick(run.heads, document.labels, rivals)
        self._of_corrections = Yardstick(run.heads, self.corrected, rivals)
        self.readings: list[Reading] = run.by_row(lambda reading: reading).tolist()
        self.said: list[str] = run.by_row(self.yardstick.verdict).tolist()
        self.options = self.yardstick.verdicts
        self.scored: NDArray[np.bool_] = run.column("status") == "ok"
        self.trained_on = run.trained_on | (rival.trained_on if rival else False)

    @cached_property
    def marks(self) -> list[Mark | None]:
        """None for a row with no label that can be judged, or that fine-tuning has seen."""
        return [
            None
            if is_seen or not labels
            else (self._of_corrections if mine else self.yardstick).mark(labels, said)
            for labels, mine, said, is_seen in zip(
                self.labels,
                self.corrected,
                self.readings,
                self.trained_on.tolist(),
                strict=True,
            )
        ]

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion.of(self.marks)

    def left_out(self) -> list[str]:
        """A sentence that names the labels which cannot be judged."""
        rows = zip(self.document.table.rows, self.labels, self.marks, self.trained_on, strict=True)
        cells = ((row.line, labels) for row, labels, mark, is_seen in rows if not (mark or is_seen))
        return self.yardstick.left_out(self.run.name, cells)

    def is_in_cell(self, row: int, label: str, said: str) -> bool:
        """The file's label counts too, so that a row stays in view once it is corrected."""
        given = self.yardstick.mark(self.document.labels[row], self.readings[row])
        cells = (mark[:2] for mark in (self.marks[row], given) if mark)
        return not self.trained_on[row] and (label, said) in cells

    def filters(self) -> dict[str, Any]:
        """By name, whether each row is among them."""
        filters: dict[str, Any] = {ALL_ROWS: np.ones(len(self.said))}
        if any(self.marks):
            filters["Wrong against the labels"] = [bool(m and not m.is_right) for m in self.marks]
        if "sure" in self.run.names:
            filters["Not sure"] = self.scored & ~self.run.column("sure").astype(bool)
        for head in self.run.heads.values():
            if isinstance(head, Flags):
                filters[f"Flagged as {head.adjective}"] = self.run.flagged(head)
        filters["Not scored"] = ~self.scored
        filters["Reviewed"] = [key in self.corrections for key in self.document.keys]
        said = np.array(self.said, dtype=object)
        return filters | {f"Read as {name}": said == name for name in sorted(set(said) - {""})}

    def orders(self) -> dict[str, NDArray[Any]]:
        """By name, the number to sort each row by."""
        orders = {"File order": np.arange(len(self.said)), "Least sure": self.run.lead}
        for head, strength in self.run.strengths():
            if isinstance(head, Flags):
                orders[f"Most {head.adjective}"] = -strength
            else:
                low, high = head.ends or (f"{head.name}: low", f"{head.name}: high")
                orders |= {f"Most {low}": strength, f"Most {high}": -strength}
        labels = self.run.heads["emotion"].labels if "emotion" in self.run.heads else ()
        return orders | {HIGHEST + label: -self.run.column(f"p_{label}") for label in labels}

    def least_sure(self) -> list[int]:
        order = np.argsort(self.run.lead, kind="stable")
        return [int(row) for row in order[self.scored[order]]]

    def random_sample(self) -> list[int]:
        """The same for the same file, so that a resumed review goes on with it."""
        shuffled = np.random.default_rng(0).permutation(len(self.said))
        is_fair = self.scored & ~self.trained_on
        return [int(row) for row in shuffled[is_fair[shuffled]][:SAMPLE_ROWS]]

    def fair_accuracy(self) -> Share | None:
        """Stops at the first row not yet seen: those labelled beyond it were picked by hand."""
        marks = []
        for row in [] if self.run.is_partial else self.random_sample():
            if self.corrected[row]:
                marks.append(self.marks[row])
            elif self.document.keys[row] not in self.skipped:
                break
        share = Confusion.of(marks).accuracy
        return share if share.rows >= FEWEST_FOR_A_FIGURE else None


class Pair:
    """Two checkpoints on one file, by one yardstick."""

    def __init__(
        self, document: Document, runs: Sequence[Run], corrections: Mapping[Turns, Correction]
    ) -> None:
        self.first = Verdicts(document, runs[0], corrections, runs[1])
        self.second = Verdicts(document, runs[1], corrections, runs[0])
        scored = self.first.scored & self.second.scored
        self.compared = np.flatnonzero(scored & ~self.first.trained_on).tolist()
        self.left_out = int((scored & self.first.trained_on).sum())
        self.changed = [r for r in self.compared if self.first.said[r] != self.second.said[r]]
        self.comparison = Comparison.of(zip(self.first.marks, self.second.marks, strict=True))
