"""Links that reproduce an analysis. The text is in the fragment, so no server logs it."""

from html import escape
from urllib.parse import parse_qs, urlencode

import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.limits import MAX_TURNS
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.ui.shared import reading
from emo_demo.ui.shared.browser import run_script
from emo_demo.ui.shared.chat_input import fill_boxes


def show_link_button(analysis: Analysis) -> None:
    fields = [("turn", turn.text) for turn in analysis.turns]
    if st.session_state.get("label_set") == reading.FOUR_CLASSES:
        fields.append(("labels", "4"))
    # The text does not come last, since chat apps cut a final full stop off a link.
    fields.append(("model", analysis.model))
    st.html(
        f'<button type="button" class="emo-action" data-link="{escape(urlencode(fields))}">'
        "<span>🔗 Copy link</span></button>",
        width="content",
    )


def follow_link() -> None:
    """Fill the page from the link that opened it, if one did."""
    run_script("analyze/link.js", on_message=_fill_page)


def _fill_page(fragment: object) -> None:
    fields = parse_qs(str(fragment), keep_blank_values=True)
    turns = fields.get("turn", [])
    if not 1 <= len(turns) <= MAX_TURNS:
        st.toast(f"A link holds one to {MAX_TURNS} turns, and this one does not: copy it again.")
        return
    fill_boxes(turns)
    is_four = fields.get("labels") == ["4"]
    st.session_state["label_set"] = reading.FOUR_CLASSES if is_four else reading.ALL_EMOTIONS
    # Only a listed name will do: a link must not make the server open a folder of its choosing.
    for model in fields.get("model", [])[:1]:
        if model in (listing.name for listing in list_checkpoints()):
            st.session_state["model"] = model
        else:
            st.toast(
                "The link's checkpoint is not here, so the result may differ: add it to weights/.",
                duration="long",
            )
