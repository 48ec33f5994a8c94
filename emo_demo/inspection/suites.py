"""Behaviour suites: plain tables that users write and keep. `docs/checks.md` has the format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

import emoji

from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices, choose_columns
from emo_demo.files.formulas import is_guarded
from emo_demo.files.headers import plain_name
from emo_demo.files.labelled import parse_labels
from emo_demo.files.rows import Table
from emo_demo.files.tables import read_table
from emo_demo.files.turns import with_turns
from emo_demo.labels import VALENCES

# Each is also the name of the column that asks for it.
Expectation = Literal["label", "toxic", "valence", "acceptable", "changed"]

DEFAULT_PASS_RATE = 0.8
TOXIC, NOT_TOXIC = "toxic", "not toxic"
VALENCE_SIGNS = {-1: "negative", 0: "neutral", 1: "positive"}

_BUILT_IN = Path(__file__).with_name("builtin")
_TOXIC_CELLS = dict.fromkeys(("1", "1.0", "yes", "true", TOXIC), TOXIC) | dict.fromkeys(
    ("0", "0.0", "no", "false", NOT_TOXIC), NOT_TOXIC
)


@dataclass(frozen=True, slots=True)
class Case:
    line: int
    capability: str
    turns: tuple[str, ...]
    expectation: Expectation
    answers: tuple[str, ...]  # any of them is right; for `changed`, the other wording


@dataclass(frozen=True)
class Suite:
    name: str
    cases: tuple[Case, ...]
    pass_rate: float = DEFAULT_PASS_RATE
    # The least that reading the earlier turns must add to the pass rate; it may be negative.
    least_context_gain: float | None = None
    notes: tuple[str, ...] = ()


@cache
def built_in_suites() -> tuple[Suite, ...]:
    def read(file: str, name: str, pass_rate: float, only: str | None = None) -> Suite:
        cases = read_suite(read_table(_BUILT_IN / f"{file}.tsv")).cases
        return Suite(name, tuple(c for c in cases if only in (None, c.capability)), pass_rate)

    return (
        replace(read("chats", "Chats", 0.80), least_context_gain=-0.02),
        read("context_pairs", "Context pairs", 0.62),
        read("messages", "Messages", 0.76),
        read("emoji", "Emoji for feelings", 0.85, only="feeling"),
        read("emoji", "Emoji for things", 0.80, only="thing"),
        read("toxicity", "Toxicity", 0.87),
        read("invariance", "Invariance", 0.90),
    )


def read_suite(table: Table, choices: ColumnChoices | None = None) -> Suite:
    """Each filled cell of a column of expectations is one case."""
    columns = choose_columns(table.name, table.header, table.rows, choices)
    named = {plain_name(name): place for place, name in reversed(list(enumerate(table.header)))}
    places = {} if columns.label is None else {"label": columns.label}
    # In our own results and corrections, `toxic` and `valence` are scores, not expectations.
    if not is_guarded(table.header):
        places |= {
            name: named[name] for name in _ALLOWED if named.get(name) not in (None, columns.label)
        }
    grouping = named.get("capability", named.get("kind"))
    cases: list[Case] = []
    idle = 0
    for row, turns in with_turns(table.rows, columns):
        capability = "" if grouping is None else " ".join(row.cells[grouping].split())
        count = len(cases)
        for expectation, read in _READERS.items():
            if expectation not in places or not (cell := row.cells[places[expectation]]).strip():
                continue
            if (answers := read(cell)) is None:
                raise InputError(
                    f"Line {row.line} of {table.name} has “{cell[:40]}” under {expectation}: "
                    f"write {_ALLOWED[expectation]}, or rename that column."
                )
            if answers:
                group = capability or _UNNAMED.get(expectation) or f"expects {answers[0]}"
                cases.append(Case(row.line, group, turns, expectation, answers))
        idle += len(cases) == count
    if not cases:
        raise InputError(
            f"{table.name} has nothing to check: add a column called label, toxic, valence, "
            "acceptable or changed, and fill it in."
        )
    notes = table.notes + [f"Rows that expect nothing were left out: {idle:,}."] * (idle > 0)
    rate = _pass_rate(table, named["passrate"]) if "passrate" in named else DEFAULT_PASS_RATE
    return Suite(table.name, tuple(cases), rate, notes=tuple(notes))


def parse_pass_rate(typed: str) -> float:
    number = typed.strip().replace(",", ".")
    try:
        rate = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        rate = -1.0
    if not 0 <= rate <= 1:
        raise InputError(f"“{typed[:40]}” is not a pass rate: write it as 0.9 or as 90%.")
    return rate


def _pass_rate(table: Table, place: int) -> float:
    cells = {row.cells[place].strip() for row in table.rows} - {""}
    rates = {round(parse_pass_rate(cell), 9) for cell in cells} or {DEFAULT_PASS_RATE}
    if len(rates) > 1:
        raise InputError(f"{table.name} has several pass rates: keep one, or split the table.")
    return rates.pop()


def _toxic(cell: str) -> tuple[str, ...] | None:
    answer = _TOXIC_CELLS.get(cell.strip().lower())
    return (answer,) if answer else None


def _valences(cell: str) -> tuple[str, ...] | None:
    typed = parse_labels(cell.replace("−", "-"))
    answers = tuple(answer.removeprefix("+").removesuffix(".0") for answer in typed)
    return answers if set(answers) <= {*VALENCES, *VALENCE_SIGNS.values()} else None


def _emoji(cell: str) -> tuple[str, ...] | None:
    return tuple(found["emoji"] for found in emoji.emoji_list(cell[:2_000])) or None


# Each gives a cell's answers, or None if it cannot be read.
_READERS: Mapping[Expectation, Callable[[str], tuple[str, ...] | None]] = {
    "label": parse_labels,
    "toxic": _toxic,
    "valence": _valences,
    "acceptable": _emoji,
    "changed": lambda cell: (cell,),
}
_ALLOWED = {
    "toxic": "1 or 0",
    "valence": "negative, neutral, positive or a level from -3 to 3",
    "acceptable": "one or more emoji",
    "changed": "another wording",
}
_UNNAMED = {"valence": "valence", "acceptable": "emoji", "changed": "invariance"}
