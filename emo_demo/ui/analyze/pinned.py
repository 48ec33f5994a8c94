"""Pin a result, edit the text or change the checkpoint, and see both."""

from difflib import SequenceMatcher
from html import escape
from itertools import takewhile

import plotly.graph_objects as go
import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.formatting import probability, shortened
from emo_demo.heads.results import Emotion
from emo_demo.limits import MAX_TURNS
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.chat_input import fill_boxes
from emo_demo.ui.shared.palette import colour

_MOST_WORDS_COMPARED = 400  # the comparison's cost grows with the square
_LONGEST_QUOTE = 50
COMPARISON_HEADING = markup.heading("Pinned and now", "Words that differ are underlined.")


def pinned_note(pinned: Analysis, now: Analysis) -> str:
    """Stands beside the verdict, so that both are on the first screen."""
    title = markup.headline(pinned).title
    if (emotion := pinned.emotion) and emotion.sure and not pinned.notice:
        title = f"{emotion.label}, {probability(emotion.probabilities[emotion.label])}"
    lines = _what_differs(pinned, now) or ["Now edit the text, or pick another checkpoint."]
    return (
        f'<div class="emo-pinned"><b>📌 Pinned: {escape(title)}</b>'
        f"{''.join(f'<span>{escape(line)}</span>' for line in lines)}</div>"
    )


def _what_differs(pinned: Analysis, now: Analysis) -> list[str]:
    *earlier, last = zip(_texts(pinned), _texts(now), strict=True)
    lines = [f"Checkpoint {pinned.model}"] * (pinned.model != now.model)
    if last[0] != last[1]:
        return [*lines, f"“{_from_difference(*last)}”"]
    if changed := [(then, text) for then, text in earlier if then != text]:
        quotable = next((pair for pair in changed if pair[0]), None)
        lines.append(f"After “{_from_difference(*quotable)}”" if quotable else "With fewer turns")
    return lines


def _from_difference(text: str, other: str) -> str:
    """A long opening that both share is skipped."""
    words = text.split()
    same = map(str.__eq__, words, other.split())
    skipped = len(list(takewhile(bool, same))) - 2 if len(text) > _LONGEST_QUOTE else 0
    return shortened(f"…{' '.join(words[skipped:])}" if skipped > 0 else text, _LONGEST_QUOTE)


def _texts(analysis: Analysis) -> list[str]:
    """The judged turns line up, however many come before them."""
    return ["", "", *(turn.text for turn in analysis.turns)][-MAX_TURNS:]


def add_pinned_bars(figure: go.Figure, now: Emotion, pinned: Emotion) -> None:
    """A thin, striped bar under each bar of `probability_chart`."""
    labels = list(now.probabilities)
    if set(labels) != set(pinned.probabilities):
        return
    bars = figure.data[0]
    shares = [pinned.probabilities[label] for label in labels]
    bars.update(
        width=0.55,
        offset=-0.42,
        constraintext="none",
        text=[f"{a}  (pinned {probability(b)})" for a, b in zip(bars.text, shares, strict=True)],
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
    figure.update_layout(barmode="overlay", showlegend=False, margin={"r": 135})


def show_both(pinned: Analysis, now: Analysis) -> None:
    with st.container(border=True, key="comparison"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(COMPARISON_HEADING)
            st.button(
                "Put the pinned text back",
                key="restore_pinned",
                type="tertiary",
                on_click=fill_boxes,
                args=([turn.text for turn in pinned.turns],),
            )
        st.html(comparison(pinned, now))


def comparison(pinned: Analysis, now: Analysis) -> str:
    sides = _side("📌 Pinned", pinned, now) + _side("Now", now, pinned)
    return f'<div class="emo-pair emo-both">{sides}</div>'


def _side(title: str, analysis: Analysis, other: Analysis) -> str:
    if analysis.model != other.model:
        title += f", checkpoint {analysis.model}"
    others = _texts(other)[-len(analysis.turns) :]
    rows = "".join(
        markup.bubble(side, _differences(turn.text, text), markup.left_out(analysis, turn))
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
