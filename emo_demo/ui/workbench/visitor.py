"""Tie a browser to its workspace, by a cookie that holds a random token and nothing else."""

import streamlit as st

from emo_demo.ui.workbench.store import Store, Workspace

_store = Store()
_TOKEN = "files_token"
_RESTORED = ("model", "files_view", "files_queue", "files_second")


def find_workspace() -> Workspace:
    """An empty one is not stored until `keep` is called."""
    token = st.session_state.get(_TOKEN) or st.context.cookies.get(_cookie_name())
    workspace = _store.find(token)
    if workspace is None:
        return Workspace()
    if _TOKEN not in st.session_state:
        st.session_state[_TOKEN] = token
        for key, value in workspace.settings.items():
            st.session_state.setdefault(key, value)
    return workspace


def keep(workspace: Workspace) -> None:
    """Call when it has grown."""
    if _store.find(st.session_state.get(_TOKEN)) is not workspace:
        st.session_state[_TOKEN] = _store.add(workspace)
    _store.make_room(keep=workspace)


def forget() -> None:
    _store.forget(st.session_state.pop(_TOKEN, ""))


def set_cookie() -> None:
    if token := st.session_state.get(_TOKEN):
        cookie = f"{_cookie_name()}={token}; path=/; SameSite=Strict"
        secure = 'location.protocol === "https:" ? "; Secure" : ""'
        script = f'<script>document.cookie = "{cookie}" + ({secure})</script>'
        st.html(f'<i class="emo-script"></i>{script}', unsafe_allow_javascript=True)


def remember_settings(workspace: Workspace) -> None:
    workspace.settings |= {
        key: st.session_state[key] for key in _RESTORED if key in st.session_state
    }


def _cookie_name() -> str:
    # Browsers share cookies between ports, and two servers must not overwrite each other's.
    return f"emo_files_{st.get_option('server.port')}"
