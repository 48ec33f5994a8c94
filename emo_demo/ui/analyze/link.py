"""Links that reproduce the page. The text is in the fragment, so no server logs it."""

import json
from html import escape
from secrets import token_hex
from urllib.parse import parse_qs, urlencode

import streamlit as st

from emo_demo.hosting.site import Site
from emo_demo.limits import MAX_TURNS
from emo_demo.ui.analyze.shown import ALL_EMOTIONS, FOUR_CLASSES, Shown
from emo_demo.ui.shared import why
from emo_demo.ui.shared.browser import run_script, wait_for_browser
from emo_demo.ui.shared.chat_input import fill_boxes
from emo_demo.ui.shared.picker import is_listed

_IS_READ = "link_is_read"


def show_link_button(shown: Shown) -> None:
    turns = [turn.text for turn in shown.analysis.turns]
    fields = [("turn", turn) for turn in turns]
    if shown.pinned:
        fields += [("pinned", turn.text) for turn in shown.pinned.turns]
        fields.append(("pinned_model", shown.pinned.model))
    if st.session_state.get("label_set") == FOUR_CLASSES:
        fields.append(("labels", "4"))
    if st.session_state.get("why_view") == why.IMPORTANCE:
        fields.append(("why", st.session_state.get("why_label", why.VERDICT)))
    # The text does not come last, since chat apps cut a final full stop off a link.
    fields.append(("model", shown.analysis.model))
    link = f"{Site.from_environment().url}#{urlencode(fields)}"
    st.html(
        f'<button type="button" class="emo-action" data-link="{escape(link)}" '
        f'data-turns="{escape(json.dumps(turns))}"><span>🔗 Copy link</span></button>',
        width="content",
    )


def follow_link() -> None:
    """Fill the page from the link that opened it, if one did, before anything else is shown."""
    is_asking = _IS_READ not in st.session_state
    run_script("analyze/link.js", {"question": is_asking and token_hex(4)}, _fill_page)
    if is_asking:
        wait_for_browser()


def _fill_page(fragment: object) -> None:
    st.session_state[_IS_READ] = True
    fields = parse_qs(str(fragment), keep_blank_values=True)
    if not (turns := fields.get("turn")):
        return
    if len(turns) > MAX_TURNS:
        st.toast(f"A link holds one to {MAX_TURNS} turns, and this one does not: copy it again.")
        return
    fill_boxes(turns)
    first = {name: values[0] for name, values in fields.items()}
    st.session_state.update(
        label_set=FOUR_CLASSES if first.get("labels") == "4" else ALL_EMOTIONS,
        why_view=why.IMPORTANCE if "why" in first else why.ATTENTION,
        why_label=first.get("why", why.VERDICT),
    )
    if "pinned" in fields:
        st.session_state["pinned"] = {"turns": fields["pinned"], "model": first.get("pinned_model")}
    if is_listed(first.get("model")):
        st.session_state["model"] = first["model"]
    elif "model" in first:
        st.toast(
            "The link's checkpoint is not here, so the result may differ: add it to weights/.",
            duration="long",
        )
