"""The rows, to sort and filter, and the full analysis of the one that is picked."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.files.headers import distinct_names
from emo_demo.inspection.comparison import counted_as
from emo_demo.labels import TOXIC_FROM
from emo_demo.limits import MAX_TURN_CHARACTERS
from emo_demo.ui import markup, reading
from emo_demo.ui.markup import shortened
from emo_demo.ui.why import show_why
from emo_demo.ui.workbench.labelling import show_labelling
from emo_demo.ui.workbench.pieces import counted, literal, say, show_turns, with_face
from emo_demo.ui.workbench.store import Workspace
from emo_demo.ui.workbench.verdicts import Verdicts

NOT_SCORED = {
    "empty": "empty",
    "too_long": f"over {MAX_TURN_CHARACTERS:,} characters",
    "not_english": "not English",
}
_MOST_SHOWN = 5_000
_MOST_CELLS_SHOWN = 60_000
_CELL, _SHOW, _SEARCH = "files_cell", "files_show", "files_search"
_ALL, _WRONG, _REVIEWED, _UNSCORED = (
    "All rows",
    "Wrong against the labels",
    "Reviewed",
    "Not scored",
)
_UNSURE, _FLAGGED = "Not sure", "Flagged as toxic"


def filter_by_cell(verdicts: Verdicts, label: str, said: str) -> None:
    """Opens the table on one cell of the confusion matrix."""
    st.session_state[_CELL] = (verdicts.document.id, label, said)
    st.session_state.update({"files_view": "Table", _SHOW: _ALL, _SEARCH: ""})


def show_table(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    listing, picked = st.columns([11, 9])
    with listing:
        with st.container(horizontal=True, gap="xsmall"):
            rows = _sorted(verdicts, _filtered(verdicts))
            rows = _searched(verdicts, rows)
        rows = _within_cell(verdicts, rows)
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
                "Valence": st.column_config.NumberColumn(format="%+.1f"),
                "Toxicity": st.column_config.NumberColumn(format="%.2f"),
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
        st.html(markup.notice(f"Not scored: it is {NOT_SCORED[analysis.status]}."))
    elif verdicts.in_four and analysis.emocontext:
        st.html(markup.verdict(analysis.emocontext))
    elif analysis.emotion:
        st.html(markup.verdict(analysis.emotion))
    else:
        reading.show_verdict(analysis)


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
    said, results = verdicts.said, verdicts.run.results
    wrong = [row for row in verdicts.checkable if said[row] not in verdicts.labels[row]]
    filters: dict[str, Any] = {_ALL: range(len(said))}
    if verdicts.checkable:
        filters[_WRONG] = wrong
    if "sure" in results:
        filters[_UNSURE] = np.flatnonzero(verdicts.scored & ~results["sure"].astype(bool))
    if verdicts.toxicity is not None:
        filters[_FLAGGED] = np.flatnonzero(verdicts.toxicity >= TOXIC_FROM)
    filters[_UNSCORED] = np.flatnonzero(~verdicts.scored)
    by_verdict = {f"Read as {label}": label for label in sorted(set(said) - {""})}
    choice = st.selectbox(
        "Show", [*filters, _REVIEWED, *by_verdict], key=_SHOW, persist_state="session"
    )
    if choice == _REVIEWED:
        return [
            row for row, key in enumerate(verdicts.document.keys) if key in verdicts.corrections
        ]
    if choice in by_verdict:
        return [row for row, label in enumerate(said) if label == by_verdict[choice]]
    return [int(row) for row in filters[choice]]


def _sorted(verdicts: Verdicts, rows: list[int]) -> list[int]:
    orders: dict[str, Any] = {"File order": np.arange(len(verdicts.said))}
    if verdicts.lead is not None:
        orders["Least sure"] = np.where(verdicts.scored, verdicts.lead, np.nan)
    if verdicts.toxicity is not None:
        orders["Most toxic"] = -verdicts.toxicity
    if (valence := verdicts.run.results.get("valence")) is not None:
        orders |= {"Most negative": valence, "Most positive": -valence}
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


def _within_cell(verdicts: Verdicts, rows: list[int]) -> list[int]:
    document, label, said = st.session_state.get(_CELL, (None, "", ""))
    if document != verdicts.document.id:
        return rows
    st.button(
        f"Labelled {literal(label)}, read as {literal(said)} ✕",
        help="Remove this filter",
        on_click=st.session_state.pop,
        args=(_CELL, None),
    )
    # The file's label counts too, so that a row stays in view once it is corrected.
    return [
        row
        for row in rows
        if verdicts.said[row] == said
        and not verdicts.run.trained_on[row]
        and any(
            labels and counted_as(labels, said) == label
            for labels in (verdicts.labels[row], verdicts.given[row])
        )
    ]


def _columns(verdicts: Verdicts, rows: list[int]) -> dict[str, Any]:
    document, results = verdicts.document, verdicts.run.results
    ours: dict[str, Any] = {
        "Message": [shortened(document.turns[row][-1], 300) for row in rows],
        "Verdict": [
            with_face(verdicts.said[row]) or f"({NOT_SCORED[results['status'][row]]})"
            for row in rows
        ],
    }
    if any(verdicts.labels):
        ours["Label"] = [
            "✓ " * bool(verdicts.corrected[row]) + shortened("|".join(verdicts.labels[row]), 60)
            for row in rows
        ]
    if verdicts.lead is not None:
        ours["Lead"] = np.where(verdicts.scored, verdicts.lead, np.nan)[rows]
    if "valence" in results:
        ours["Valence"] = results["valence"][rows]
    if verdicts.toxicity is not None:
        ours["Toxicity"] = verdicts.toxicity[rows]
    saved = (verdicts.corrections.get(document.keys[row]) for row in rows)
    if any(notes := [found.note if found else "" for found in saved]):
        ours["Note"] = notes
    ours["Line"] = [document.table.rows[row].line for row in rows]
    for place, name in enumerate(distinct_names(document.table.header)):
        if place not in (document.columns.turns[-1], document.columns.label):
            cells = [shortened(str(document.table.rows[row].cells[place]), 100) for row in rows]
            ours[distinct_names([*ours, name])[-1]] = cells
    return ours
