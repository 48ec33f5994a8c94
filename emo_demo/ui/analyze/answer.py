"""The parts of the answer card."""

import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.ui.analyze.pinned import add_pinned_bars
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.charts import probability_chart, show_chart
from emo_demo.ui.shared.picker import pick_one
from emo_demo.ui.shared.reading import ALL_EMOTIONS, FOUR_CLASSES, as_shown, has_two_label_sets


def wants_figures(analysis: Analysis) -> bool:
    """Behind a notice they take a click, anew for each text."""
    key = f"figures_{hash(tuple(turn.text for turn in analysis.turns))}"
    return not analysis.notice or st.toggle("Show the figures", key=key)


def show_probabilities(analysis: Analysis, pinned: Analysis | None = None) -> None:
    if not (emotion := as_shown(analysis).emotion):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading("How likely is each?"), width="stretch")
        if has_two_label_sets(analysis):
            pick_one("Label set", (ALL_EMOTIONS, FOUR_CLASSES), "label_set")
    figure = probability_chart(emotion)
    if pinned and (before := as_shown(pinned).emotion):
        add_pinned_bars(figure, emotion, before)
    show_chart(figure, "probabilities", "The probability of each emotion")
