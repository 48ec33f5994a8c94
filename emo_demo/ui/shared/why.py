"""The Analyze page's answer to "why": where the network looked, or which words decided."""

import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.inspection.importance import Target, share_of_budget, targets, word_importance
from emo_demo.ui.shared import markup, reading, word_markup
from emo_demo.ui.shared.picker import pick_one

ATTENTION, IMPORTANCE = "Attention", "Word importance"
VERDICT = "the verdict"
_LIVE_SHARE = 0.08  # of the budget; text that costs more is weighed on request, not on each edit


def show_why(analyzer: Analyzer, analysis: Analysis) -> None:
    """Importance takes a reading for each word, so call this last. It runs only while on view."""
    with st.container(horizontal=True, vertical_alignment="center", key="why_heading"):
        title = st.container()
        view = pick_one("Explanation", (ATTENTION, IMPORTANCE), "why_view")
    if view == ATTENTION:
        reading.show_attention(analysis, title)
        return
    with title, st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading("What decided"), width="content")
        st.selectbox(
            "The label to explain",
            [VERDICT, *_named_targets(analyzer, analysis)],
            key="why_label",
            label_visibility="collapsed",
            persist_state="session",
        )
    _show_importance(analyzer, analysis, chosen_target(analyzer, analysis))


def chosen_target(analyzer: Analyzer, analysis: Analysis) -> Target | None:
    """None stands for the checkpoint's own verdict."""
    if named := _named_targets(analyzer, analysis).get(st.session_state.get("why_label", "")):
        return named
    emotion = analysis.emotion
    is_folded = emotion and tuple(emotion.probabilities) != analysis.heads["emotion"].labels
    return Target("emocontext", emotion.label) if emotion and is_folded else None


def _named_targets(analyzer: Analyzer, analysis: Analysis) -> dict[str, Target]:
    return {word_markup.target_name(analysis, one): one for one in targets(analyzer, analysis)}


def _show_importance(analyzer: Analyzer, analysis: Analysis, target: Target | None) -> None:
    asked, importance = st.session_state.get("why_answer", (None, None))
    slot = st.empty()
    if asked != (analysis, target):
        is_long = share_of_budget(analyzer, analysis) > _LIVE_SHARE
        if is_long and not slot.button("Weigh the words of this long text", key="why_weigh"):
            return

        def on_progress(share: float) -> None:
            # Streamlit ends an outdated run only when it draws or reads the session's state.
            if is_long:
                slot.progress(share, "Weighing the words")
            st.session_state.get("why_answer")

        importance = word_importance(analyzer, analysis, target, on_progress)
        st.session_state["why_answer"] = ((analysis, target), importance)
    key = word_markup.importance_key(analysis, importance)
    slot.html(word_markup.importance_chat(analysis, importance) + key)
