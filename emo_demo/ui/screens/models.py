"""Every checkpoint: its scores, its card, and how it answers beside the others."""

import streamlit as st

from emo_demo.errors import CheckpointError
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.scores import Report, read_report
from emo_demo.ui.models.detail import show_detail
from emo_demo.ui.models.overview import panel_section, task_sections
from emo_demo.ui.models.side_by_side import show_side_by_side
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.picker import pick_one

_OVERVIEW, _SIDE_BY_SIDE, _DETAIL = "All checkpoints", "Side by side", "One in detail"

st.html(
    '<div class="emo-title"><h1>Models</h1>'
    "<span>Our two, your own, and reproductions of published systems.</span></div>"
)
view = pick_one("View", (_OVERVIEW, _SIDE_BY_SIDE, _DETAIL), "models_view")
listings = list_checkpoints()
if view == _SIDE_BY_SIDE:
    show_side_by_side(listings)
elif view == _DETAIL:
    show_detail()
else:
    reports = {}
    for listing in listings:
        try:
            reports[listing.name] = read_report(listing.folder)
        except CheckpointError as error:
            reports[listing.name] = Report()
            st.html(markup.notice(str(error)))
    for section in filter(None, [panel_section(reports), *task_sections(listings, reports)]):
        st.container(border=True).html(section)
    st.html(
        '<p class="emo-caveat">In brackets is the 95% interval: where two overlap widely, the '
        "difference may be chance. Scores on different tests cannot be compared. Speed is for a "
        "batch on one core of the machine that saved the scores.</p>"
    )
