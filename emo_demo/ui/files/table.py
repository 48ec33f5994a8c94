"""The rows, to sort and filter, and the full analysis of the one that is picked."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import streamlit as st

from emo_demo.analysis import STATUS_WORDS, Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.files.headers import distinct_names
from emo_demo.formatting import counted, shortened
from emo_demo.heads.kinds import Choice
from emo_demo.review.store import Workspace
from emo_demo.review.verdicts import ALL_ROWS, Verdicts
from emo_demo.ui.files.labelling import show_labelling
from emo_demo.ui.files.pieces import say, show_turns, with_face
from emo_demo.ui.shared import markup, reading
from emo_demo.ui.shared.markup import literal
from emo_demo.ui.shared.why import show_why

_MOST_SHOWN = 5_000
_MOST_CELLS_SHOWN = 60_000
_WITHIN, _SHOW, _SEARCH = "files_within", "files_show", "files_search"


def filter_by_rows(verdicts: Verdicts, label: str, rows: Iterable[int]) -> None:
    """Opens the table on a theme, a group or a cell of the matrix. `label` is Markdown."""
    st.session_state[_WITHIN] = (verdicts.document.id, verdicts.run.name, label, frozenset(rows))
    st.session_state.update({"files_view": "Table", _SHOW: ALL_ROWS, _SEARCH: ""})


def filter_by_cell(verdicts: Verdicts, label: str, said: str) -> None:
    rows = (row for row in range(len(verdicts.said)) if verdicts.is_in_cell(row, label, said))
    filter_by_rows(verdicts, f"Labelled {literal(label)}, read as {literal(said)}", rows)


def show_table(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    listing, picked = st.columns([11, 9])
    with listing:
        with st.container(horizontal=True, gap="xsmall"):
            rows = _sorted(verdicts, _filtered(verdicts))
            rows = _searched(verdicts, rows)
        rows = _within(verdicts, rows)
        if not rows:
            st.html(markup.notice("No row fits these filters."))
            return
        most = min(_MOST_SHOWN, _MOST_CELLS_SHOWN // len(verdicts.document.table.header))
        shown = rows[:most]
        more = f" The first {most:,} are listed: sort or filter to see others." * (len(rows) > most)
        remark = f"{len(rows):,} of {counted(len(verdicts.said), 'row')}. Pick one to see why."
        row = pick_row("rows", shown, _columns(verdicts, shown), remark + more)
    analysis = analyzer.analyze(*verdicts.document.turns[row])
    with picked.container(border=True, key="files_picked"):
        show_row(verdicts, row, analysis)
        if analysis.status == "ok":
            show_labelling(workspace, verdicts, row)
    if analysis.status == "ok":
        with picked.container(border=True):
            show_why(analyzer, analysis)
        _show_details(analysis)


def pick_row(name: str, rows: Sequence[int], columns: dict[str, Any], remark: str) -> int:
    key = f"files_{name}_{hash(tuple(rows))}"  # other rows are another table, with no selection

    def select(place: int) -> None:
        st.session_state[key] = {"selection": {"rows": [place]}}

    def follow_cell() -> None:
        if cells := st.session_state[key]["selection"]["cells"]:
            select(cells[0][0])

    with st.container(key=f"files_grid_{name}"):
        event = st.dataframe(
            columns,
            key=key,
            on_select=follow_cell,
            selection_mode=["single-row-required", "single-cell"],
            hide_index=True,
            height=445 if len(rows) > 12 else "content",
            placeholder="",
            alt=f"Table of the {name}",
            column_config={
                "Message": st.column_config.TextColumn(width=300),
                "Lead": st.column_config.NumberColumn(
                    format="%.2f", help="The verdict's lead over the runner-up: 0 is a toss-up."
                ),
            },
        )
    place = next(iter(event.selection.rows), 0)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        say(remark)
        for title, shortcut, to in (("Previous", "K", place - 1), ("Next", "J", place + 1)):
            is_beyond = not 0 <= to < len(rows)
            st.button(title, shortcut=shortcut, disabled=is_beyond, on_click=select, args=(to,))
    return rows[place]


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


def _filtered(verdicts: Verdicts) -> list[int]:
    filters = verdicts.filters()
    choice = st.selectbox("Show", list(filters), key=_SHOW, persist_state="session")
    return [int(row) for row in np.flatnonzero(filters[choice])]


def _sorted(verdicts: Verdicts, rows: list[int]) -> list[int]:
    orders = verdicts.orders()
    order = st.selectbox("Sort", list(orders), key="files_sort", persist_state="session", width=150)
    return [rows[place] for place in np.argsort(orders[order][rows], kind="stable")]


def _searched(verdicts: Verdicts, rows: list[int]) -> list[int]:
    typed = st.text_input(
        "Search", key=_SEARCH, live="300ms", autocomplete="off", persist_state="session"
    )
    if not (wanted := typed.strip().casefold()):
        return rows
    table = verdicts.document.table
    return [row for row in rows if wanted in "\n".join(table.rows[row].cells).casefold()]


def _within(verdicts: Verdicts, rows: list[int]) -> list[int]:
    document, model, label, picked = st.session_state.get(_WITHIN, (None, "", "", ()))
    if (document, model) != (verdicts.document.id, verdicts.run.name):
        return rows
    st.button(
        f"{label} ✕", help="Remove this filter", on_click=st.session_state.pop, args=(_WITHIN, None)
    )
    return [row for row in rows if row in picked]


def _columns(verdicts: Verdicts, rows: list[int]) -> dict[str, Any]:
    document, run = verdicts.document, verdicts.run
    ours: dict[str, Any] = {
        "Message": [shortened(document.turns[row][-1], 300) for row in rows],
        "Verdict": [
            with_face(verdicts.said[row]) or f"({STATUS_WORDS[verdicts.readings[row].status]})"
            for row in rows
        ],
    }
    if any(verdicts.labels):
        ours["Label"] = [
            "✓ " * bool(verdicts.corrected[row]) + shortened("|".join(verdicts.labels[row]), 60)
            for row in rows
        ]
    ours["Lead"] = run.lead[rows]
    strengths = {head.name: strength.round(2) for head, strength in run.strengths()}
    for name, head in run.heads.items():
        if name in strengths or (isinstance(head, Choice) and name != verdicts.yardstick.head):
            shown = strengths[name] if name in strengths else run.verdicts(name)
            ours[distinct_names([*ours, head.title])[-1]] = shown[rows]
    saved = (verdicts.corrections.get(document.keys[row]) for row in rows)
    if any(notes := [found.note if found else "" for found in saved]):
        ours["Note"] = notes
    ours["Line"] = [document.table.rows[row].line for row in rows]
    for place, name in enumerate(distinct_names(document.table.header)):
        if place not in (document.columns.turns[-1], document.columns.label):
            cells = [shortened(str(document.table.rows[row].cells[place]), 100) for row in rows]
            ours[distinct_names([*ours, name])[-1]] = cells
    return ours
