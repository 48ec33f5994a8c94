"""Choose a checkpoint, and keep the few in use loaded for all visitors."""

from functools import lru_cache
from pathlib import Path
from threading import Lock

import streamlit as st

from emo_demo.analyzer import Analyzer
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.folder import DEFAULT, find_checkpoint, last_change

_loading = Lock()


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


def shared_analyzer(name: str) -> Analyzer:
    """Raises `CheckpointError` for one that is missing or broken."""
    folder = find_checkpoint(name)
    with _loading:  # visitors who arrive together wait for one load
        return _load(folder, last_change(folder))


@lru_cache(maxsize=8)
def _load(folder: Path, _last_change: object) -> Analyzer:
    return Analyzer(folder)
