"""The panels that show one analysis. Each draws only what the checkpoint's heads give."""

from itertools import cycle
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from emo_demo.analysis import Analysis
from emo_demo.formatting import percent
from emo_demo.heads.declared import HEADS
from emo_demo.heads.kinds import Flags
from emo_demo.labels import EMOCONTEXT
from emo_demo.ui.shared import markup

_COPY_SCRIPT = Path(__file__).with_name("copy.js").read_text(encoding="utf-8")
ALL_EMOTIONS, FOUR_CLASSES = "Seven emotions", "Happy / sad / angry / others"


def show_emoji(analysis: Analysis) -> None:
    if analysis.emoji:
        st.html(markup.heading("Suggested emoji", "Click one to copy it."))
        st.html(markup.emoji_row(analysis.emoji))
        enable_copying()


def enable_copying() -> None:
    """Make the page's copy buttons work."""
    script = f'<i class="emo-script"></i><script>{_COPY_SCRIPT}</script>'
    st.html(script, unsafe_allow_javascript=True)


def show_attention(analysis: Analysis, heading_place: DeltaGenerator | None = None) -> None:
    if analysis.turns[-1].attention:
        hint = "Stronger shade, more attention."
    else:
        hint = "This network has no attention."
    (heading_place or st).html(markup.heading("Where it looked", hint))
    st.html(markup.attention_chat(analysis))


def show_details(analysis: Analysis) -> None:
    """What stands below the first screen."""
    left, right = st.columns(2)
    with left, st.container(border=True, key="tokens"):
        hint = "Text is tidied into tokens. Hover over a dashed tag to see what it means."
        st.html(markup.heading("What it read", hint))
        st.html(markup.token_table(analysis))
    if analysis.emotion and analysis.emotion_alone:
        with right, st.container(border=True, key="context"):
            st.html(markup.heading("What the context changed"))
            st.html(markup.context_comparison(analysis.emotion, analysis.emotion_alone))
    for side, (head, result) in zip(cycle((left, right)), markup.side_answers(analysis)):
        # A name that only a checkpoint knows could clash with a widget's.
        key = head.name if any(head.name == own.name for own in HEADS) else None
        with side, st.container(border=True, key=key):
            rule = (
                f" {percent(head.threshold)} or more is flagged." if isinstance(head, Flags) else ""
            )
            st.html(markup.heading(head.title, head.hint + rule))
            st.html(markup.panel(head, result))


def has_two_label_sets(analysis: Analysis) -> bool:
    return bool(
        analysis.emotion
        and analysis.emocontext
        and set(analysis.emotion.probabilities) != set(EMOCONTEXT)
    )


def as_shown(analysis: Analysis) -> Analysis:
    """With `emotion` in the label set that the visitor chose."""
    if st.session_state.get("label_set") == FOUR_CLASSES and has_two_label_sets(analysis):
        return analysis.with_emotion(analysis.emocontext)
    return analysis
