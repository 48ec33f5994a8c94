"""What leads the Overview: conversations, themes, the trend and groups."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from emo_demo.formatting import shortened
from emo_demo.reports import parts
from emo_demo.reports.saving import PAGE, report_bytes
from emo_demo.review.document import Document
from emo_demo.review.findings import summary
from emo_demo.review.findings.answers import Findings
from emo_demo.review.findings.groups import Grouping
from emo_demo.review.findings.outline import MOST_GROUPINGS, Outline
from emo_demo.review.questions import Whose
from emo_demo.review.timeline import by_speaker
from emo_demo.review.verdicts import Verdicts
from emo_demo.ui.files.chat import open_chat, show_open_chat
from emo_demo.ui.files.columns import ask_date_order
from emo_demo.ui.files.pieces import say
from emo_demo.ui.files.table import filter_by_rows
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.markup import literal

_CONVERSATIONS_A_PAGE = 8
_MOST_SPEAKERS = 1_000
_FILES = {
    PAGE: ("One page of findings (HTML)", "report"),
    ".xlsx": ("Each conversation (Excel)", "conversations"),
    ".csv": ("Each conversation (CSV)", "conversations"),
}


def show_scope(findings: Findings, verdicts: Verdicts) -> None:
    outline = findings.outline
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key="files_scope"
    ):
        say(f"{summary.scope(findings)} {summary.UPSET_MEANS} {summary.whose_note(outline)}")
        if outline.sides or findings.document.columns.speaker is not None:
            with st.popover("Whose messages"):
                _ask_whose(outline)
        so_far = f"-first-{verdicts.run.done}" * findings.is_partial
        with st.popover("Report", type="primary", disabled=not findings.rows):
            say("The page needs no network, and prints on one or two sheets.")
            for suffix, (title, kind) in _FILES.items():
                st.download_button(
                    title,
                    partial(report_bytes, suffix, findings, verdicts),
                    f"{Path(findings.document.table.name).stem}-{kind}{so_far}{suffix}",
                    on_click="ignore",
                )


def show_answers(findings: Findings, verdicts: Verdicts) -> None:
    left, right = st.columns(2)
    with left:
        _show_conversations(findings)
    with right, st.container(border=True, key="files_themes", gap="xsmall"):
        _show_themes(findings, verdicts)
    # Under whichever column is shorter.
    is_left_short = len(findings.conversations[:_CONVERSATIONS_A_PAGE]) <= len(findings.themes) + 2
    with left if is_left_short else right:
        _show_trend(findings)
    with right:
        _show_groups(findings, verdicts)


def _answer(document: Document, question: str, tidy: Callable[[Any], Any] | None = None) -> Any:
    """A widget's key and callback. The document keeps the answer, so that it survives a reload."""
    key = f"files_{question}_{document.id}_{hash(document.columns)}"

    def keep() -> None:
        given = st.session_state[key]
        document.questions = replace(
            document.questions, **{question: tidy(given) if tidy else given}
        )

    return {"key": key, "on_change": keep}


def _ask_whose(outline: Outline) -> None:
    document = outline.document
    st.radio(
        "Count the messages of",
        list(Whose),
        list(Whose).index(document.questions.whose),
        format_func=str.capitalize,
        disabled=not outline.sides,
        **_answer(document, "whose"),
    )
    if (place := document.columns.speaker) is not None:
        speakers = document.column(place)
        named = (row for row, name in enumerate(speakers) if name.strip())
        commonest = list(by_speaker(named, speakers))[:_MOST_SPEAKERS]
        st.multiselect(
            "The agents",
            list(dict.fromkeys([*commonest, *document.questions.agents])),
            document.questions.agents,
            format_func=lambda name: shortened(name, 60),
            placeholder="As the file tells" if outline.sides else "Choose speakers",
            **_answer(document, "agents", tuple),
        )


def _card(html: str, key: str, action: str, click: Callable[[], None]) -> None:
    """The button covers the card, so that it works by pointer, keyboard and screen reader."""
    with st.container(key=f"files_card_{key}"):
        st.html(html)
        st.button(action, key=f"files_{key}", on_click=click)


def _show_conversations(findings: Findings) -> None:
    heading, conversations = parts.worst(findings)
    with st.container(border=True, key="files_conversations", gap="xsmall"):
        hint = f"{heading.hint} Click one to read it." if conversations else "There are none."
        st.html(markup.heading(heading.title, hint))
        listing = st.container(gap=None)
        pages = math.ceil(len(conversations) / _CONVERSATIONS_A_PAGE)
        key = f"files_worst_{findings.document.id}"
        page = st.pagination(pages, key=key) if pages > 1 else 1
    start = (page - 1) * _CONVERSATIONS_A_PAGE
    for place, found in enumerate(conversations[start : start + _CONVERSATIONS_A_PAGE]):
        with listing:
            html = parts.conversation(findings, found)
            click = partial(open_chat, findings, found)
            _card(html, f"conversation_{place}", f"Read {literal(found.name)}", click)
    show_open_chat(findings)


def _show_themes(findings: Findings, verdicts: Verdicts) -> None:
    title, hint = parts.themes_heading(findings)
    st.html(markup.heading(title, hint and f"{hint} Click one for its rows."))
    if not findings.themes:
        st.html(parts.no_themes(findings))
    with st.container(gap=None):
        for place, theme in enumerate(findings.themes):
            html = parts.theme(theme, len(findings.themes[0].rows), 2)
            about = f"Upset about {literal(theme.name)}"
            click = partial(filter_by_rows, verdicts, about, theme.rows)
            _card(html, f"theme_{place}", about, click)


def _show_trend(findings: Findings) -> None:
    trend = findings.trend
    if not (trend or findings.outline.doubt):
        return
    with st.container(border=True, key="files_trend", gap="xsmall"):
        st.html(markup.heading(*parts.trend_heading(trend)))
        ask_date_order(findings.outline)
        if trend:
            st.html(parts.trend_chart(trend) + parts.remark(summary.date_note(findings)))


def _show_groups(findings: Findings, verdicts: Verdicts) -> None:
    outline = findings.outline
    if not outline.groupable:
        return
    with st.container(border=True, key="files_groups", gap="xsmall"):
        for number, grouping in enumerate(findings.groupings):
            _show_grouping(grouping, verdicts, number)
        st.multiselect(
            "Group by",
            list(outline.groupable),
            outline.by,
            format_func=lambda name: shortened(name, 60),
            max_selections=MOST_GROUPINGS,
            placeholder="A column, such as a channel or an assignee",
            **_answer(findings.document, "by", tuple),
        )


def _show_grouping(grouping: Grouping, verdicts: Verdicts, number: int) -> None:
    st.html(markup.heading(*parts.group_heading(grouping)))
    with st.container(gap=None):
        for place, html in enumerate(parts.group_rows(grouping)):
            name, rows, _ = grouping.groups[place]
            about = f"{literal(grouping.column)}: {literal(name)}"
            click = partial(filter_by_rows, verdicts, about, rows)
            _card(html, f"group_{number}_{place}", about, click)
    if sentence := summary.standout(grouping):
        say(sentence)
