"""One conversation, with each turn's reading."""

import math
from html import escape

import streamlit as st

from emo_demo.files.dates import moment_text
from emo_demo.formatting import shortened
from emo_demo.reports import parts
from emo_demo.review.findings.answers import Findings
from emo_demo.review.findings.conversations import Conversation

_TURNS_A_PAGE = 50
_OPEN = "files_open_chat"


def open_chat(findings: Findings, conversation: Conversation) -> None:
    st.session_state[_OPEN] = findings.document.id, conversation.rows[0]


def _close_chat() -> None:
    st.session_state.pop(_OPEN, None)


def show_open_chat(findings: Findings) -> None:
    """It stays open while newly scored rows draw the page again."""
    document, row = st.session_state.get(_OPEN, ("", 0))
    if document == findings.document.id:
        for conversation in findings.conversations:
            if row in conversation.rows:
                _show_chat(findings, conversation)


@st.dialog("Each turn's reading", width="medium", on_dismiss=_close_chat)
def _show_chat(findings: Findings, conversation: Conversation) -> None:
    """A long one opens at the line that shows how it went."""
    rows, course = conversation.rows, conversation.course
    telling = course.telling if course else None
    st.html(parts.conversation(findings, conversation))
    pages, page = math.ceil(len(rows) / _TURNS_A_PAGE), 1
    if pages > 1:
        opening = 0 if telling is None else rows.index(telling) // _TURNS_A_PAGE
        page = st.pagination(pages, default=opening + 1, key="files_chat_page")
    shown = rows[(page - 1) * _TURNS_A_PAGE :][:_TURNS_A_PAGE]
    turns = "".join(_turn(findings, row, row == telling) for row in shown)
    st.html(f'<ol class="emo-transcript">{turns}</ol>')


def _turn(findings: Findings, row: int, is_telling: bool) -> str:
    document, outline = findings.document, findings.outline
    cells, moment = document.table.rows[row], outline.times[row]
    when = moment_text(moment) if moment else document.columns.time_of(cells)
    about = (document.columns.speaker_of(cells), when, f"line {cells.line:,}")
    reading = parts.mood(findings, row) if findings.moods.scored[row] else "not scored"
    kinds = "agent " * bool(outline.sides and outline.sides.is_agent[row]) + "telling" * is_telling
    return (
        f'<li class="{kinds}"><p>{escape(shortened(findings.text(row), 5_000))}</p><div>{reading}'
        f"<small>{escape(' · '.join(shortened(part, 40) for part in about if part))}</small>"
        "</div></li>"
    )
