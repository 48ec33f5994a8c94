"""Choose a checkpoint, or one of a few views."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.folder import DEFAULT


def pick_one(label: str, options: Sequence[str], key: str, show_label: bool = False) -> str:
    """A row of buttons, of which one is always on: the first, until another is chosen."""
    if st.session_state.get(key) not in options:
        st.session_state[key] = options[0]
    visibility: Literal["visible", "collapsed"] = "visible" if show_label else "collapsed"
    chosen = st.segmented_control(
        label, options, required=True, key=key, label_visibility=visibility, persist_state="session"
    )
    return chosen or options[0]


def pick_checkpoint(key: str = "model", label: str = "Checkpoint", show_label: bool = True) -> str:
    """Pages that use the same key share the choice."""
    broken = {listing.name: listing.problem is not None for listing in list_checkpoints()}
    names = list(broken) or [DEFAULT]
    return st.selectbox(
        label,
        names,
        key=key,
        format_func=lambda name: f"{name} (broken)" if broken.get(name) else name,
        label_visibility="visible" if show_label else "collapsed",
        persist_state="session",
    )
