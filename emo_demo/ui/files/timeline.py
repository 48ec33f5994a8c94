"""How each speaker's valence and emotion move through a chat."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from html import escape
from itertools import cycle
from textwrap import wrap
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from emo_demo.files.dates import moment_text
from emo_demo.formatting import counted, shortened, signed
from emo_demo.labels import TO_EMOCONTEXT
from emo_demo.review import timeline
from emo_demo.review.findings.answers import outline_of
from emo_demo.review.findings.conversations import Chat
from emo_demo.review.findings.outline import Outline
from emo_demo.review.timeline import MIXED, MOST_STRETCHES, Place
from emo_demo.review.verdicts import Verdicts
from emo_demo.ui.files.columns import ask_date_order
from emo_demo.ui.files.pieces import say, show_figures, with_face
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.charts import show_chart
from emo_demo.ui.shared.palette import colour, face

_MOST_CHATS = _MOST_SPEAKERS = 1_000
_FIRST_PICKED, _MOST_PICKED = 5, 20
_MOST_TICKS = 5
_LINES = (
    ("#6c63e8", "solid", "circle"),
    ("#009E73", "dash", "square"),
    ("#CC79A7", "dot", "diamond"),
    ("#56B4E9", "dashdot", "triangle-up"),
    ("#D55E00", "longdash", "x"),
    ("#8C939D", "longdashdot", "star"),
)


class _Point(NamedTuple):
    place: Place
    valence: float | None
    verdict: str
    tip: str


def show_timeline(verdicts: Verdicts) -> None:
    document, outline = verdicts.document, outline_of(verdicts)
    speakers = document.column(document.columns.speaker)
    with st.container(horizontal=True, gap="medium"):
        chat = _ask_for_chat(outline)
        picked = _ask_for_speakers(list(timeline.by_speaker(chat.rows, speakers)))
        first, rows = _ask_for_stretch(chat.rows, outline.times)
        ask_date_order(outline)
    if not (read := [row for row in rows if verdicts.said[row]]):
        st.html(markup.notice("No message of this stretch could be scored."))
        return
    lanes = timeline.lanes(timeline.by_speaker(read, speakers), picked)
    place_of, size = timeline.stretches(rows, outline.times, first)
    points = {name: _points(verdicts, outline, own, place_of) for name, own in lanes.items()}
    with st.container(border=True):
        span = "an equal span of time" if size is None else f"{size:,} messages"
        hint = "Hover to read a message." if size == 1 else f"Each point sums up {span}."
        st.html(markup.heading("How the chat went", hint))
        axis = _axis(place_of, outline.times) if size else {"type": "date"}
        figure = _figure(points, verdicts.options, axis)
        places = len(set(place_of.values()))
        st.html(f"<style>.st-key-files_lanes {{ --points: {places}; }}</style>")
        with st.container(key="files_lanes"):
            show_chart(figure, "files_timeline", "Each speaker over time")
        shown = {point.verdict for found in points.values() for point in found}
        say("  ·  ".join(_legend(label) for label in (*verdicts.options, MIXED) if label in shown))
    show_figures(_summary(verdicts, name, own) for name, own in lanes.items())


def _ask_for_chat(outline: Outline) -> Chat:
    chats = [chat for chat in outline.chats if len(chat.rows) > 1] or outline.chats[:1]
    chats.sort(key=lambda chat: -len(chat.rows))
    longest = {chat.name: chat for chat in chats[:_MOST_CHATS]}
    if len(chats) == 1:
        return chats[0]
    chosen = st.selectbox(
        f"The {len(longest):,} longest chats" if len(chats) > len(longest) else "Conversation",
        list(longest),
        format_func=lambda name: f"{name[:200]} ({len(longest[name].rows):,} messages)",
        key=f"files_chat_{outline.document.id}",
        persist_state="session",
        width=360,
    )
    return longest[chosen]


def _ask_for_speakers(names: list[str]) -> list[str]:
    if len(names) <= 2:
        return names
    return st.multiselect(
        "Speakers with a line of their own",
        names[:_MOST_SPEAKERS],
        names[:_FIRST_PICKED],
        format_func=lambda name: shortened(name, 60),
        max_selections=_MOST_PICKED,
        width=480,
    )


def _ask_for_stretch(
    rows: Sequence[int], times: Sequence[datetime | None]
) -> tuple[int, Sequence[int]]:
    """The number of its first message, and its rows."""
    if len(rows) <= MOST_STRETCHES:
        return 1, rows
    days = [moment.date() for row in rows if (moment := times[row])]
    if len(days) == len(rows) and days[0] < days[-1]:
        whole = (days[0], days[-1])
        start, end = st.slider("Dates", *whole, whole, format="D MMM YYYY")
        first, last = sum(day < start for day in days) + 1, sum(day <= end for day in days)
    else:
        first, last = st.slider("Messages", 1, len(rows), (1, len(rows)))
    return first, rows[first - 1 : last]


def _points(
    verdicts: Verdicts, outline: Outline, rows: Sequence[int], place_of: Mapping[int, Place]
) -> list[_Point]:
    stretches: defaultdict[Any, list[int]] = defaultdict(list)
    for row in rows:
        stretches[place_of[row]].append(row)
    valences = _valences(verdicts)
    points = []
    for place, own in sorted(stretches.items()):
        _, verdict = timeline.prevailing([verdicts.said[row] for row in own])
        text = counted(len(own), "message") if own[1:] else verdicts.document.turns[own[0]][-1]
        when = [moment_text(moment)] if (moment := outline.times[own[0]]) else []
        lines = [with_face(verdict), *when, *wrap(shortened(text, 240), 50)]
        tip = "<br>".join(escape(line, quote=False) for line in lines)
        valence = None if valences is None else float(np.mean(valences[own]))
        points.append(_Point(place, valence, verdict, tip))
    return points


def _axis(place_of: Mapping[int, Place], times: Sequence[datetime | None]) -> dict[str, Any]:
    """Messages are evenly spaced, and some are marked with their dates."""
    dated = {place: moment for row, place in place_of.items() if (moment := times[row])}
    if not dated:
        ticks = 1 if len(place_of) < 12 else None
        return {"title": {"text": "Message"}, "tickformat": ",d", "dtick": ticks}
    places = list(dated)[:: math.ceil(len(dated) / _MOST_TICKS)]
    texts = [moment_text(dated[place]).replace(", ", "<br>") for place in places]
    return {"tickvals": places, "ticktext": texts}


def _figure(
    speakers: dict[str, list[_Point]], labels: Sequence[str], axis: dict[str, Any]
) -> go.Figure:
    names = [escape(shortened(name, 20), quote=False) for name in speakers]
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
        "xaxis": axis | {"fixedrange": True},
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
    how, verdict = timeline.prevailing([verdicts.said[row] for row in rows])
    return shortened(name, 40), f"{how} {with_face(verdict)}" if how else "Mixed", detail


def _valences(verdicts: Verdicts) -> NDArray[Any] | None:
    return verdicts.run.column("valence") if "valence" in verdicts.run.heads else None


def _symbol(label: str) -> str:
    return face(label) if label in TO_EMOCONTEXT else "≈" if label == MIXED else label[:2]


def _legend(label: str) -> str:
    return label if _symbol(label) == label else f"{_symbol(label)} {label}"
