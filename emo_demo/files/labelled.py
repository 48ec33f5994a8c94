"""Read a user's table of messages or turns with a label column."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import charset_normalizer

from emo_demo.errors import InputError

_TURN_COLUMNS = ("turn1", "turn2", "turn3")


@dataclass(frozen=True)
class LabelledRow:
    turns: tuple[str, ...]
    labels: tuple[str, ...]  # `a|b` in the file means that either is right


def read_labelled(path: Path) -> list[LabelledRow]:
    """Rows of a CSV or TSV file with `text` or `turn1` to `turn3`, and `label`."""
    try:
        decoded = charset_normalizer.from_path(
            path, cp_isolation=["utf_8", "utf_16", "cp1252"]
        ).best()
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}. Check the path.") from error
    text = str(decoded or "").removeprefix("\ufeff")
    for separator in "\t,;":
        # Tab-separated chat corpora are unquoted, and hold lone quotation marks.
        quoting: Literal[0, 3] = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, quoting=quoting)
        for row in rows:  # a title may stand above the header
            header = [name.strip().lower() for name in row]
            turns = [name for name in _TURN_COLUMNS if name in header] or ["text"]
            if "label" in header and turns[-1] in header:
                records = (dict(zip(header, cells, strict=False)) for cells in rows)
                return [
                    LabelledRow(
                        tuple(record.get(name, "") for name in turns),
                        tuple(label.strip() for label in record["label"].lower().split("|")),
                    )
                    for record in records
                    if record.get("label", "").strip()
                ]
    raise InputError(
        f"{path.name} has no header that names its columns. "
        "Name them text and label, or turn1, turn2, turn3 and label."
    )
