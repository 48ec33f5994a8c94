"""The parts of the answer card."""

import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.heads.results import Emotion
from emo_demo.ui.analyze.pinned import add_pinned_bars
from emo_demo.ui.analyze.shown import ALL_EMOTIONS, FOUR_CLASSES, Shown
from emo_demo.ui.shared import markup, reading
from emo_demo.ui.shared.charts import probability_chart, show_chart
from emo_demo.ui.shared.picker import pick_one


def wants_figures(analysis: Analysis) -> bool:
    """Behind a notice they take a click, anew for each text."""
    key = f"figures_{hash(tuple(turn.text for turn in analysis.turns))}"
    return not analysis.notice or st.toggle("Show the figures", key=key)


def show_figures(shown: Shown) -> None:
    """Those of the head that gives the verdict, and the emoji."""
    analysis = shown.analysis
    head, result = analysis.answers[0]
    if analysis.emotion:
        _show_probabilities(shown, analysis.emotion)
    elif head.name != "emoji":
        reading.show_panel(analysis, head, result, border=False)
    reading.show_emoji(analysis)


def _show_probabilities(shown: Shown, emotion: Emotion) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = "In four labels, to compare with the pin." if shown.is_folded_to_compare else ""
        st.html(markup.heading("How likely is each?", hint), width="stretch")
        if shown.offers_label_sets:
            pick_one("Label set", (ALL_EMOTIONS, FOUR_CLASSES), "label_set")
    figure = probability_chart(emotion)
    if shown.pinned and shown.pinned.emotion:
        add_pinned_bars(figure, emotion, shown.pinned.emotion)
    show_chart(figure, "probabilities", "The probability of each emotion")
