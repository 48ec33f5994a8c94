"""The Analyze page's answer to "why": where the network looked, or which words decided."""

import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.inspection.importance import Target, share_of_budget, targets, word_importance
from emo_demo.ui.shared import markup, reading, word_markup
from emo_demo.ui.shared.picker import pick_one

_ATTENTION, _IMPORTANCE = "Attention", "Word importance"
_VERDICT = "the verdict"
_LIVE_SHARE = 0.08  # of the budget; text that costs more is weighed on request, not on each edit


def show_why(analyzer: Analyzer, analysis: Analysis) -> None:
    """Importance takes a reading for each word, so it is computed only while it is on view."""
    with st.container(horizontal=True, vertical_alignment="center", key="why_heading"):
        title = st.container()
        view = pick_one("Explanation", (_ATTENTION, _IMPORTANCE), "why_view")
    if view == _ATTENTION:
        reading.show_attention(analysis, title)
        return
    with title, st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading("What decided"), width="content")
        target = _pick_target(analyzer, analysis)
    _show_importance(analyzer, analysis, target)


def _pick_target(analyzer: Analyzer, analysis: Analysis) -> Target | None:
    named = {
        word_markup.target_name(analysis, target): target for target in targets(analyzer, analysis)
    }
    choice = st.selectbox(
        "The label to explain",
        [_VERDICT, *named],
        key="why_label",
        label_visibility="collapsed",
        persist_state="session",
    )
    if choice in named:
        return named[choice]
    shown = reading.as_shown(analysis).emotion
    return Target("emocontext", shown.label) if shown and shown != analysis.emotion else None


def _show_importance(analyzer: Analyzer, analysis: Analysis, target: Target | None) -> None:
    asked, importance = st.session_state.get("why_answer", (None, None))
    if asked != (analysis, target):
        if share_of_budget(analyzer, analysis) > _LIVE_SHARE:
            offer = st.empty()
            if not offer.button("Weigh the words of this long text", key="why_weigh"):
                return
            offer.empty()
        importance = word_importance(analyzer, analysis, target)
        st.session_state["why_answer"] = ((analysis, target), importance)
    key = word_markup.importance_key(analysis, importance)
    st.html(word_markup.importance_chat(analysis, importance) + key)
