"""What the Overview folds away: typical words, correlations, lengths and languages."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from emo_demo.formatting import percent, shortened
from emo_demo.review import wording
from emo_demo.review.verdicts import Verdicts
from emo_demo.ui.files.pieces import with_face
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.charts import show_chart
from emo_demo.ui.shared.palette import colour

MOST_LABELS = 12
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


def show_details(verdicts: Verdicts, labels: list[str]) -> None:
    left, right = st.columns(2)
    if labels:
        with left:
            _show_cloud(verdicts, labels)
            _show_correlation(verdicts)
        with right, st.container(border=True):
            _show_lengths(verdicts)
    with right, st.container(border=True, key="files_languages"):
        _show_languages(verdicts)


def show_counts(counts: Mapping[str, int], total: int, labels: Sequence[str] = ()) -> None:
    most = max(counts.values())
    cells = "".join(
        f"<span>{escape(with_face(name))}</span>"
        f'<div><i style="width:{rows / most:.1%};background:{colour(name, labels)}"></i></div>'
        f"<b>{rows:,}</b><b>{percent(rows / total)}</b>"
        for name, rows in counts.items()
    )
    st.html(f'<div class="emo-bars emo-counts">{cells}</div>')


def _show_cloud(verdicts: Verdicts, labels: list[str]) -> None:
    summaries, key = verdicts.run.summaries, ("words", verdicts.yardstick.in_four)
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
    if clouds:
        with st.container(border=True):
            hint = "The larger, the more it sets that verdict apart."
            st.html(markup.heading("Typical words", hint))
            st.html(f'<div class="emo-clouds">{"".join(clouds)}</div>')


def _show_correlation(verdicts: Verdicts) -> None:
    run = verdicts.run
    emotions = run.heads["emotion"].labels[:MOST_LABELS] if "emotion" in run.heads else ()
    scores = {label: run.column(f"p_{label}") for label in emotions}
    scores |= {head.name: strength for head, strength in run.strengths()}
    if len(scores) == 1:
        scores = {name: run.column(name) for name in run.strengths()[0][0].columns}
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
    show_counts(dict(zip(_LENGTHS, counts, strict=False)), len(lengths))


def _show_languages(verdicts: Verdicts) -> None:
    summaries = verdicts.run.summaries
    if "languages" not in summaries:
        rows = np.flatnonzero(verdicts.run.column("status") == "not_english")
        texts = [verdicts.document.turns[row][-1] for row in rows]
        summaries["languages"] = wording.foreign_languages(texts)
    counts = {"English": int(verdicts.scored.sum())} | summaries["languages"]
    if total := sum(counts.values()):
        st.html(markup.heading("Languages", "Only English is scored."))
        show_counts(counts, total)
