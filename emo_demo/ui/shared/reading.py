"""The panels that show one analysis. Each draws only what the checkpoint's heads give."""

from itertools import cycle
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from emo_demo.analysis import Analysis
from emo_demo.heads.declared import HEADS
from emo_demo.heads.kinds import Declaration
from emo_demo.ui.shared import markup


def show_emoji(analysis: Analysis) -> None:
    if analysis.emoji:
        st.html(markup.heading("Suggested emoji", "Click one to copy it."))
        st.html(markup.emoji_row(analysis.emoji))


def show_attention(analysis: Analysis, heading_place: DeltaGenerator | None = None) -> None:
    if analysis.turns[-1].attention:
        hint = "Stronger shade, more attention."
    else:
        hint = "This network has no attention to show."
    (heading_place or st).html(markup.heading("Where it looked", hint))
    st.html(markup.attention_chat(analysis))


def show_details(analysis: Analysis, without: str = "") -> None:
    """What stands below the first screen. `without` names a head that is shown elsewhere."""
    left, right = st.columns(2)
    with left, st.container(border=True, key="tokens"):
        hint = "Text is tidied into tokens. Point at a dashed tag to see what it means."
        st.html(markup.heading("What it read", hint))
        st.html(markup.token_table(analysis))
    if analysis.emotion and analysis.emotion_alone:
        with right, st.container(border=True, key="context"):
            st.html(markup.heading("What the context changed"))
            st.html(markup.context_comparison(analysis.emotion, analysis.emotion_alone))
    others = [answer for answer in markup.side_answers(analysis) if answer[0].name != without]
    for side, (head, result) in zip(cycle((left, right)), others):
        with side:
            show_panel(analysis, head, result)


def show_panel(analysis: Analysis, head: Declaration, result: Any, border: bool = True) -> None:
    # A name that only a checkpoint knows could clash with a widget's.
    key = head.name if any(head.name == own.name for own in HEADS) else None
    with st.container(border=border, key=key):
        st.html(markup.panel_heading(analysis, head))
        st.html(markup.panel(head, result))
