"""The first screen: upload a file, paste a chat, try the sample, or resume from corrections."""

from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from emo_demo.errors import InputError
from emo_demo.files import corrections
from emo_demo.files.columns import AmbiguousTextError, ColumnChoices, choose_columns
from emo_demo.files.rows import Table
from emo_demo.files.tables import read_upload
from emo_demo.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS
from emo_demo.ui import markup
from emo_demo.ui.workbench import visitor
from emo_demo.ui.workbench.document import Document
from emo_demo.ui.workbench.pieces import counted, say, show_figures, show_problem
from emo_demo.ui.workbench.store import IDLE_HOURS, MOST_CORRECTIONS, Workspace

SAMPLE = Path(__file__).with_name("support-chats.csv")
IS_OPENING, NEWS = "files_is_opening", "files_news"

_STEPS = (
    ("1. Overview", "What is the mood?", "Counts, typical words, and a timeline for chats."),
    ("2. Table", "Where is it wrong?", "Sort and filter, then pick a row to see why."),
    ("3. Review", "Put it right", "Label rows by keyboard, and download the corrections."),
    ("4. Compare", "Is it better now?", "Fine-tune with one command, and run both checkpoints."),
)


def show_opening(workspace: Workspace) -> None:
    if workspace.closed_file:
        show_problem(
            f"{workspace.closed_file} was closed to make room for other visitors' files: "
            "open it again. Your corrections are kept."
        )
    problem = st.container()
    left, right = st.columns(2)
    with left.container(border=True, height="stretch"):
        chosen = _ask_for_file()
    with right.container(border=True, height="stretch"):
        chosen = _ask_for_text() or chosen
    _show_kept_work(workspace)
    show_figures(_STEPS)
    say(
        "Your file stays in the memory of the computer that serves this page, for this browser "
        f"only, until you forget it or leave it for {IDLE_HOURS} hours."
    )
    if chosen:
        with problem:
            try:
                with st.spinner("Reading the file"):
                    _open(workspace, read_upload(*chosen))
            except InputError as error:
                show_problem(str(error))
            else:
                st.rerun()


def _ask_for_file() -> tuple[str, bytes] | None:
    st.html(markup.heading("Open a file"))
    say(
        "CSV, TSV, Excel, JSON Lines, a WhatsApp export, or one message a line: up to "
        f"{MAX_UPLOAD_BYTES // 2**20} MB and {MAX_UPLOAD_ROWS:,} rows. "
        f"Open a {corrections.FILE_NAME} to resume a review."
    )
    uploads = st.session_state.setdefault("files_uploads", 0)
    upload = st.file_uploader("File", key=f"files_upload_{uploads}", label_visibility="collapsed")
    if st.button("Try a sample of support chats", type="primary", key="files_sample"):
        return SAMPLE.name, SAMPLE.read_bytes()
    if upload is None:
        return None
    st.session_state["files_uploads"] += 1  # a fresh, empty box next time
    if context := get_script_run_ctx():  # or Streamlit holds every upload until the tab closes
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]
    return upload.name, upload.getvalue()


def _ask_for_text() -> tuple[str, bytes] | None:
    st.html(markup.heading("Or paste", "A chat, one message a line, or cells from a spreadsheet."))
    with st.form("files_paste", border=False):
        text = st.text_area(
            "Pasted text",
            placeholder="Ana: where are you\nBo: stuck in traffic, sorry\nAna: every single time",
            height=130,
            label_visibility="collapsed",
        )
        if st.form_submit_button("Analyze the text"):
            return "The pasted text", text.encode(errors="replace")
    return None


def _show_kept_work(workspace: Workspace) -> None:
    if not (workspace.document or workspace.corrections):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if workspace.document:
            st.button("Back to the open file", on_click=st.session_state.pop, args=(IS_OPENING, 0))
        if workspace.corrections:
            show_corrections_download(workspace, "files_kept")
        with st.popover("Forget my work"):
            kept = counted(len(workspace.corrections), "correction")
            say(f"This closes the file and drops {kept}. It cannot be undone.")
            st.button("Forget it all", on_click=visitor.forget)


def show_corrections_download(workspace: Workspace, key: str) -> None:
    st.download_button(
        f"Download {counted(len(workspace.corrections), 'correction')}",
        lambda: corrections.corrections_csv(dict(workspace.corrections)),
        corrections.FILE_NAME,
        "text/csv",
        key=key,
        on_click="ignore",
        disabled=not workspace.corrections,
    )


def _open(workspace: Workspace, table: Table) -> None:
    if not table.rows:
        raise InputError(f"{table.name} has no rows to score: check that the export finished.")
    if corrections.is_corrections(table):
        news = _resume(workspace, table)
    else:
        news = _replace_document(workspace, table)
    st.session_state.update({NEWS: news, IS_OPENING: False})
    visitor.keep(workspace)


def _replace_document(workspace: Workspace, table: Table) -> str:
    news = ""
    try:
        columns = choose_columns(table.name, table.header, table.rows)
    except AmbiguousTextError as error:
        best, other, *_ = error.candidates
        columns = choose_columns(table.name, table.header, table.rows, ColumnChoices(best))
        news = f"The messages could be in “{best}” or “{other}”. Check that under Columns."
    workspace.document, workspace.closed_file = Document(table, columns), None
    return news


def _resume(workspace: Workspace, table: Table) -> str:
    found = corrections.read_corrections(table)
    if len(workspace.corrections | found) > MOST_CORRECTIONS:
        raise InputError(f"The page holds {MOST_CORRECTIONS:,} corrections: split {table.name}.")
    workspace.corrections |= found
    resumed = f"Resumed {counted(len(found), 'correction')}"
    if workspace.document:
        return f"{resumed}, {len(found.keys() & workspace.document.keys):,} of them for this file."
    _replace_document(workspace, table)
    return f"{resumed}. Open the file that they came from to review its other rows."
