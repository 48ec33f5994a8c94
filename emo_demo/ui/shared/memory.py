"""Keep a value in the visitor's browser, since a reload or a laptop's sleep ends the session."""

import json
from collections.abc import Callable, Sequence
from secrets import token_hex
from typing import Literal

import streamlit as st

from emo_demo.ui.shared.browser import run_script, wait_for_browser


def remember(
    name: str,
    value: object,
    restore: Callable[[object], None],
    scope: Literal["tab", "browser"],
    *,
    wait: bool = False,
    boxes: Sequence[str] = (),
) -> None:
    """Store `value`, which is JSON. While it is None, `restore` gets what was stored, once.

    What comes back is untrusted. A tab forgets its values when it closes. With `wait`, a new
    session draws nothing more until the browser has answered, whatever `value` is; and text that
    is still being typed into `boxes` is stored in `value`, under the keys of those widgets.
    """
    settled = f"memory_{name}_is_settled"
    if value is not None and not wait:
        st.session_state[settled] = True

    def on_message(message: object) -> None:
        if settled not in st.session_state and isinstance(message, dict) and "stored" in message:
            if message["stored"] is not None:
                restore(message["stored"])
            st.session_state[settled] = True

    is_asking = settled not in st.session_state
    data: dict[str, object] = {
        "key": f"emo-demo {name}",
        "scope": scope,
        "json": json.dumps(value),  # Streamlit would import pandas to look at a dict or a list
        # New each time, so that the browser answers again if a rerun swallowed its answer.
        "question": is_asking and token_hex(4),
        "waits": wait,
        "boxes": tuple(boxes),
    }
    run_script("shared/memory.js", data, on_message, name)
    if wait and is_asking:
        wait_for_browser()
