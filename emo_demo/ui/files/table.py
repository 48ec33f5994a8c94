"""The rows, to sort and filter, and the full analysis of the one that is picked."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from emo_demo.analysis import STATUS_WORDS, Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.files.headers import distinct_names
from emo_demo.formatting import counted, probability, shortened, signed
from emo_demo.heads.kinds import Choice, Scale
from emo_demo.review.verdicts import ALL_ROWS, HIGHEST, Verdicts
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files.labelling import show_labelling
from emo_demo.ui.files.listing import Cells, pick_row
from emo_demo.ui.files.pieces import say, show_turns, with_face
from emo_demo.ui.files.teaching import show_label_problems
from emo_demo.ui.shared import markup, reading
from emo_demo.ui.shared.markup import literal
from emo_demo.ui.shared.why import show_why

_SHOW, _SORT, _SEARCH = "files_show", "files_sort", "files_search"
_MOST_OWN_COLUMNS = 30


def clear_filters() -> None:
    st.session_state.update({_SHOW: ALL_ROWS, _SEARCH: ""})


def filter_by_rows(verdicts: Verdicts, label: str, rows: Iterable[int]) -> None:
    """Opens the table on a theme, a group or a cell of the matrix. `label` is Markdown."""
    verdicts.document.within = verdicts.run.name, label, frozenset(rows)
    st.session_state["files_view"] = "Table"
    clear_filters()


def filter_by_cell(verdicts: Verdicts, label: str, said: str) -> None:
    rows = (row for row in range(len(verdicts.said)) if verdicts.is_in_cell(row, label, said))
    filter_by_rows(verdicts, f"Labelled {literal(label)}, read as {literal(said)}", rows)


def show_table(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    document = verdicts.document
    listing, picked = st.columns([11, 9])
    with listing:
        with st.container(horizontal=True, gap="xsmall", key="files_filters"):
            rows = _searched(verdicts, _sorted(verdicts, _filtered(verdicts)))
        with st.container():
            rows = _within(verdicts, rows)
        if not rows:
            st.html(markup.notice("No row fits these filters."))
            return
        chosen = [document.id, document.within, *map(st.session_state.get, (_SHOW, _SORT, _SEARCH))]
        row = pick_row("rows", rows, partial(_cells, verdicts), chosen)
        say(
            f"{len(rows):,} of {counted(len(verdicts.said), 'row')}. Pick one to see why. “Margin” "
            "is how far the verdict is ahead of the next likeliest: near 0% it is a toss-up."
        )
    analysis = analyzer.analyze(*verdicts.document.turns[row])
    with picked.container(border=True, key="files_picked"):
        show_row(verdicts, row, analysis)
        if analysis.status == "ok":
            show_labelling(workspace, verdicts, row)
        show_label_problems(workspace, verdicts)
    if analysis.status == "ok":
        with picked.container(border=True):
            show_why(analyzer, analysis)
        _show_details(analysis)


def show_row(verdicts: Verdicts, row: int, analysis: Analysis) -> None:
    document = verdicts.document
    about = [f"Line {document.table.rows[row].line:,} of the file"]
    if document.columns.speaker is not None:
        about.append(
            f"by {shortened(document.table.rows[row].cells[document.columns.speaker], 40)}"
        )
    if document.labels[row]:
        about.append(f"labelled {shortened(' or '.join(document.labels[row]), 80)}")
    say(", ".join(about))
    show_turns(document.turns[row])
    if analysis.status != "ok":
        st.html(markup.notice(f"Not scored: it is {STATUS_WORDS[analysis.status]}."))
    else:
        st.html(markup.banner(*markup.verdict_headline(analysis)))


def _show_details(analysis: Analysis) -> None:
    left, right = st.columns(2)
    if emotion := analysis.emotion:
        with left.container(border=True):
            st.html(markup.heading("How likely is each?"))
            st.html(markup.emotion_bars(emotion, len(emotion.probabilities)))
    if analysis.emoji:
        with right.container(border=True, height="stretch"):
            reading.show_emoji(analysis)
    reading.show_details(analysis)


def _choose(title: str, options: Sequence[str], key: str) -> str:
    if st.session_state.get(key) not in options:
        st.session_state[key] = options[0]
    return st.selectbox(title, options, key=key, persist_state="session")


def _filtered(verdicts: Verdicts) -> list[int]:
    filters = verdicts.filters()
    return [int(row) for row in np.flatnonzero(filters[_choose("Show", list(filters), _SHOW)])]


def _sorted(verdicts: Verdicts, rows: list[int]) -> list[int]:
    orders = verdicts.orders()
    own = {f"By {name}": place for name, place in _own_columns(verdicts).items()}
    if (order := _choose("Sort", [*orders, *own], _SORT)) in orders:
        return [rows[place] for place in np.argsort(orders[order][rows], kind="stable")]
    return verdicts.document.sorted_by(own[order], rows)


def _searched(verdicts: Verdicts, rows: list[int]) -> list[int]:
    typed = st.text_input(
        "Search", key=_SEARCH, live="300ms", autocomplete="off", persist_state="session"
    )
    if not (wanted := typed.strip().casefold()):
        return rows
    table = verdicts.document.table
    return [row for row in rows if wanted in "\n".join(table.rows[row].cells).casefold()]


def _within(verdicts: Verdicts, rows: list[int]) -> list[int]:
    document = verdicts.document
    if not document.within or document.within[0] != verdicts.run.name:
        return rows
    _, label, picked = document.within
    st.button(
        f"{label} ✕", help="Remove this filter", on_click=setattr, args=(document, "within", None)
    )
    return [row for row in rows if row in picked]


def _own_columns(verdicts: Verdicts) -> dict[str, int]:
    table, columns = verdicts.document.table, verdicts.document.columns
    names = distinct_names([shortened(name, 40) for name in distinct_names(table.header)])
    places = [p for p in range(len(names)) if p not in (columns.turns[-1], columns.label)]
    return {names[place]: place for place in places[:_MOST_OWN_COLUMNS]}


def _cells(verdicts: Verdicts, rows: Sequence[int]) -> Cells:
    document, run = verdicts.document, verdicts.run
    cells: dict[str, Sequence[object]] = {}

    def add(title: str, values: Iterable[object]) -> None:
        cells[distinct_names([*cells, title])[-1]] = list(values)

    def add_scores(title: str, scores: NDArray[Any], words: Callable[[float], str]) -> None:
        add(title, (words(scores[row]) if verdicts.scored[row] else "" for row in rows))

    add("Message", (shortened(document.turns[row][-1], 400) for row in rows))
    add(
        "Verdict",
        (
            with_face(verdicts.said[row]) or f"({STATUS_WORDS[verdicts.readings[row].status]})"
            for row in rows
        ),
    )
    if (order := st.session_state[_SORT]).startswith(HIGHEST):
        label = order.removeprefix(HIGHEST)
        add_scores(label.capitalize(), run.column(f"p_{label}"), probability)
    if any(verdicts.labels):
        labels = (shortened("|".join(verdicts.labels[row]), 60) for row in rows)
        ticks = ("✓ " * bool(verdicts.corrected[row]) for row in rows)
        add("Label", map(str.__add__, ticks, labels))
    add_scores("Margin", run.lead, probability)
    for head, strength in run.strengths():
        words = partial(signed, decimals=1) if isinstance(head, Scale) else probability
        add_scores(head.title, strength, words)
    for name, choice in run.heads.items():
        if isinstance(choice, Choice) and name != verdicts.yardstick.head:
            add(choice.title, run.verdicts(name)[list(rows)])
    saved = (verdicts.corrections.get(document.keys[row]) for row in rows)
    if any(notes := [shortened(found.note, 60) if found else "" for found in saved]):
        add("Note", notes)
    add("Line", (document.table.rows[row].line for row in rows))
    for name, place in _own_columns(verdicts).items():
        add(name, (shortened(document.table.rows[row].cells[place], 60) for row in rows))
    return cells
