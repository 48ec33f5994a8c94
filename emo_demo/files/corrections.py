"""The corrections file: a format that users keep. `docs/files.md` describes it."""

from collections.abc import Mapping
from dataclasses import dataclass

from emo_demo.files.headers import TURN_NAMES, plain_name
from emo_demo.files.labelled import parse_labels
from emo_demo.files.rows import Table
from emo_demo.files.turns import Turns, without_leading_blanks
from emo_demo.files.writing import to_bytes

HEADER = (*TURN_NAMES, "label", "note", "predicted", "model")
FILE_NAME = "corrections.csv"


@dataclass(frozen=True)
class Correction:
    label: str  # `a|b` means that either is right; empty if there is only a note
    note: str = ""
    predicted: str = ""  # what `model` had said
    model: str = ""


def correction_key(turns: Turns) -> Turns:
    """A correction belongs to a text in its context, wherever that stands in whichever file."""
    return without_leading_blanks(tuple(turn.replace("\r\n", "\n").strip() for turn in turns))


def corrections_csv(corrections: Mapping[Turns, Correction]) -> bytes:
    padding = ("",) * len(TURN_NAMES)
    rows = (
        (*(padding + turns)[-len(padding) :], found.label, found.note, found.predicted, found.model)
        for turns, found in corrections.items()
    )
    return to_bytes(".csv", HEADER, rows)


def is_corrections(table: Table) -> bool:
    """Columns may have been moved or added in a spreadsheet."""
    return set(HEADER) <= set(map(plain_name, table.header))


def read_corrections(table: Table) -> dict[Turns, Correction]:
    names = list(map(plain_name, table.header))
    places = [names.index(name) for name in HEADER]
    corrections = {}
    for row in table.rows:
        *turns, label, note, predicted, model = (row.cells[place] for place in places)
        labels = parse_labels(label)
        if (labels or note) and turns[-1].strip():
            key = correction_key(tuple(turns))
            corrections[key] = Correction("|".join(labels), note, predicted, model)
    return corrections
