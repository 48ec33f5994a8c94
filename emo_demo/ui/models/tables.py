"""Saved scores as HTML tables."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from emo_demo.models.catalogue import Listing
from emo_demo.models.scores import Report, Score


def overview_table(listings: Sequence[Listing], reports: Mapping[str, Report]) -> str:
    """Checkpoints grouped by test, best first. A test shows if it is some checkpoint's main one."""
    by_test = {
        listing.name: {(score.test, score.metric): score for score in reports[listing.name].scores}
        for listing in listings
    }
    rows = []
    for test in dict.fromkeys(next(iter(scores)) for scores in by_test.values() if scores):
        tested = [(by_test[x.name][test], x) for x in listings if test in by_test[x.name]]
        tested.sort(key=lambda pair: -pair[0].estimate.value)
        published = tested[0][0].published
        rows.append(_group(test[0], test[1] + (f" · published: {published}" if published else "")))
        rows += [_listing_row(x, reports[x.name], _interval(score)) for score, x in tested]
    if unscored := [listing for listing in listings if not by_test[listing.name]]:
        rows.append(_group("No scores yet", "emo-demo evaluate --save adds them"))
        rows += [_listing_row(listing, reports[listing.name], "") for listing in unscored]
    header = ("Checkpoint", "Score, with its 95% interval", "Task", "Size", "Messages a second")
    return _table("All checkpoints", header, rows)


def scores_table(scores: Iterable[Score]) -> str:
    rows = (
        _cells(escape(s.test), escape(s.metric), _interval(s), f"{s.rows:,}", escape(s.published))
        for s in scores
    )
    return _table(
        "Scores", ("Test", "Metric", "Score, with its 95% interval", "Rows", "Published"), rows
    )


def _listing_row(listing: Listing, report: Report, score: str) -> str:
    speed = report.messages_per_second
    return _cells(
        f"<b>{escape(listing.name)}</b><small>{escape(listing.problem or listing.summary)}</small>",
        score,
        escape(", ".join(listing.heads) or "broken"),
        f"{listing.megabytes:.1f} MB" if listing.megabytes else "",
        f"{speed:,.0f}" if speed else "",
    )


def _interval(score: Score) -> str:
    found = score.estimate
    band = f"left:{max(found.low, 0):.1%};right:{1 - found.high:.1%}"
    return (
        f'<div class="emo-interval"><span><b>{found.value:.3f}</b> '
        f"({found.low:.3f} to {found.high:.3f})</span>"
        f'<div aria-hidden="true"><i style="{band}"></i></div></div>'
    )


def _group(title: str, hint: str) -> str:
    return (
        f'<tr class="group"><th colspan="5">{escape(title)} <span>{escape(hint)}</span></th></tr>'
    )


def _cells(*cells: str) -> str:
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _table(name: str, header: Sequence[str], rows: Iterable[str]) -> str:
    return (
        f'<div class="emo-scores" role="region" aria-label="{name}" tabindex="0"><table>'
        f"<tr>{''.join(f'<th>{title}</th>' for title in header)}</tr>{''.join(rows)}</table></div>"
    )
