"""Keep a CSV's cells from running as formulas in a spreadsheet, in a way that can be undone."""

import re
from collections.abc import Sequence

from emo_demo.files import headers

_SIGN = r"[=+\-@＝＋－＠]"
# Apostrophes that were typed before such a start get one more, so that undoing is exact.
_RISKY = re.compile(rf"'*(?:[\t\r]|\s*{_SIGN})")
_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?")
# A spreadsheet that expects semicolons or tabs starts a new cell at each, and at a line break,
# whatever our quoting. A wink, `;-)`, is no formula.
_AFTER_BREAK, _BEFORE_SIGN = r"(?<=[;\t\r\n])", rf"""(?='*[ "]*(?!-\)){_SIGN})"""
_INNER_START = re.compile(_AFTER_BREAK + _BEFORE_SIGN)
_INNER_GUARD = re.compile(f"{_AFTER_BREAK}'{_BEFORE_SIGN}")


def guard(cell: str) -> str:
    is_risky = _RISKY.match(cell) and not _NUMBER.fullmatch(cell)
    return _INNER_START.sub("'", f"'{cell}" if is_risky else cell)


def unguard(cell: str) -> str:
    if "'" not in cell:
        return cell
    cell = _INNER_GUARD.sub("", cell)
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell) else cell


def is_guarded(header: Sequence[str]) -> bool:
    """Whether this is a results or corrections file. In any other, an apostrophe was typed."""
    return headers.names_corrections(header) or bool(headers.result_places(header))
