"""Run one of our scripts in the visitor's browser, and hear back from it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

_SCRIPTS = Path(__file__).parent


def run_script(
    path: str,
    data: dict[str, object] | None = None,
    on_message: Callable[[object], None] = lambda _: None,
) -> None:
    """The script gets `data`. What it sends with `setTriggerValue("message", …)` is untrusted."""
    key = f"script_{Path(path).stem}"
    mount = st.components.v2.component(key, js=_source(path), isolate_styles=False)
    mount(
        key=key,
        data=data,
        on_message_change=lambda: on_message(st.session_state[key].get("message")),
    )


@cache
def _source(path: str) -> str:
    return (_SCRIPTS / path).read_text(encoding="utf-8")
