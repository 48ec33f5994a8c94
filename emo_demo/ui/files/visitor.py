"""Tie a browser to its workspace, by a random token that the browser keeps."""

import streamlit as st

from emo_demo.review.store import Store, Workspace
from emo_demo.ui.shared.memory import remember

_store = Store()
_TOKEN, _UNSET = "files_token", "files_unset"
_RESTORED = ("model", "files_view", "files_queue", "files_second")


def find_workspace() -> Workspace:
    """An empty one is not stored until `keep` is called."""
    st.session_state.setdefault(_UNSET, [key for key in _RESTORED if key not in st.session_state])
    token = st.session_state.get(_TOKEN)
    remember("files", token, _restore, "browser")
    return _store.find(token) or Workspace()


def _restore(token: object) -> None:
    if workspace := _store.find(str(token)):
        unset = workspace.settings.keys() & st.session_state[_UNSET]
        st.session_state.update({_TOKEN: token} | {key: workspace.settings[key] for key in unset})


def keep(workspace: Workspace) -> None:
    """Call when it has grown."""
    if _store.find(st.session_state.get(_TOKEN)) is not workspace:
        st.session_state[_TOKEN] = _store.add(workspace)
    _store.make_room(keep=workspace)


def forget() -> None:
    _store.forget(st.session_state.pop(_TOKEN, ""))


def remember_settings(workspace: Workspace) -> None:
    workspace.settings |= {
        key: st.session_state[key] for key in _RESTORED if key in st.session_state
    }
