"""Training curves, confusion matrices and reliability plots."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import cycle
from typing import Any

import numpy as np
import plotly.graph_objects as go

from emo_demo.models.scores import Score
from emo_demo.ui.shared.palette import SERIES

_LAYOUT = {
    "height": 330,
    "margin": {"l": 0, "r": 10, "t": 10, "b": 0},
    "legend": {"orientation": "h", "y": -0.25},
}
_MARKERS = ("circle", "square", "diamond", "triangle-up", "x")


def curves(records: Sequence[Mapping[str, Any]], of_loss: bool) -> go.Figure:
    """One stage's losses, or its other validation scores."""
    series: dict[str, dict[int, float]] = {}
    for record in records:
        values = {"training loss": record["loss"]}
        values |= {f"validation {name}": value for name, value in record["validation"].items()}
        for name, value in values.items():
            if name.endswith("loss") == of_loss:
                series.setdefault(name, {})[record["step"]] = value
    lines = [
        go.Scatter(
            x=list(points),
            y=list(points.values()),
            name=escape(name),
            mode="lines+markers",
            marker={"color": tint, "symbol": marker, "size": 8},
        )
        for (name, points), tint, marker in zip(series.items(), cycle(SERIES), cycle(_MARKERS))
    ]
    return go.Figure(lines, _LAYOUT | {"xaxis": {"title": "Step"}, "showlegend": True})


def confusion_matrix(
    labels: Sequence[str], counts: Sequence[Sequence[int]], is_dark: bool
) -> go.Figure:
    """Shaded by each true label's share, so that rare labels show as clearly as common ones."""
    names = [escape(label, quote=False) for label in labels]
    table = np.array(counts)
    cells = go.Heatmap(
        z=table / np.maximum(table.sum(1, keepdims=True), 1),
        x=names,
        y=names,
        text=table,
        texttemplate="%{text}",
        hovertemplate="%{text} rows of %{y} (%{z:.0%}) read as %{x}<extra></extra>",
        colorscale=[[0, "#212633" if is_dark else "#f2f3f8"], [1, "#4f46c8"]],
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    axes = {
        "xaxis": {"title": "Read as", "type": "category"},
        "yaxis": {"title": "True label", "type": "category", "autorange": "reversed"},
    }
    return go.Figure(cells, _LAYOUT | axes)


def reliability_plot(score: Score) -> go.Figure:
    claimed, observed, share = np.array(score.reliability).T
    honest = go.Scatter(
        x=[0, 1], y=[0, 1], mode="lines", name="honest", line={"dash": "dot", "color": "#8C939D"}
    )
    measured = go.Scatter(
        x=claimed,
        y=observed,
        name="measured (larger dots hold more rows)",
        mode="lines+markers",
        marker={"color": SERIES[0], "size": 6 + 26 * np.sqrt(share)},
    )
    axes = {
        "xaxis": {"title": "Probability given", "tickformat": ".0%"},
        "yaxis": {"title": "How often it was so", "tickformat": ".0%"},
    }
    return go.Figure([honest, measured], _LAYOUT | axes)
