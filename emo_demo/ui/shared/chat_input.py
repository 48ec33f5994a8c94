"""The Analyze page's text boxes, and the examples that fill them."""

from collections.abc import Sequence

import streamlit as st

from emo_demo.ui.shared.examples import EXAMPLES, FIRST_EXAMPLE
from emo_demo.ui.shared.picker import pick_one

CONVERSATION, SINGLE = "Conversation", "Single message"
BOXES = {
    "first_turn": "You",
    "second_turn": "The other person",
    "last_turn": "You again: the turn to judge",
}


def fill_boxes(turns: Sequence[str]) -> None:
    """Call before the boxes are drawn. A single message leaves the hidden earlier turns alone."""
    st.session_state["mode"] = CONVERSATION if len(turns) > 1 else SINGLE
    padded = ["", *turns] if len(turns) == 2 else turns
    st.session_state.update(zip(reversed(BOXES), reversed(padded), strict=False))


def show_examples() -> None:
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="examples"):
        st.markdown("Try:", width="content")
        for index, (name, turns) in enumerate(EXAMPLES.items()):
            st.button(name, key=f"example_{index}", on_click=fill_boxes, args=(turns,))


def ask_for_turns() -> list[str]:
    if "mode" not in st.session_state:
        fill_boxes(FIRST_EXAMPLE)
    pick_one("Mode", (CONVERSATION, SINGLE), "mode")
    with st.container(key="chat_boxes"):
        for key, label in _boxes_in_use().items():
            st.text_input(
                label,
                key=key,
                live=True,  # not a delay such as "150ms", which Streamlit imports pandas to parse
                placeholder="Type here" if key == "last_turn" else "Optional",
                autocomplete="off",
                persist_state="session",
            )
    return typed_turns()


def typed_turns() -> list[str]:
    return [st.session_state.get(key, "") for key in _boxes_in_use()]


def _boxes_in_use() -> dict[str, str]:
    return {"last_turn": "Your message"} if st.session_state.get("mode") == SINGLE else BOXES
