"""Saved scores as HTML tables."""

from collections.abc import Iterable, Sequence
from html import escape

from emo_demo.models.scores import Score


def scores_table(scores: Iterable[Score]) -> str:
    rows = (
        row(escape(s.test), escape(s.metric), interval(s), f"{s.rows:,}", escape(s.published))
        for s in scores
    )
    return table(
        "Scores", ("Test", "Metric", "Score, with its 95% interval", "Rows", "Published"), rows
    )


def interval(score: Score | None) -> str:
    if not score:
        return "<small>not measured</small>"
    found = score.estimate
    band = f"left:{max(found.low, 0):.1%};right:{1 - found.high:.1%}"
    return (
        f'<div class="emo-interval"><span><b>{found.value:.3f}</b> '
        f"({found.low:.3f} to {found.high:.3f})</span>"
        f'<div aria-hidden="true"><i style="{band}"></i></div></div>'
    )


def named(name: str, about: str) -> str:
    return f"<b>{escape(name)}</b><small>{escape(about)}</small>"


def row(*cells: str) -> str:
    """The cells are HTML already."""
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def table(name: str, header: Sequence[str], rows: Iterable[str], caption: str = "") -> str:
    """`rows` and `caption` are HTML already."""
    titles = "".join(f"<th>{escape(title)}</th>" for title in header)
    return (
        f'<p class="emo-test">{caption}</p>'
        * bool(caption)
        + f'<div class="emo-scores" role="region" aria-label="{escape(name)}" tabindex="0">'
        f"<table><tr>{titles}</tr>{''.join(rows)}</table></div>"
    )
