"""The open file's name, its columns, and its downloads."""

from functools import partial
from html import escape
from pathlib import Path

import streamlit as st

from emo_demo.files.columns import describe_columns
from emo_demo.files.writing import EXCEL_CELL_CHARACTERS
from emo_demo.formatting import counted, shortened
from emo_demo.review.document import Document
from emo_demo.review.run import Run
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files.columns import ask_for_columns
from emo_demo.ui.files.opening import IS_OPENING
from emo_demo.ui.files.pieces import say
from emo_demo.ui.files.teaching import show_corrections_download

_FORMATS = {".csv": "CSV", ".xlsx": "Excel", ".jsonl": "JSON Lines"}


def show_title(document: Document | None) -> None:
    about = "See the mood of many messages, find the model's mistakes, and correct them."
    if document:
        table = document.table
        columns = describe_columns(table.header, document.columns)
        reading = f"{table.name}, {counted(len(table.rows), 'row')}: {columns}."
        about = shortened(" ".join([reading, *document.notes]), 700)
    st.html(f'<div class="emo-title emo-file"><h1>Files</h1><span>{escape(about)}</span></div>')


def show_actions(workspace: Workspace, document: Document) -> None:
    with st.popover("Columns"):
        ask_for_columns(workspace, document)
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
