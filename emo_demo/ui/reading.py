"""The panels that show one analysis. Each draws only what the checkpoint's heads give."""

from pathlib import Path

import streamlit as st

from emo_demo.analysis import Analysis, Emotion
from emo_demo.labels import EMOCONTEXT, TOXIC_FROM
from emo_demo.ui import glossary, markup
from emo_demo.ui.charts import probability_chart, show_chart
from emo_demo.ui.palette import colour

_COPY_SCRIPT = Path(__file__).with_name("copy.js").read_text(encoding="utf-8")
_ALL_EMOTIONS, _FOUR_CLASSES = "Seven emotions", "Happy / sad / angry / others"


def show_verdict(analysis: Analysis) -> None:
    if emotion := _in_chosen_labels(analysis):
        st.html(markup.verdict(emotion))
    elif analysis.valence:
        level, score = analysis.valence.label, analysis.valence.score
        mood = "joy" if level > 0 else "sadness" if level < 0 else "neutral"
        detail = f"{score:+.1f} on a scale of −3 to +3."
        st.html(markup.banner("🌡️", glossary.VALENCE_LEVELS[level], detail, colour(mood)))
    elif analysis.toxicity:
        highest = max(analysis.toxicity.values())
        symbol, title, mood = (
            ("🚫", "Toxic", "anger") if highest >= TOXIC_FROM else ("✅", "Not toxic", "neutral")
        )
        st.html(markup.banner(symbol, title, f"The highest score is {highest:.0%}.", colour(mood)))
    elif analysis.emoji:
        best = analysis.emoji[0]
        detail = f"The model gives it {best.score:.0%}."
        st.html(markup.banner(best.emoji, "This emoji fits best", detail, colour("neutral")))


def show_probabilities(analysis: Analysis) -> None:
    if not (emotion := _in_chosen_labels(analysis)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading("How likely is each?"), width="stretch")
        if _has_two_label_sets(analysis):
            st.segmented_control(
                "Label set",
                (_ALL_EMOTIONS, _FOUR_CLASSES),
                default=_ALL_EMOTIONS,
                required=True,
                key="label_set",
                label_visibility="collapsed",
                persist_state="session",
            )
    show_chart(probability_chart(emotion), "probabilities", "The probability of each emotion")


def show_emoji(analysis: Analysis) -> None:
    if analysis.emoji:
        st.html(markup.heading("Suggested emoji", "Click one to copy it."))
        st.html(markup.emoji_row(analysis.emoji))
        script = f'<i class="emo-script"></i><script>{_COPY_SCRIPT}</script>'
        st.html(script, unsafe_allow_javascript=True)


def show_attention(analysis: Analysis) -> None:
    if analysis.turns[-1].attention:
        hint = "Stronger shading means more attention. Hover for numbers."
    else:
        hint = "This network has no attention, so nothing is shaded."
    st.html(markup.heading("Where it looked", hint))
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


def _in_chosen_labels(analysis: Analysis) -> Emotion | None:
    wants_four = st.session_state.get("label_set") == _FOUR_CLASSES
    return analysis.emocontext if wants_four and analysis.emocontext else analysis.emotion
