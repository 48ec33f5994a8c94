"""The mood of a whole file."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from emo_demo.inspection.comparison import Confusion
from emo_demo.labels import TOXIC_FROM
from emo_demo.ui import glossary, markup
from emo_demo.ui.charts import show_chart
from emo_demo.ui.markup import shortened
from emo_demo.ui.palette import colour
from emo_demo.ui.workbench import pieces, wording
from emo_demo.ui.workbench.agreement import confusion_of, show_agreement
from emo_demo.ui.workbench.pieces import counted, with_face
from emo_demo.ui.workbench.review import fair_accuracy
from emo_demo.ui.workbench.table import NOT_SCORED
from emo_demo.ui.workbench.verdicts import Verdicts

_MOST_LABELS = 12
_LIGHT_HEAT = ("#56B4E9", "#F2F3F8", "#E69F00", "#1C2230")
_DARK_HEAT = ("#0072B2", "#212633", "#9A6400", "#FFFFFF")
_LENGTHS = {
    "1 to 3": 3,
    "4 to 7": 7,
    "8 to 15": 15,
    "16 to 30": 30,
    "31 to 60": 60,
    "Over 60": np.inf,
}


def show_overview(verdicts: Verdicts) -> None:
    counts = dict(Counter(filter(None, verdicts.said)).most_common(_MOST_LABELS))
    confusion = confusion_of(verdicts)
    pieces.show_figures(_figures(verdicts, counts, confusion))
    if not counts:
        st.html(markup.notice("No row could be scored. Check the message column under Columns."))
        _show_languages(verdicts)
        return
    left, right = st.columns(2)
    with left, st.container(border=True, key="files_counts"):
        st.html(markup.heading("How the messages read"))
        _show_counts(counts, int(verdicts.scored.sum()), verdicts.options)
    if any(verdicts.labels):
        with right, st.container(border=True):
            show_agreement(verdicts, confusion)
    long_side, short_side = (left, right) if any(verdicts.labels) else (right, left)
    with long_side, st.container(border=True):
        _show_cloud(verdicts, list(counts))
    with short_side:
        _show_correlation(verdicts)
        with st.container(border=True):
            _show_lengths(verdicts)
        with st.container(border=True, key="files_languages"):
            _show_languages(verdicts)


def _figures(
    verdicts: Verdicts, counts: Mapping[str, int], confusion: Confusion
) -> Iterator[tuple[str, str, str]]:
    results, scored = verdicts.run.results, int(verdicts.scored.sum())
    statuses = Counter(results["status"][~verdicts.scored])
    left_out = ", ".join(f"{rows:,} {NOT_SCORED[status]}" for status, rows in statuses.items())
    yield "Scored", counted(scored, "row"), f"Not scored: {left_out}" if left_out else "All of them"
    if not scored:
        return
    top, rows = next(iter(counts.items()))
    yield "Commonest", with_face(top), f"{rows / scored:.0%} of the messages"
    if "valence" in results:
        mean = float(np.nanmean(results["valence"]))
        yield "Mean valence", f"{mean:+.1f}", f"{glossary.VALENCE_LEVELS[round(mean)]}, on −3 to +3"
    if verdicts.toxicity is not None:
        toxic = int((verdicts.toxicity >= TOXIC_FROM).sum())
        yield "Flagged as toxic", counted(toxic, "row"), f"{toxic / scored:.1%} of the messages"
    if confusion and any(verdicts.given):
        share = confusion.accuracy
        yield "Agrees with the labels", f"{share.value:.0%}", pieces.with_interval(share)
    elif fair := fair_accuracy(verdicts):
        yield "Right on your random sample", f"{fair.value:.0%}", pieces.with_interval(fair)


def _show_counts(counts: Mapping[str, int], total: int, labels: Sequence[str] = ()) -> None:
    most = max(counts.values())
    cells = "".join(
        f"<span>{escape(with_face(name))}</span>"
        f'<div><i style="width:{rows / most:.1%};background:{colour(name, labels)}"></i></div>'
        f"<b>{rows:,}</b><b>{rows / total:.0%}</b>"
        for name, rows in counts.items()
    )
    st.html(f'<div class="emo-bars emo-counts">{cells}</div>')


def _show_cloud(verdicts: Verdicts, labels: list[str]) -> None:
    st.html(markup.heading("Typical words", "The larger, the more it sets that verdict apart."))
    summaries, key = verdicts.run.summaries, ("words", verdicts.in_four)
    if key not in summaries:
        texts = [turns[-1] for turns in verdicts.document.turns]
        summaries[key] = wording.typical_words(texts, verdicts.said)
    clouds = []
    for label in labels:
        if weights := summaries[key].get(label):
            top = max(weights.values())
            words = " ".join(
                f'<span style="--weight:{(weights[word] / top) ** 2:.2f}">{escape(word)}</span>'
                for word in sorted(weights)
            )
            clouds.append(
                f'<div style="--tint:{colour(label, verdicts.options)}">'
                f"<h3>{escape(with_face(label))}</h3><p>{words}</p></div>"
            )
    st.html(f'<div class="emo-clouds">{"".join(clouds)}</div>')


def _show_correlation(verdicts: Verdicts) -> None:
    results, heads = verdicts.run.results, verdicts.run.heads
    scores: dict[str, Any] = {}
    if "emotion" in heads:
        scores |= list(verdicts.emotion_shares.items())[:_MOST_LABELS]
    if "valence" in heads:
        scores["valence"] = results["valence"]
    if "toxicity" in heads:
        kinds = {kind: results[kind] for kind in heads["toxicity"].labels}
        scores |= {"toxicity": verdicts.toxicity} if scores else kinds
    varied = {name: v[verdicts.scored] for name, v in scores.items() if np.ptp(v[verdicts.scored])}
    if len(varied) < 2 or verdicts.scored.sum() < 3:
        return
    names = [escape(shortened(name, 20), quote=False) for name in varied]
    matrix = np.corrcoef(list(varied.values())).round(2)
    low, middle, high, ink = _DARK_HEAT if st.context.theme.type == "dark" else _LIGHT_HEAT
    heatmap = {
        "type": "heatmap",
        "z": [
            [r if j <= i else None for j, r in enumerate(row[:-1])]
            for i, row in enumerate(matrix[1:].tolist())
        ],
        "x": names[:-1],
        "y": names[1:],
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, low], [0.5, middle], [1, high]],
        "showscale": False,
        "texttemplate": "%{z:.2f}",
        "textfont": {"color": ink},
        "xgap": 3,
        "ygap": 3,
        "hoverongaps": False,
        "hovertemplate": "%{x} and %{y}: %{z:+.2f}<extra></extra>",
    }
    axis = {"type": "category", "fixedrange": True, "showgrid": False, "tickfont": {"size": 13}}
    layout = {
        "height": 60 + 34 * len(names),
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "xaxis": axis,
        "yaxis": axis | {"autorange": "reversed"},
    }
    with st.container(border=True):
        st.html(markup.heading("What goes together", "Correlation of the scores, from −1 to +1."))
        figure = go.Figure({"data": [heatmap], "layout": layout})
        show_chart(figure, "files_correlation", "The correlation of each pair of scores")


def _show_lengths(verdicts: Verdicts) -> None:
    summaries = verdicts.run.summaries
    if "lengths" not in summaries:
        words = np.array([len(turns[-1].split()) for turns in verdicts.document.turns])
        summaries["lengths"] = words[words > 0]
    lengths = summaries["lengths"]
    hint = f"In words. The median is {np.median(lengths):.0f}, and the longest {lengths.max():,}."
    st.html(markup.heading("Lengths", hint))
    counts = np.bincount(np.searchsorted(list(_LENGTHS.values()), lengths)).tolist()
    _show_counts(dict(zip(_LENGTHS, counts, strict=False)), len(lengths))


def _show_languages(verdicts: Verdicts) -> None:
    summaries = verdicts.run.summaries
    if "languages" not in summaries:
        rows = np.flatnonzero(verdicts.run.results["status"] == "not_english")
        texts = [verdicts.document.turns[row][-1] for row in rows]
        summaries["languages"] = wording.foreign_languages(texts)
    counts = {"English": int(verdicts.scored.sum())} | summaries["languages"]
    if total := sum(counts.values()):
        st.html(markup.heading("Languages", "Only English is scored."))
        _show_counts(counts, total)
