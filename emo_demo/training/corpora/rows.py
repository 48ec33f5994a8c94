"""The file layouts and text repairs that several corpora share."""

import csv
import re
from pathlib import Path


def lines(path: Path) -> list[str]:
    # Not `splitlines`: tweets hold other characters that Python counts as line ends.
    return path.read_bytes().decode().replace("\r\n", "\n").removesuffix("\n").split("\n")


def tab_rows(path: Path) -> list[list[str]]:
    """Tab-separated and unquoted."""
    return [line.split("\t") for line in lines(path) if line.strip()]


def named_tab_rows(path: Path) -> list[dict[str, str]]:
    header, *rows = tab_rows(path)
    return [dict(zip(header, row, strict=True)) for row in rows]


def csv_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def unquoted(text: str) -> str:
    """Undo CSV quoting that was left in a tab-separated file."""
    return text[1:-1].replace('""', '"') if text.startswith('"') and text.endswith('"') else text


def as_typed(text: str) -> str:
    """Undo pre-tokenising (`No , it isn 't .`), which would give the corpus away."""
    text = re.sub(r" ?['’] ?(?=(?:t|s|m|re|ve|ll|d)\b)", "'", text)
    return re.sub(r" (?=[.,!?;:])", "", text).strip()
