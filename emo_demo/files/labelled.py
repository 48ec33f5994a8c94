"""Read a user's table of messages or turns with a label column."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices, choose_columns
from emo_demo.files.rows import TypedCell
from emo_demo.files.tables import read_table
from emo_demo.files.turns import with_turns

_GAPS = ("", "n/a", "#n/a", "nan")


@dataclass(frozen=True)
class LabelledRow:
    turns: tuple[str, ...]
    labels: tuple[str, ...]  # `a|b` in the file means that either is right


def read_labelled(path: Path, choices: ColumnChoices | None = None) -> list[LabelledRow]:
    """The rows that have a label. In a chat, those without one still serve as context."""
    table = read_table(path)
    columns = choose_columns(table.name, table.header, table.rows, choices)
    if columns.label is None:
        raise InputError(
            f"{table.name} has no column of labels with anything in it: "
            "call that column label, or choose it with --label."
        )
    return [
        LabelledRow(turns, labels)
        for row, turns in with_turns(table.rows, columns)
        if (labels := parse_labels(row.cells[columns.label]))
    ]


def parse_labels(cell: str) -> tuple[str, ...]:
    """`Joy`, ` joy` and `joy.` are one label."""
    if isinstance(cell, TypedCell) and isinstance(cell.value, list):
        cell = "|".join(map(str, cell.value))
    parts = unicodedata.normalize("NFKC", cell).lower().split("|")
    labels = (" ".join(part.split()).rstrip(".") for part in parts)
    return tuple(dict.fromkeys(label for label in labels if label not in _GAPS))
