"""The first screen: upload a file, paste a chat, try the sample, or resume from corrections."""

from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from emo_demo.errors import InputError
from emo_demo.files import corrections
from emo_demo.files.tables import read_upload
from emo_demo.formatting import counted
from emo_demo.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS
from emo_demo.review.open_files import IDLE_HOURS
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files import visitor
from emo_demo.ui.files.pieces import say, show_figures, show_news, show_problem
from emo_demo.ui.files.table import clear_filters
from emo_demo.ui.files.teaching import show_corrections_download
from emo_demo.ui.shared import markup

SAMPLE = Path(__file__).with_name("support-chats.csv")
IS_OPENING, NEWS = "files_is_opening", "files_news"

_STEPS = (
    ("1. Overview", "What went badly?", "Conversations, themes, trends, and a page to send."),
    ("2. Table", "Where is it wrong?", "Sort and filter, then pick a row to see why."),
    ("3. Review", "Put it right", "Label rows by keyboard, and download the corrections."),
    ("4. Compare", "Is it better now?", "Fine-tune with one command, and run both checkpoints."),
)


def show_opening(workspace: Workspace) -> None:
    with st.container():
        if not workspace.document and (name := visitor.last_file_name()):
            kept = " Your corrections are kept." * bool(workspace.corrections)
            show_news(f"The server no longer holds {name}: open it again to go on.{kept}")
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
        f"only, until you forget it or leave it for {IDLE_HOURS} hours. Your corrections stay in "
        "this browser until you forget them."
    )
    if chosen:
        with problem:
            try:
                with st.spinner("Reading the file"):
                    news = visitor.open_table(workspace, read_upload(*chosen))
            except InputError as error:
                show_problem(str(error))
            else:
                st.session_state.update({NEWS: news, IS_OPENING: False})
                clear_filters()
                st.rerun()


def _ask_for_file() -> tuple[str, bytes] | None:
    st.html(markup.heading("Open a file"))
    say(
        "CSV, TSV, Excel or JSON; an export from WhatsApp, Messenger, Instagram, Telegram, Slack, "
        "Discord, Zoom, Teams, Google Chat or a survey, also as a ZIP; subtitles; or one message "
        "a line: up to "
        f"{MAX_UPLOAD_BYTES // 2**20} MB and {MAX_UPLOAD_ROWS:,} rows. "
        f"Open a {corrections.FILE_NAME} to resume a review."
    )
    upload = st.file_uploader("File", key="files_upload", label_visibility="collapsed")
    if st.button("Try a sample of support chats", type="primary", key="files_sample"):
        return SAMPLE.name, SAMPLE.read_bytes()
    if upload is None:
        return None
    # Streamlit has no public way to let an upload go, and would hold each until the tab closes.
    if context := get_script_run_ctx():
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
    if not (visitor.last_file_name() or workspace.corrections or workspace.skipped):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if workspace.document:
            st.button("Back to the open file", on_click=st.session_state.pop, args=(IS_OPENING, 0))
        if workspace.corrections:
            show_corrections_download(workspace, "files_kept")
        with st.popover("Forget my work"):
            kept = counted(len(workspace.corrections), "correction")
            say(f"This closes the file and drops {kept}, in every tab. It cannot be undone.")
            st.button("Forget it all", on_click=_forget)


def _forget() -> None:
    visitor.forget()
    clear_filters()
