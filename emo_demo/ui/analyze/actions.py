"""What a visitor can do with a result on the Analyze page."""

import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.tours.tour import Slide, chat_of
from emo_demo.ui.analyze.export import analysis_document
from emo_demo.ui.analyze.link import show_link_button
from emo_demo.ui.analyze.pinned import show_pin_button
from emo_demo.ui.shared import reading
from emo_demo.ui.shared.talk import add_to_tour


def show_actions(analyzer: Analyzer, analysis: Analysis) -> None:
    slide = Slide(chat_of([turn.text for turn in analysis.turns]))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="actions"):
        show_pin_button(analysis)
        st.button(
            "🎤 Add to tour",
            key="add_to_tour",
            type="tertiary",
            on_click=add_to_tour,
            args=(slide,),
        )
        show_link_button(analysis)
        st.download_button(
            "📄 Export",
            lambda: analysis_document(analyzer, analysis),
            "analysis.html",
            "text/html",
            key="export_analysis",
            type="tertiary",
            on_click="ignore",
        )
    reading.enable_copying()
