"""A session's workspace. The browser keeps its corrections, and a token for its open file."""

from collections.abc import Mapping

import streamlit as st

from emo_demo.files.rows import Table, whole
from emo_demo.formatting import shortened
from emo_demo.review.open_files import OpenFiles
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files.pieces import show_problem
from emo_demo.ui.shared.browser import wait_for_browser
from emo_demo.ui.shared.memory import remember_entries

_files = OpenFiles()
_WORKSPACE, _FILE = "files_workspace", "files_file"
_WARNINGS = {
    "blocked": "This browser blocks storage, so only this tab holds your corrections. "
    "Download them before you leave it.",
    "full": "This browser has no room for more corrections. Download them before you leave.",
}


def own_workspace() -> Workspace:
    workspace: Workspace = st.session_state.setdefault(_WORKSPACE, Workspace())
    return workspace


def find_workspace() -> Workspace:
    """With what the browser has kept. Once a run."""
    workspace = own_workspace()
    file = st.session_state.setdefault(_FILE, {})
    # Apart, so that the token finds room when the corrections do not.
    states = [
        remember_entries("file", file, _change_file),
        remember_entries("corrections", workspace.entries(), workspace.change_entries),
    ]
    if None in states:
        wait_for_browser()
    workspace.document = _files.find(file.get("token", ""))
    if not workspace.document:
        workspace.overruled, workspace.dropped = {}, {}
    with st.container():
        if workspace.corrections and (warning := _WARNINGS.get(states[-1] or "")):
            show_problem(warning)
    return workspace


def _change_file(changes: Mapping[str, object]) -> None:
    for key in changes.keys() & {"token", "name"}:
        st.session_state[_FILE].pop(key, None)
        if isinstance(value := changes[key], str):
            st.session_state[_FILE][key] = whole(value[:200])


def open_table(workspace: Workspace, table: Table) -> str:
    """Returns what the user should be told."""
    file, before = st.session_state[_FILE], workspace.document
    news = workspace.open(table)
    if workspace.document and workspace.document is not before:
        _files.close(file.get("token", ""))
        file.update(token=_files.add(workspace.document), name=shortened(table.name, 100))
    return news


def last_file_name() -> str:
    return str(st.session_state[_FILE].get("name", ""))


def forget() -> None:
    _files.close(st.session_state[_FILE].get("token", ""))
    st.session_state.update({_WORKSPACE: Workspace(), _FILE: {}})
