"""What to do with the corrections: download them, and fine-tune."""

from urllib.parse import urlsplit

import streamlit as st

from emo_demo.files import corrections
from emo_demo.formatting import counted
from emo_demo.hosting.site import Site
from emo_demo.inspection.label_sets import LEAST_TEXTS
from emo_demo.review.document import Document
from emo_demo.review.teaching import finetune_command, teaching_problems
from emo_demo.review.verdicts import Verdicts
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files.pieces import say, show_problem
from emo_demo.ui.shared import markup

_THIS_COMPUTER = (None, "localhost", "127.0.0.1", "::1")


def show_finetuning(workspace: Workspace, verdicts: Verdicts) -> None:
    st.html(markup.heading("Teach it your corrections", f"It takes {LEAST_TEXTS} or more."))
    show_corrections_download(workspace, "files_corrections")
    if not verdicts.run.is_partial and (moved := workspace.in_other_contexts(verdicts.document)):
        say(f"Under other Columns, {counted(moved, 'correction')} would apply to these messages.")
    _show_others(workspace, verdicts.document)
    is_here = _is_on_this_computer()
    say(
        "Run this where you saved them, then pick the new checkpoint under Compare."
        if is_here
        else "Run this where you saved them, on a computer with Emo Demo installed."
    )
    with st.container(key="files_command"):
        st.code(finetune_command(verdicts.run, is_here), language=None, wrap_lines=True)


def _is_on_this_computer() -> bool:
    """A container's visitor types `localhost` too, but comes from outside it."""
    is_local = urlsplit(st.context.url or "").hostname in _THIS_COMPUTER
    return is_local and st.context.ip_address is None and not Site.from_environment().url


def show_label_problems(workspace: Workspace, verdicts: Verdicts) -> None:
    for problem in teaching_problems(workspace.corrections, verdicts.run):
        show_problem(problem)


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


def show_overruled(workspace: Workspace) -> None:
    if not workspace.overruled:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="files_overruled"):
        differ = counted(len(workspace.overruled), "correction")
        say(f"The file differs from your later work here in {differ}. Yours were kept.")
        st.button("Use the file’s", on_click=workspace.take_overruled)
        st.button("Keep mine", on_click=workspace.overruled.clear)


def _show_others(workspace: Workspace, document: Document) -> None:
    if others := len(workspace.from_other_files(document)):
        say(f"The download includes {counted(others, 'correction')} from other files.")
        with st.popover("Drop those"):
            say("They leave this browser. To keep them, download them first.")
            drop = f"Drop {counted(others, 'correction')}"
            st.button(drop, on_click=workspace.drop_others, args=(document,))
    elif workspace.dropped:
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"Dropped {counted(len(workspace.dropped), 'correction')} from other files.")
            st.button("Bring them back", on_click=workspace.undo_drop)
