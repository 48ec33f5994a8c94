"""How each speaker's valence and emotion move through a chat."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from html import escape
from itertools import cycle
from textwrap import wrap
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from emo_demo.formatting import counted, shortened, signed
from emo_demo.labels import TO_EMOCONTEXT
from emo_demo.review.verdicts import Verdicts
from emo_demo.ui.files.pieces import say, show_figures, with_face
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.charts import show_chart
from emo_demo.ui.shared.palette import colour, face

_MOST_POINTS = 40
_MOST_CHATS = 1_000
_LINES = (
    ("#6c63e8", "solid", "circle"),
    ("#009E73", "dash", "square"),
    ("#CC79A7", "dot", "diamond"),
    ("#56B4E9", "dashdot", "triangle-up"),
    ("#D55E00", "longdash", "x"),
    ("#8C939D", "longdashdot", "star"),
)


class _Point(NamedTuple):
    place: float
    valence: float | None
    verdict: str
    tip: str


def show_timeline(verdicts: Verdicts) -> None:
    document = verdicts.document
    with st.container(horizontal=True, gap="large"):
        first, rows = _ask_for_stretch(verdicts)
    names = document.column(document.columns.speaker)
    spoken: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for place, row in enumerate(rows, start=first):
        if verdicts.said[row]:
            spoken[names[row].strip() or "Unnamed"].append((place, row))
    if not spoken:
        st.html(markup.notice("No message of this chat could be scored."))
        return
    speakers = sorted(spoken, key=lambda name: -len(spoken[name]))[: len(_LINES)]
    size = math.ceil(len(rows) / _MOST_POINTS)
    points = {name: _points(verdicts, spoken[name], first, size) for name in speakers}
    with st.container(border=True):
        hint = "Hover to read a message." if size == 1 else f"Each point sums up {size:,} messages."
        st.html(markup.heading("How the chat went", hint))
        show_chart(_figure(points, verdicts.options), "files_timeline", "Each speaker over time")
        shown = {point.verdict for found in points.values() for point in found}
        say("  ·  ".join(_legend(label) for label in verdicts.options if label in shown))
        if len(spoken) > len(speakers):
            say(f"These are the {len(speakers)} of {len(spoken):,} speakers who wrote most.")
    show_figures(_summary(verdicts, name, [row for _, row in spoken[name]]) for name in speakers)


def _ask_for_stretch(verdicts: Verdicts) -> tuple[int, list[int]]:
    """The number of its first message, and its rows."""
    document = verdicts.document
    chats = document.conversations()
    longest = list(chats)[:_MOST_CHATS]
    chosen = longest[0]
    if len(longest) > 1:
        chosen = st.selectbox(
            f"The {len(longest):,} longest chats" if len(chats) > len(longest) else "Conversation",
            longest,
            format_func=lambda name: f"{name[:200]} ({counted(len(chats[name]), 'message')})",
            key=f"files_chat_{document.id}",
            persist_state="session",
            width=360,
        )
    rows = chats[chosen]
    if len(rows) <= _MOST_POINTS:
        return 1, rows
    first, last = st.slider("Messages", 1, len(rows), (1, len(rows)))
    return first, rows[first - 1 : last]


def _points(
    verdicts: Verdicts, messages: Sequence[tuple[int, int]], first: int, size: int
) -> list[_Point]:
    stretches: defaultdict[int, list[int]] = defaultdict(list)
    for place, row in messages:
        stretches[(place - first) // size].append(row)
    valences = _valences(verdicts)
    points = []
    for stretch, rows in stretches.items():
        verdict = _commonest(verdicts, rows)
        text = verdicts.document.turns[rows[0]][-1] if size == 1 else counted(len(rows), "message")
        lines = [with_face(verdict), *wrap(shortened(text, 240), 50)]
        tip = "<br>".join(escape(line, quote=False) for line in lines)
        valence = None if valences is None else float(np.mean(valences[rows]))
        points.append(_Point(first + stretch * size + (size - 1) / 2, valence, verdict, tip))
    return points


def _figure(speakers: dict[str, list[_Point]], labels: Sequence[str]) -> go.Figure:
    names = [escape(shortened(name, 18), quote=False) for name in speakers]
    traces: list[dict[str, Any]] = []
    for lane, (points, (tint, dash, symbol)) in enumerate(zip(speakers.values(), cycle(_LINES))):
        places, valences, said, tips = zip(*points, strict=True)
        shared = {"type": "scatter", "x": places, "hovertext": tips, "hoverinfo": "text"}
        faces = {
            "y": [lane] * len(points),
            "mode": "markers+text",
            "text": [escape(_symbol(label), quote=False) for label in said],
            "textfont": {"size": 17},
            "marker": {
                "size": 28,
                "color": [colour(label, labels) for label in said],
                "opacity": 0.45,
            },
            "showlegend": False,
        }
        traces.append(shared | faces)
        if valences[0] is not None:
            line = {"color": tint, "dash": dash, "width": 2.5}
            look = {"mode": "lines+markers", "line": line, "marker": {"symbol": symbol, "size": 9}}
            traces.append(shared | look | {"y": valences, "yaxis": "y2", "name": names[lane]})
    lanes_height = 38 * len(names)
    height = lanes_height + (240 if len(traces) > len(names) else 0)
    split = lanes_height / height
    layout = {
        "height": height + 80,
        "margin": {"l": 0, "r": 10, "t": 30, "b": 0},
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "font": {"size": 14}},
        "xaxis": {
            "title": {"text": "Message"},
            "fixedrange": True,
            "tickformat": ",d",
            "dtick": 1 if max(max(t["x"]) for t in traces) < 12 else None,
        },
        "yaxis": {
            "domain": [0, split],
            "range": [len(names) - 0.5, -0.5],
            "tickvals": list(range(len(names))),
            "ticktext": names,
            "tickfont": {"size": 14},
            "zeroline": False,
            "fixedrange": True,
        },
    }
    if split < 1:
        layout["yaxis2"] = {
            "domain": [split + 0.04, 1],
            "range": [-3.2, 3.2],
            "tickvals": [-3, 0, 3],
            "ticktext": ["Negative −3", "Valence 0", "Positive +3"],
            "fixedrange": True,
        }
    return go.Figure({"data": traces, "layout": layout})


def _summary(verdicts: Verdicts, name: str, rows: list[int]) -> tuple[str, str, str]:
    detail = counted(len(rows), "message")
    if (valences := _valences(verdicts)) is not None:
        detail += f"; mean valence {signed(np.mean(valences[rows]), 1)}"
    return shortened(name, 40), f"Mostly {with_face(_commonest(verdicts, rows))}", detail


def _valences(verdicts: Verdicts) -> NDArray[Any] | None:
    return verdicts.run.column("valence") if "valence" in verdicts.run.heads else None


def _commonest(verdicts: Verdicts, rows: Sequence[int]) -> str:
    return Counter(verdicts.said[row] for row in rows).most_common(1)[0][0]


def _symbol(label: str) -> str:
    return face(label) if label in TO_EMOCONTEXT else label[:2]


def _legend(label: str) -> str:
    return label if _symbol(label) == label else f"{_symbol(label)} {label}"
