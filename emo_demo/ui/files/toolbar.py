"""The open file's name, its columns, and its downloads."""

from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from emo_demo.files.columns import describe_columns, looks_like_one_chat
from emo_demo.files.headers import distinct_names
from emo_demo.files.writing import EXCEL_CELL_CHARACTERS
from emo_demo.formatting import counted, shortened
from emo_demo.limits import MAX_TURNS
from emo_demo.review.document import Document
from emo_demo.review.run import Run
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files.opening import IS_OPENING
from emo_demo.ui.files.pieces import say
from emo_demo.ui.files.teaching import show_corrections_download

_ROLES = {
    "speaker": "Speaker",
    "conversation": "Conversation",
    "time": "Date or time",
    "label": "Label: the right answer",
}
_FORMATS = {".csv": "CSV", ".xlsx": "Excel", ".jsonl": "JSON Lines"}
_NONE = -1


def show_title(document: Document | None) -> None:
    about = "See the mood of many messages, find the model's mistakes, and correct them."
    if document:
        table = document.table
        columns = describe_columns(table.header, document.columns)
        reading = f"{table.name}, {counted(len(table.rows), 'row')}: {columns}."
        about = shortened(" ".join([reading, *table.notes]), 500)
    st.html(f'<div class="emo-title emo-file"><h1>Files</h1><span>{escape(about)}</span></div>')


def offer_one_chat(workspace: Workspace, document: Document) -> None:
    if looks_like_one_chat(document.table.rows, document.columns):
        with st.container(horizontal=True, vertical_alignment="center"):
            say("A few people take turns here, but each row is judged alone. Is it one chat?")
            st.button("Read as one chat", on_click=_toggle_one_chat, args=(workspace, document))


def show_actions(workspace: Workspace, document: Document) -> None:
    with st.popover("Columns"):
        _ask_for_columns(workspace, document)
    st.button("Open another", on_click=st.session_state.update, args=({IS_OPENING: True},))


def show_downloads(workspace: Workspace, document: Document, run: Run) -> None:
    with st.popover("Download"):
        rows = "The rows scored so far" if run.is_partial else "Every row"
        say(f"{rows}, with each column of your file and then the scores.")
        name = f"{Path(document.table.name).stem}-results{f'-first-{run.done}' * run.is_partial}"
        for suffix, kind in _FORMATS.items():
            is_too_long = suffix == ".xlsx" and document.longest_cell > EXCEL_CELL_CHARACTERS
            st.download_button(
                f"Results as {kind}",
                partial(document.results_file, run, suffix),
                name + suffix,
                on_click="ignore",
                disabled=is_too_long,
                help="A cell is longer than Excel allows." if is_too_long else None,
            )
        say("The rows that you labelled, to resume, fine-tune or check with.")
        show_corrections_download(workspace, "files_toolbar_corrections")


def _ask_for_columns(workspace: Workspace, document: Document) -> None:
    names = [shortened(name, 60) for name in distinct_names(document.table.header)]
    places = range(len(names))
    st.multiselect(
        "The message, or up to three turns in order",
        places,
        document.columns.turns,
        format_func=names.__getitem__,
        max_selections=MAX_TURNS,
        key=_key(document, "turns"),
        on_change=_change_columns,
        args=(workspace, document),
    )
    for role, title in _ROLES.items():
        place = getattr(document.columns, role)
        st.selectbox(
            title,
            [_NONE, *places],
            0 if place is None else place + 1,
            format_func=[*names, "(none)"].__getitem__,
            key=_key(document, role),
            on_change=_change_columns,
            args=(workspace, document),
        )
    st.checkbox(
        "The rows are one chat",
        document.columns.one_chat,
        key=_key(document, f"one_chat_{document.columns.one_chat}"),
        disabled=document.columns.conversation is not None or len(document.columns.turns) > 1,
        on_change=_toggle_one_chat,
        args=(workspace, document),
    )
    say("In a conversation, each message is judged after the two before it.")


def _toggle_one_chat(workspace: Workspace, document: Document) -> None:
    workspace.use(document, replace(document.columns, one_chat=not document.columns.one_chat))


def _change_columns(workspace: Workspace, document: Document) -> None:
    turns = tuple(st.session_state[_key(document, "turns")]) or document.columns.turns
    chosen = {role: st.session_state[_key(document, role)] for role in _ROLES}
    places: dict[str, Any] = {role: None if p == _NONE else p for role, p in chosen.items()}
    one_chat = document.columns.one_chat and places["conversation"] is None and len(turns) == 1
    workspace.use(document, replace(document.columns, turns=turns, one_chat=one_chat, **places))


def _key(document: Document, role: str) -> str:
    return f"files_{role}_{document.id}"
