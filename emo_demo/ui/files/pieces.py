"""Small parts that the views share. Whatever came from a user is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from emo_demo.formatting import shortened
from emo_demo.labels import TO_EMOCONTEXT
from emo_demo.metrics import Share
from emo_demo.reports import parts
from emo_demo.ui.shared.palette import face


def say(sentence: str) -> None:
    st.html(parts.remark(sentence))


def show_news(sentence: str) -> None:
    st.html(f'<p class="emo-notice emo-news" role="status">{escape(sentence)}</p>')


def show_problem(sentence: str) -> None:
    st.html(f'<p class="emo-notice emo-problem" role="alert">{escape(sentence)}</p>')


def show_figures(figures: Iterable[tuple[str, str, str]]) -> None:
    st.html(parts.figures(figures))


def show_turns(turns: Sequence[str]) -> None:
    """As typed, with the judged turn last and largest."""
    earlier = "".join(f"<p>{escape(shortened(turn, 600))}</p>" for turn in turns[:-1] if turn)
    judged = f'<p class="emo-judged" tabindex="0">{escape(shortened(turns[-1], 20_000))}</p>'
    st.html(f'<div class="emo-said">{earlier}{judged}</div>')


def with_face(label: str) -> str:
    return f"{face(label)} {label}" if label in TO_EMOCONTEXT else label


def with_interval(share: Share) -> str:
    return f"{share.hits:,} of {share.rows:,}; 95% interval {share.interval_text}"
