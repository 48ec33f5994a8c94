"""Keep a value in the visitor's browser, since a reload or a laptop's sleep ends the session."""

import json
from collections.abc import Callable, Mapping, Sequence
from secrets import token_hex

import streamlit as st

from emo_demo.ui.shared.browser import run_script, wait_for_browser


def remember(
    name: str,
    value: object,
    restore: Callable[[object], None],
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
        "json": json.dumps(value),  # Streamlit would import pandas to look at a dict or a list
        # New each time, so that the browser answers again if a rerun swallowed its answer.
        "question": is_asking and token_hex(4),
        "waits": wait,
        "boxes": tuple(boxes),
    }
    run_script("shared/memory.js", data, on_message, name)
    if wait and is_asking:
        wait_for_browser()


def remember_entries(
    name: str, entries: Mapping[str, object], change: Callable[[Mapping[str, object]], None]
) -> str | None:
    """As `remember`, for a dictionary that all tabs share and that outlasts them.

    `change` gets the entries that differ in the browser, and None for those that have gone.
    Returns "kept", "full" or "blocked"; or None until the browser has answered.
    """
    key = f"memory_{name}_exchange"
    exchange = st.session_state.setdefault(
        key, {"session": token_hex(8), "heard": 0, "state": None}
    )

    def on_message(message: object) -> None:
        match message:
            case {"number": int(number), "changes": dict(changes), "state": str(state)}:
                change(changes)
                exchange.update(heard=number, state=state)

    data = {"key": f"emo-demo {name}", "json": json.dumps(entries), **exchange}
    run_script("shared/entries.js", data, on_message, name)
    state: str | None = exchange["state"]
    return state
