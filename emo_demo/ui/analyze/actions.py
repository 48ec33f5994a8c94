"""What a visitor can do with a result on the Analyze page."""

import streamlit as st

from emo_demo.tours.tour import Slide, chat_of
from emo_demo.ui.analyze.export import analysis_document
from emo_demo.ui.analyze.link import show_link_button
from emo_demo.ui.analyze.shown import Shown, pin, unpin
from emo_demo.ui.shared.chat_input import typed_turns
from emo_demo.ui.shared.talk import add_to_tour
from emo_demo.ui.shared.why import chosen_target


def show_actions(shown: Shown | None) -> None:
    """With no result on screen, a pin can still be removed."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="actions"):
        if st.session_state.get("pinned"):
            st.button("📌 Unpin", key="pin", type="tertiary", on_click=unpin)
        elif shown:
            st.button("📌 Pin", key="pin", type="tertiary", on_click=pin)
        if not shown:
            return
        st.button(
            "🎤 Add to tour",
            key="add_to_tour",
            type="tertiary",
            on_click=lambda: add_to_tour(Slide(chat_of(typed_turns()))),
        )
        show_link_button(shown)
        target = chosen_target(shown.analyzer, shown.analysis)
        st.download_button(
            "📄 Export",
            lambda: analysis_document(shown, target),
            "analysis.html",
            "text/html",
            key="export_analysis",
            type="tertiary",
            on_click="ignore",
        )
