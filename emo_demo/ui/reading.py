"""The panels that show one analysis. Each draws only what the checkpoint's heads give."""

from dataclasses import replace
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from emo_demo.analysis import Analysis
from emo_demo.labels import EMOCONTEXT, TOXIC_FROM
from emo_demo.ui import markup
from emo_demo.ui.charts import probability_chart, show_chart
from emo_demo.ui.pinned import add_pinned_bars

_COPY_SCRIPT = Path(__file__).with_name("copy.js").read_text(encoding="utf-8")
ALL_EMOTIONS, FOUR_CLASSES = "Seven emotions", "Happy / sad / angry / others"


def show_verdict(analysis: Analysis) -> None:
    st.html(markup.banner(*markup.headline(as_shown(analysis))))


def show_probabilities(analysis: Analysis, pinned: Analysis | None = None) -> None:
    if not (emotion := as_shown(analysis).emotion):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading("How likely is each?"), width="stretch")
        if _has_two_label_sets(analysis):
            st.session_state.setdefault("label_set", ALL_EMOTIONS)
            st.segmented_control(
                "Label set",
                (ALL_EMOTIONS, FOUR_CLASSES),
                required=True,
                key="label_set",
                label_visibility="collapsed",
                persist_state="session",
            )
    figure = probability_chart(emotion)
    if pinned and (before := as_shown(pinned).emotion):
        add_pinned_bars(figure, emotion, before)
    show_chart(figure, "probabilities", "The probability of each emotion")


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
        hint = (
            "Text is tidied into tokens by ekphrasis. Hover over a dashed tag to see what it means."
        )
        st.html(markup.heading("What it read", hint))
        st.html(markup.token_table(analysis))
    if analysis.emotion and analysis.emotion_alone:
        with right, st.container(border=True, key="context"):
            st.html(markup.heading("What the context changed"))
            st.html(markup.context_comparison(analysis.emotion, analysis.emotion_alone))
    if analysis.valence:
        with left, st.container(border=True, key="valence"):
            st.html(markup.heading("Valence", "How negative or positive the writer feels."))
            st.html(markup.valence_scale(analysis.valence))
    if analysis.toxicity:
        with right, st.container(border=True, key="toxicity"):
            st.html(
                markup.heading(
                    "Toxicity", f"Six separate scores. {TOXIC_FROM:.0%} or more is flagged."
                )
            )
            st.html(markup.toxicity_bars(analysis.toxicity))


def _has_two_label_sets(analysis: Analysis) -> bool:
    return bool(
        analysis.emotion
        and analysis.emocontext
        and set(analysis.emotion.probabilities) != set(EMOCONTEXT)
    )


def as_shown(analysis: Analysis) -> Analysis:
    """With `emotion` in the label set that the visitor chose."""
    if st.session_state.get("label_set") == FOUR_CLASSES and _has_two_label_sets(analysis):
        return replace(analysis, emotion=analysis.emocontext)
    return analysis
