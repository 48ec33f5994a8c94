"""Keep a value in the visitor's browser, since a reload or a laptop's sleep ends the session."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from emo_demo.ui.shared.browser import run_script


def remember(
    name: str, value: object, restore: Callable[[object], None], scope: Literal["tab", "browser"]
) -> None:
    """Store `value`, which is JSON. While it is None, `restore` gets what was stored, once.

    What comes back is untrusted. A tab forgets its values when it closes.
    """
    settled = f"memory_{name}_is_settled"
    if value is not None:
        st.session_state[settled] = True

    def on_message(stored: object) -> None:
        st.session_state[settled] = True
        restore(stored)

    is_asking = settled not in st.session_state
    data = {"key": f"emo-demo {name}", "scope": scope, "value": value, "isAsking": is_asking}
    run_script("shared/memory.js", data, on_message, name)
