"""Take an example from the audience, without losing the place in the tour."""

import streamlit as st

from emo_demo.analysis import STATUS_SENTENCES
from emo_demo.limits import MAX_TURN_CHARACTERS
from emo_demo.tours.masking import mask_unfinished
from emo_demo.tours.tour import chat_of
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.browser import run_script
from emo_demo.ui.shared.talk import GUEST_BOXES, Talk, guest_slide, is_masking

_LABELS = (
    "Earlier, the same person (optional)",
    "Then the other person (optional)",
    "The message to judge",
)
_MASKED = "guest_masked"  # for each box, what was typed and how to show it


def ask_the_audience(talk: Talk) -> None:
    with st.container(key="stage_audience"):
        st.html('<div class="emo-title"><h1>An example from the audience</h1></div>')
        with (
            st.container(key="masked_boxes" if is_masking() else None),
            st.form("guest", border=False),
        ):
            for key, label in zip(GUEST_BOXES, _LABELS, strict=True):
                st.text_input(label, key=key, autocomplete="off")
            st.form_submit_button("Show it", key="guest_show", on_click=_invite, args=(talk,))
        masked = st.session_state.get(_MASKED, ()) if is_masking() else None
        run_script("present/audience.js", {"boxes": GUEST_BOXES, "masked": masked}, _mask)
        if talk.problem:
            st.html(markup.notice(talk.problem))
        st.button("Return to the tour", key="stage_resume", type="tertiary", on_click=talk.resume)


def _mask(typed: object) -> None:
    if isinstance(typed, dict):
        texts = (str(typed.get(key, "")) for key in GUEST_BOXES)
        st.session_state[_MASKED] = tuple(
            (text, mask_unfinished(text[:MAX_TURN_CHARACTERS])) for text in texts
        )


def _invite(talk: Talk) -> None:
    turns = chat_of([st.session_state[key] for key in GUEST_BOXES])
    if not turns[-1]:
        talk.problem = STATUS_SENTENCES["empty"]
    elif max(map(len, turns)) > MAX_TURN_CHARACTERS:
        talk.problem = STATUS_SENTENCES["too_long"]
    else:
        talk.invite(guest_slide(turns))
        st.session_state.update(dict.fromkeys(GUEST_BOXES, ""))
