"""Open a table or a chat log: see its mood, find the model's mistakes, and correct them."""

import streamlit as st

from emo_demo.errors import CheckpointError
from emo_demo.loaded import shared_analyzer
from emo_demo.review.document import Document
from emo_demo.review.verdicts import Verdicts
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files import pieces, toolbar, visitor
from emo_demo.ui.files.columns import offer_chats
from emo_demo.ui.files.compare import show_comparison
from emo_demo.ui.files.opening import IS_OPENING, NEWS, show_opening
from emo_demo.ui.files.overview import show_overview
from emo_demo.ui.files.progress import scored_so_far
from emo_demo.ui.files.review import show_review
from emo_demo.ui.files.table import show_table
from emo_demo.ui.files.teaching import show_overruled
from emo_demo.ui.files.timeline import show_timeline
from emo_demo.ui.shared.browser import run_script
from emo_demo.ui.shared.picker import pick_checkpoint, pick_one


def show_document(workspace: Workspace, document: Document, model: str) -> None:
    views = ["Overview", "Table", *["Timeline"] * document.has_chats, "Review", "Compare"]
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with bar:
        # Not tabs: those draw every view at once, and a hidden button still answers its key.
        view = pick_one("View", views, "files_view")
        st.space("stretch")
        toolbar.show_actions(workspace, document)
    run_script("files/focus.js")
    with st.container():
        if news := st.session_state.get(NEWS):
            pieces.show_news(news)
        show_overruled(workspace)
        offer_chats(workspace, document)
    analyzer = shared_analyzer(model)
    # A row must not change under a reviewer's finger, and Compare has a second run to wait for.
    run = scored_so_far(document, analyzer, redraws=view not in ("Review", "Compare"))
    if run.done == len(document.turns):
        st.session_state.pop(NEWS, None)
    elif view == "Compare" and not run.is_stopped:
        return
    document = document.first(run.done)
    with bar:
        toolbar.show_downloads(workspace, document, run)
    verdicts = Verdicts(document, run, workspace.corrections, skipped=workspace.skipped)
    if view == "Overview":
        show_overview(verdicts)
    elif view == "Table":
        show_table(workspace, verdicts, analyzer)
    elif view == "Timeline":
        show_timeline(verdicts)
    elif view == "Review":
        show_review(workspace, verdicts, analyzer)
    else:
        show_comparison(workspace, verdicts, analyzer)


workspace = visitor.find_workspace()
document = None if st.session_state.get(IS_OPENING) else workspace.document
with st.container(horizontal=True, vertical_alignment="center"):
    toolbar.show_title(document)
    with st.container(width=230):
        model = pick_checkpoint(show_label=False)

if document is None:
    show_opening(workspace)
else:
    try:
        show_document(workspace, document, model)
    except CheckpointError as error:
        pieces.show_problem(str(error))
