"""Keep a CSV's cells from running as formulas in a spreadsheet, in a way that can be undone."""

import re
from collections.abc import Sequence

# Apostrophes that were typed before such a start get one more, so that undoing is exact.
_RISKY = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?")


def guard(cell: str) -> str:
    return f"'{cell}" if _RISKY.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell) else cell


def is_guarded(header: Sequence[str]) -> bool:
    """Whether this is a results or corrections file. In any other, an apostrophe was typed."""
    names = {re.sub("^(emo_)+", "", name) for name in header}
    return "model" in names and not names.isdisjoint(("status", "predicted"))
