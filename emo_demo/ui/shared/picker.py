"""Choose a checkpoint, or one of a few views."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.folder import DEFAULT, checkpoint_folders


def pick_one(label: str, options: Sequence[str], key: str, show_label: bool = False) -> str:
    """A row of buttons, of which one is always on: the first, until another is chosen."""
    if st.session_state.get(key) not in options:
        st.session_state[key] = options[0]
    visibility: Literal["visible", "collapsed"] = "visible" if show_label else "collapsed"
    chosen = st.segmented_control(
        label, options, required=True, key=key, label_visibility=visibility, persist_state="session"
    )
    return chosen or options[0]


def is_listed(name: object) -> bool:
    """A name from a link or the browser must not make the server open a folder of its choosing."""
    return isinstance(name, str) and name in checkpoint_folders()


def chosen_checkpoint(key: str = "model") -> str:
    name = st.session_state.get(key)
    return str(name) if is_listed(name) else DEFAULT


def checkpoint_titles() -> dict[str, str]:
    """By name, in the order of a picker."""
    return {
        one.name: one.name
        + (" (broken)" if one.problem else " (reproduction)" if one.is_reproduction else "")
        for one in list_checkpoints()
    }


def pick_checkpoint(key: str = "model", label: str = "Checkpoint", show_label: bool = True) -> str:
    """Pages that use the same key share the choice."""
    titles = checkpoint_titles() or {DEFAULT: DEFAULT}
    return st.selectbox(
        label,
        list(titles),
        key=key,
        format_func=lambda name: titles.get(name, name),
        label_visibility="visible" if show_label else "collapsed",
        persist_state="session",
    )
