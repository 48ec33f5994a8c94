"""What the page asks about a file's columns."""

from dataclasses import replace
from typing import Any

import streamlit as st

from emo_demo.files.dates import DateOrder
from emo_demo.files.headers import distinct_names
from emo_demo.files.proposals import doubted_name, looks_like_one_chat
from emo_demo.formatting import shortened
from emo_demo.limits import MAX_TURNS
from emo_demo.review.document import Document
from emo_demo.review.findings.outline import Outline
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files import visitor
from emo_demo.ui.files.pieces import say
from emo_demo.ui.shared.markup import literal

_ROLES = {
    "speaker": "Speaker",
    "conversation": "Conversation",
    "time": "Date or time",
    "label": "Label: the right answer",
}
_ORDERS = {DateOrder.DAY_FIRST: "The day", DateOrder.MONTH_FIRST: "The month"}
_NONE = -1


def offer_chats(workspace: Workspace, document: Document) -> None:
    if name := doubted_name(document.table.header, document.columns):
        question = f"Each row is judged alone. Are those that share a “{name}” a chat?"
        action, change = "Read them as chats", _use_doubted
    elif looks_like_one_chat(document.table.rows, document.columns):
        question = "A few people take turns here, but each row is judged alone. Is it one chat?"
        action, change = "Read as one chat", _toggle_one_chat
    else:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        say(question)
        st.button(action, on_click=change, args=(workspace, document))


def ask_date_order(outline: Outline) -> None:
    """Only where the file does not tell. The answer may change which rows are context."""
    workspace = visitor.own_workspace()
    if not (outline.doubt and (document := workspace.document)):
        return
    key = _key(document, f"date_order_{document.columns.time}")

    def keep() -> None:
        workspace.use(document, replace(document.columns, date_order=st.session_state[key]))

    st.segmented_control(
        f"In {literal(outline.doubt)}, which comes first?",
        list(_ORDERS),
        default=document.columns.date_order,
        format_func=_ORDERS.__getitem__,
        key=key,
        on_change=keep,
    )


def ask_for_columns(workspace: Workspace, document: Document) -> None:
    names = [shortened(name, 60) for name in distinct_names(document.table.header)]
    places = range(len(names))
    st.multiselect(
        "The message, or up to three turns in order",
        places,
        document.columns.turns,
        format_func=names.__getitem__,
        max_selections=MAX_TURNS,
        key=_key(document, "turns"),
        on_change=_change_columns,
        args=(workspace, document),
    )
    for role, title in _ROLES.items():
        place = getattr(document.columns, role)
        st.selectbox(
            title,
            [_NONE, *places],
            0 if place is None else place + 1,
            format_func=[*names, "(none)"].__getitem__,
            key=_key(document, role),
            on_change=_change_columns,
            args=(workspace, document),
        )
    st.checkbox(
        "The rows are one chat",
        document.columns.one_chat,
        key=_key(document, f"one_chat_{document.columns.one_chat}"),
        disabled=document.columns.conversation is not None or len(document.columns.turns) > 1,
        on_change=_toggle_one_chat,
        args=(workspace, document),
    )
    say("In a conversation, each message is judged after the two before it.")


def _use_doubted(workspace: Workspace, document: Document) -> None:
    columns = document.columns
    workspace.use(document, replace(columns, conversation=columns.doubted, doubted=None))


def _toggle_one_chat(workspace: Workspace, document: Document) -> None:
    workspace.use(document, replace(document.columns, one_chat=not document.columns.one_chat))


def _change_columns(workspace: Workspace, document: Document) -> None:
    turns = tuple(st.session_state[_key(document, "turns")]) or document.columns.turns
    chosen = {role: st.session_state[_key(document, role)] for role in _ROLES}
    places: dict[str, Any] = {role: None if p == _NONE else p for role, p in chosen.items()}
    one_chat = document.columns.one_chat and places["conversation"] is None and len(turns) == 1
    if places["time"] != document.columns.time:
        places |= {"clock": None, "date_order": None}
    workspace.use(document, replace(document.columns, turns=turns, one_chat=one_chat, **places))


def _key(document: Document, role: str) -> str:
    """A new one makes a box show a column that was chosen elsewhere."""
    return f"files_{role}_{document.id}" + "_doubted" * (document.columns.doubted is not None)
