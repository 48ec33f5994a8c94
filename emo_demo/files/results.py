"""The columns that scoring adds to a file."""

from collections.abc import Mapping, Sequence

from emo_demo.analysis import Analysis
from emo_demo.heads.kinds import Cell, Declaration
from emo_demo.labels import EMOTIONS

Value = Cell

PREFIX = "emo_"
_DECIMALS = 4
# Other heads' columns follow `model`, so that these keep their places in users' spreadsheets.
_BEFORE_MODEL = ("emotion", "valence", "toxicity", "emoji")


def result_names(heads: Mapping[str, Declaration]) -> list[str]:
    first, last = ["status"], ["model"]
    for name, head in heads.items():
        (first if name in _BEFORE_MODEL else last).extend(head.columns)
        first += ["emocontext"] * (name == "emotion" and set(head.labels) <= set(EMOTIONS))
    return first + last


def result_values(analysis: Analysis, names: Sequence[str]) -> list[Value]:
    found: dict[str, Value] = {"status": analysis.status, "model": analysis.model}
    for head, result in analysis.answers:
        found.update(zip(head.columns, head.cells(result), strict=True))
    if analysis.emocontext:
        found["emocontext"] = analysis.emocontext.label
    values = map(found.get, names)
    return [round(value, _DECIMALS) if isinstance(value, float) else value for value in values]


def joined_header(theirs: Sequence[str], ours: Sequence[str]) -> list[str]:
    """Their names stay as they are; ours give way."""
    header = list(theirs)
    taken = {name.strip().casefold() for name in theirs}
    for name in ours:
        while name.casefold() in taken:
            name = PREFIX + name
        taken.add(name.casefold())
        header.append(name)
    return header
