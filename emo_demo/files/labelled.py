"""Read a user's table of messages or turns with a label column."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices, Columns
from emo_demo.files.headers import FEELING_NAMES, LABEL_NAMES, plain_name
from emo_demo.files.proposals import chat_hints, choose_columns
from emo_demo.files.rows import Table, TypedCell
from emo_demo.files.tables import read_table
from emo_demo.files.turns import Context

_AFFIXES = re.compile(
    "^(?:expected|expect|true|gold|correct|right|is)|(?:expected|gold|label|flag)$"
)
_GAPS = ("", "-", "n/a", "#n/a", "nan")


@dataclass(frozen=True)
class LabelledRow:
    turns: tuple[str, ...]
    labels: tuple[str, ...]  # `a|b` in the file means that either is right
    line: int = field(default=0, compare=False)


def read_labelled(
    path: Path, choices: ColumnChoices | None = None
) -> tuple[list[LabelledRow], list[str]]:
    """The rows that have a label, and the reader's notes. In a chat, the others are context."""
    table = read_table(path)
    columns = labelled_columns(table, choices)
    if columns.label is None:
        raise InputError(
            f"{table.name} has no column of labels with anything in it: "
            "call that column label, or choose it with --label."
        )
    context = Context(table, columns)
    rows = [
        LabelledRow(turns, labels, row.line)
        for row, turns in context
        if (labels := parse_labels(row.cells[columns.label]))
    ]
    return rows, table.notes + context.notes + chat_hints(table, columns)


def labelled_columns(table: Table, choices: ColumnChoices | None = None) -> Columns:
    """As `choose_columns`, and the labels may also be under a near name."""
    columns = choose_columns(table.name, table.header, table.rows, choices)
    if columns.label is not None or (choices and choices.label is not None):
        return columns
    near = (
        place
        for place, name in enumerate(table.header)
        if place not in columns.turns
        and bare_name(name) != plain_name(name)
        and bare_name(name) in LABEL_NAMES | FEELING_NAMES
    )
    return replace(columns, label=next(near, None))


def bare_name(name: str) -> str:
    """`expected_label` is `label`, and `is_toxic` is `toxic`."""
    return _AFFIXES.sub("", plain_name(name), count=1) or plain_name(name)


def parse_labels(cell: str) -> tuple[str, ...]:
    """`Joy`, ` joy` and `joy.` are one label."""
    if isinstance(cell, TypedCell) and isinstance(cell.value, list):
        cell = "|".join(map(str, cell.value))
    parts = unicodedata.normalize("NFKC", cell).lower().replace("−", "-").split("|")
    labels = (" ".join(part.split()).rstrip(".") for part in parts)
    return tuple(dict.fromkeys(label for label in labels if label not in _GAPS))
