"""Run one of our scripts in the visitor's browser, and hear back from it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

_SCRIPTS = Path(__file__).parents[1]


def run_script(
    path: str,
    data: dict[str, object] | None = None,
    on_message: Callable[[object], None] = lambda _: None,
    instance: str = "",
) -> None:
    """The script gets `data`. What it sends with `setTriggerValue("message", …)` is untrusted."""
    name = f"script_{Path(path).stem}"
    key = name + instance
    mount = st.components.v2.component(name, js=_source(path), isolate_styles=False)

    def hear() -> None:
        if key in st.session_state:  # a message may arrive after its page has been left
            on_message(st.session_state[key].get("message"))

    mount(key=key, data=data, on_message_change=hear)


def wait_for_browser() -> None:
    """End this run: a script's message starts the next. A session with no browser goes on."""
    if st.context.url:
        st.html('<i class="emo-script emo-waiting"></i>')
        st.stop()


@cache
def _source(path: str) -> str:
    return "\n".join((_SCRIPTS / name).read_text("utf-8") for name in ("shared/prelude.js", path))
