"""Choose a checkpoint."""

import streamlit as st

from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.folder import DEFAULT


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
