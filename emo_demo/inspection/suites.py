"""Behaviour suites: plain tables that users write and keep. `docs/checks.md` has the format."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path

import emoji

from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices, Columns
from emo_demo.files.formulas import is_guarded
from emo_demo.files.headers import distinct_names, plain_name, result_places
from emo_demo.files.labelled import bare_name, labelled_columns, parse_labels
from emo_demo.files.proposals import chat_hints
from emo_demo.files.rows import Row, Table
from emo_demo.files.tables import read_table
from emo_demo.files.turns import Context
from emo_demo.formatting import shortened
from emo_demo.heads.declared import HEADS
from emo_demo.heads.kinds import Declaration

DEFAULT_PASS_RATE = 0.8
LABEL, ACCEPTABLE, CHANGED = "label", "acceptable", "changed"

_BUILT_IN = Path(__file__).with_name("builtin")


@dataclass(frozen=True, slots=True)
class Case:
    line: int
    capability: str
    turns: tuple[str, ...]
    expectation: str  # the name of the column that asks for it
    answers: tuple[str, ...]  # any of them is right; for `changed`, the other wording


@dataclass(frozen=True)
class Suite:
    name: str
    cases: tuple[Case, ...]
    pass_rate: float = DEFAULT_PASS_RATE
    # The least that reading the earlier turns must add to the pass rate; it may be negative.
    least_context_gain: float | None = None
    notes: tuple[str, ...] = ()
    ignored_columns: tuple[str, ...] = ()
    # Another model's answers: the name of their column, and a cell for each case.
    predictor: str = ""
    predicted: tuple[str, ...] = ()


@cache
def built_in_suites() -> tuple[Suite, ...]:
    def read(file: str, name: str, pass_rate: float, only: str | None = None) -> Suite:
        cases = read_suite(read_table(_BUILT_IN / f"{file}.tsv")).cases
        return Suite(name, tuple(c for c in cases if only in (None, c.capability)), pass_rate)

    def audience(name: str, pass_rate: float, labels: bool) -> Suite:
        """Most flags are easy to pass, and counted together they would flatter the emotions."""
        suite = read("audience", name, pass_rate)
        cases = (case for case in suite.cases if (case.expectation == LABEL) == labels)
        return replace(suite, cases=tuple(cases))

    return (
        replace(read("chats", "Chats", 0.80), least_context_gain=-0.02),
        read("context_pairs", "Context pairs", 0.62),
        read("messages", "Messages", 0.76),
        read("emoji", "Emoji for feelings", 0.85, only="feeling"),
        read("emoji", "Emoji for things", 0.80, only="thing"),
        read("toxicity", "Toxicity", 0.87),
        read("invariance", "Invariance", 0.90),
        audience("Audience emotions", 0.88, labels=True),
        audience("Audience flags", 0.93, labels=False),
        read("reported", "Reported cases", 0.92),
    )


def head_columns() -> dict[str, Declaration]:
    """The heads that have a column of their own, by its name."""
    return {head.column or head.name: head for head in HEADS if head.column != LABEL}


def read_suite(table: Table, choices: ColumnChoices | None = None, predictor: str = "") -> Suite:
    """Each filled cell of a column of expectations is one case."""
    table, answered = _set_aside(table, predictor)
    predicted: list[str] = []
    named = {plain_name(name): place for place, name in reversed(list(enumerate(table.header)))}
    columns = labelled_columns(table, choices)
    if columns.label == named.get("feeling", -1) and not (choices and choices.label):
        columns = replace(columns, label=named.get("emotion", columns.label))
    places = _expectation_places(table, columns)
    grouping, rates = named.get("capability", named.get("kind")), named.get("passrate")
    cases: list[Case] = []
    idle = 0
    context = Context(table, columns, is_suite=True)
    for (row, turns), prediction in zip(context, answered, strict=True):
        capability = "" if grouping is None else " ".join(row.cells[grouping].split())
        count = len(cases)
        for expectation, place in places.items():
            if (answers := _answers(expectation, row.cells[place])) is None:
                raise InputError(
                    f"Line {row.line} of {table.name} has “{row.cells[place][:40]}” under "
                    f"{expectation}: write {allowed(expectation)}, or rename that column."
                )
            if answers:
                cases.append(Case(row.line, capability, turns, expectation, answers))
                predicted.append(prediction)
        idle += len(cases) == count
    used = {
        *columns.turns,
        columns.speaker,
        columns.conversation,
        columns.time if columns.is_chat else None,
        *places.values(),
        grouping,
        rates,
        column_place(table, predictor),
    }
    ignored = tuple(n for place, n in enumerate(distinct_names(table.header)) if place not in used)
    notes = [f"Ignored columns: {', '.join(f'“{shortened(n, 60)}”' for n in ignored)}."] * bool(
        ignored
    )
    if not cases:
        remedy = f"add a column called {', '.join([LABEL, *head_columns()])} or {CHANGED}"
        raise InputError(
            " ".join([f"{table.name} has nothing to check: {remedy}, and fill it in.", *notes])
        )
    notes += table.notes + [f"Rows that expect nothing were left out: {idle:,}."] * (idle > 0)
    notes += context.notes + chat_hints(table, columns)
    rate = DEFAULT_PASS_RATE if rates is None else _pass_rate(table, rates)
    return Suite(
        table.name, tuple(cases), rate, None, tuple(notes), ignored, predictor, tuple(predicted)
    )


def column_place(table: Table, name: str) -> int | None:
    names = distinct_names(table.header)
    near = (
        place for place, own in enumerate(names) if name and plain_name(own) == plain_name(name)
    )
    return names.index(name) if name in names else next(near, None)


def _set_aside(table: Table, column: str) -> tuple[Table, list[str]]:
    """Predictions must not be taken for the right answers, whatever their column is called."""
    if (place := column_place(table, column)) is None:
        return table, [""] * len(table.rows)
    cells = [row.cells[place] for row in table.rows]
    if place in result_places(table.header):  # ours, which are never taken for them
        return table, cells
    header = table.header[:place] + table.header[place + 1 :]
    rows = [Row(line, kept[:place] + kept[place + 1 :]) for line, kept in table.rows]
    return replace(table, header=header, rows=rows), cells


def allowed(expectation: str) -> str:
    return "one or more emoji" if expectation == ACCEPTABLE else head_columns()[expectation].allowed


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


def _expectation_places(table: Table, columns: Columns) -> dict[str, int]:
    places = {} if columns.label is None else {LABEL: columns.label}
    if is_guarded(table.header):  # in our own results, `toxic` and `valence` are scores
        return places
    free = [p for p in range(len(table.header)) if p not in (*columns.turns, columns.label)]
    heads = head_columns()
    for column in (*heads, CHANGED):
        exact = [place for place in free if plain_name(table.header[place]) == plain_name(column)]
        # Under a near name there may be someone's scores, so each cell must be an expectation.
        near = (
            place
            for place in (free if column in heads else ())
            if bare_name(table.header[place]) in map(plain_name, (column, heads[column].name))
            and all(_answers(column, row.cells[place]) is not None for row in table.rows)
        )
        if (found := next(chain(exact, near), None)) is not None:
            places[column] = found
    return places


def _answers(expectation: str, cell: str) -> tuple[str, ...] | None:
    """None if the cell cannot be read. A blank or `-` expects nothing."""
    if cell.strip() in ("", "-"):
        return ()
    if expectation == CHANGED:
        return (cell,)
    if expectation == ACCEPTABLE:
        return tuple(found["emoji"] for found in emoji.emoji_list(cell[:2_000])) or None
    labels = parse_labels(cell)
    if not (head := head_columns().get(expectation)):
        return labels
    answers = tuple(head.codes.get(label, label) for label in labels)
    return answers if all(map(head.accepts, answers)) else None
