"""Pin a result, edit the text or change the checkpoint, and see both."""

from difflib import SequenceMatcher
from html import escape

import plotly.graph_objects as go
import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.formatting import probability, shortened
from emo_demo.heads.results import Emotion
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.chat_input import fill_boxes
from emo_demo.ui.shared.palette import colour

_MOST_WORDS_COMPARED = 400  # the comparison's cost grows with the square


def pinned_result() -> Analysis | None:
    return st.session_state.get("pinned")


def show_pin_button(analysis: Analysis) -> None:
    is_pinned = pinned_result() is not None
    st.button(
        "📌 Unpin" if is_pinned else "📌 Pin",
        key="pin",
        type="tertiary",
        on_click=st.session_state.update,
        kwargs={"pinned": None if is_pinned else analysis},
    )


def pinned_note(pinned: Analysis, now: Analysis) -> str:
    """Stands beside the verdict, so that both are on the first screen."""
    title = markup.headline(pinned).title
    if (emotion := pinned.emotion) and not pinned.notice:
        title = f"{emotion.label}, {probability(emotion.probabilities[emotion.label])}"
    text = shortened(pinned.turns[-1].text, 80)
    return (
        f'<div class="emo-pinned"><b>📌 Pinned: {escape(title)}</b>'
        f"<span>{'Now edit the text.' if pinned == now else f'“{escape(text)}”'}</span></div>"
    )


def add_pinned_bars(figure: go.Figure, now: Emotion, pinned: Emotion) -> None:
    """A thin, striped bar under each bar of `probability_chart`."""
    labels = list(now.probabilities)
    if labels != list(pinned.probabilities):
        return
    bars = figure.data[0]
    shares = list(pinned.probabilities.values())
    bars.update(
        width=0.55,
        offset=-0.42,
        constraintext="none",
        text=[f"{a}  (📌 {probability(b)})" for a, b in zip(bars.text, shares, strict=True)],
    )
    figure.add_bar(
        orientation="h",
        x=shares,
        y=bars.y,
        width=0.22,
        offset=0.19,
        marker={"color": [colour(label, labels) for label in labels], "pattern": {"shape": "/"}},
        hovertemplate="%{y}pinned at %{x:.1%}<extra></extra>",
    )
    figure.update_layout(barmode="overlay", showlegend=False, margin={"r": 110})


def show_both(pinned: Analysis, now: Analysis) -> None:
    with st.container(border=True, key="comparison"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(markup.heading("Pinned and now", "Words that differ are underlined."))
            st.button(
                "Put the pinned text back",
                key="restore_pinned",
                type="tertiary",
                on_click=fill_boxes,
                args=([turn.text for turn in pinned.turns],),
            )
        sides = _side("📌 Pinned", pinned, now) + _side("Now", now, pinned)
        st.html(f'<div class="emo-pair emo-both">{sides}</div>')


def _side(title: str, analysis: Analysis, other: Analysis) -> str:
    if analysis.model != other.model:
        title += f", checkpoint {analysis.model}"
    # The judged turns are compared with each other, however many come before them.
    others = ["", "", *(turn.text for turn in other.turns)][-len(analysis.turns) :]
    rows = "".join(
        markup.bubble(side, _differences(turn.text, text))
        for (side, turn), text in zip(markup.sides(analysis.turns), others, strict=True)
        if turn.status == "ok"
    )
    facts = [markup.banner(*markup.headline(analysis))] if analysis.status == "ok" else []
    if analysis.emotion:
        facts.append(markup.emotion_bars(analysis.emotion))
    lines = {h.title: h.sentence(result) for h, result in analysis.answers if h.name != "emotion"}
    listed = "".join(
        f"<dt>{escape(name)}</dt><dd>{escape(line)}</dd>" for name, line in lines.items() if line
    )
    chat = markup.scrolling("emo-chat", title, rows, is_long=len(rows) > 1200)
    return f"<div><h3>{escape(title)}</h3>{chat}<div>{''.join(facts)}<dl>{listed}</dl></div></div>"


def _differences(text: str, other: str) -> str:
    words, other_words = text.split(), other.split()
    if max(len(words), len(other_words)) > _MOST_WORDS_COMPARED:
        return escape(text)
    pieces = []
    for change, start, end, *_ in SequenceMatcher(None, words, other_words).get_opcodes():
        if piece := escape(" ".join(words[start:end])):
            pieces.append(piece if change == "equal" else f"<mark>{piece}</mark>")
    return " ".join(pieces)
