"""Take an example from the audience, without losing the place in the tour."""

import streamlit as st

from emo_demo.analysis import STATUS_SENTENCES
from emo_demo.limits import MAX_TURN_CHARACTERS
from emo_demo.tours.tour import Slide, chat_of
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.talk import Talk

_BOXES = {
    "guest_first": "Earlier, the same person (optional)",
    "guest_second": "Then the other person (optional)",
    "guest_last": "The message to judge",
}


def ask_the_audience(talk: Talk) -> None:
    with st.container(key="stage_audience"):
        st.html('<div class="emo-title"><h1>An example from the audience</h1></div>')
        with st.form("guest", border=False):
            for key, label in _BOXES.items():
                st.text_input(label, key=key, autocomplete="off")
            st.form_submit_button("Show it", key="guest_show", on_click=_invite, args=(talk,))
        if talk.problem:
            st.html(markup.notice(talk.problem))
        st.button("Return to the tour", key="stage_resume", type="tertiary", on_click=talk.resume)


def _invite(talk: Talk) -> None:
    turns = chat_of([st.session_state[key] for key in _BOXES])
    if not turns[-1]:
        talk.problem = STATUS_SENTENCES["empty"]
    elif max(map(len, turns)) > MAX_TURN_CHARACTERS:
        talk.problem = STATUS_SENTENCES["too_long"]
    else:
        show = "context" if len(turns) > 1 else "reading"
        talk.invite(Slide(turns, title="From the audience", show=show))
