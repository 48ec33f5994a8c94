"""Plotly figures."""

from html import escape

import plotly.graph_objects as go
import streamlit as st

from emo_demo.formatting import probability
from emo_demo.heads.results import Emotion
from emo_demo.ui.shared.palette import colour, face


def probability_chart(emotion: Emotion) -> go.Figure:
    """Labels keep their places, so that the eye can follow a bar while the text changes."""
    labels, shares = list(emotion.probabilities), list(emotion.probabilities.values())
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": shares,
        "y": [f"{escape(label, quote=False)} {face(label)} " for label in labels],
        "marker": {"color": [colour(label, labels) for label in labels], "cornerradius": 5},
        "text": list(map(probability, shares)),
        "textposition": "outside",
        "textfont": {"size": 15},
        "cliponaxis": False,
        "hovertemplate": "%{y}%{x:.1%}<extra></extra>",
    }
    layout = {
        "height": max(230, 26 * len(labels)),
        "margin": {"l": 0, "r": 40, "t": 0, "b": 0},
        "bargap": 0.28,
        "xaxis": {"range": [0, 1], "visible": False, "fixedrange": True},
        "yaxis": {
            "autorange": "reversed",
            "type": "category",
            "tickfont": {"size": 16},
            "fixedrange": True,
        },
    }
    return go.Figure({"data": [bars], "layout": layout})


def show_chart(figure: go.Figure, key: str, description: str) -> None:
    st.plotly_chart(figure, key=key, alt=description, config={"displayModeBar": False})
