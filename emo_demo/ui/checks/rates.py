"""Pass rates as HTML. Names come from users' files, so all are escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

from emo_demo.formatting import shortened
from emo_demo.inspection import check_report
from emo_demo.inspection.checking import Result
from emo_demo.metrics import Share
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.palette import SERIES

_MOST_CAPABILITIES = 200
_STANDINGS = {
    True: ("met", "✓ meets its floor"),
    False: ("missed", "✗ below its floor"),
    None: ("skipped", "– skipped"),
}


def summary(results: Sequence[Result]) -> str:
    passes, cases = sum(r.share.hits for r in results), sum(r.share.rows for r in results)
    if (passed := check_report.all_passed(results)) is None:
        return markup.notice(check_report.conclusion(results))
    symbol, tint = ("✅", "#009E73") if passed else ("⚠️", "#D55E00")
    title = f"{passes:,} of {cases:,} cases pass"
    return markup.banner(symbol, title, check_report.conclusion(results), tint)


def tiles(runs: Sequence[Sequence[Result]]) -> str:
    def tile(first: Result, *others: Result) -> str:
        kind, standing = _STANDINGS[first.passed]
        rate = _rate(first.share, first.suite.pass_rate)
        beside = "".join(f"<small>{escape(r.model)}: {_rate(r.share)}</small>" for r in others)
        return (
            f'<li class="{kind}"><span>{escape(first.suite.name)}</span>'
            f"<b>{rate}</b><small>{standing}</small>{beside}</li>"
        )

    return f'<ul class="emo-check-tiles">{"".join(tile(*run) for run in runs)}</ul>'


def rate_table(run: Sequence[Result]) -> str:
    """One suite: a column for each checkpoint, and a row for each capability."""
    first, floor = run[0], run[0].suite.pass_rate
    kind, standing = _STANDINGS[first.passed]
    names = list(dict.fromkeys(name for result in run for name in result.capabilities))
    remarks = check_report.remarks(run)
    if len(names) > _MOST_CAPABILITIES:
        remarks.append(f"Of {len(names):,} capabilities, emo-demo check prints the rest.")
    rows = [_row("All cases", [result.share for result in run], floor)]
    for name in names[:_MOST_CAPABILITIES] if len(names) > 1 else ():
        rows.append(_row(spaced(name), [result.capabilities.get(name) for result in run]))
    if any(result.context for result in run):
        rows.append(_row("With the earlier turns hidden", [_hidden(r) for r in run], kind="apart"))
    models = "".join(f'<th scope="col">{escape(result.model)}</th>' for result in run)
    header = f'<thead><tr><th scope="col">Capability</th>{models}</tr></thead>'
    table = f"<table>{header}<tbody>{''.join(rows)}</tbody></table>" if names else ""
    lines = "".join(f"<p>{escape(line)}</p>" for line in remarks)
    return (
        f'<section class="emo-rates {kind}"><header><h3>{escape(first.suite.name)}</h3>'
        f"<span>floor {check_report.floor(first)}</span><em>{standing}</em></header>"
        f"{table}{lines}</section>"
    )


def spaced(capability: str) -> str:
    return shortened(capability.replace("_", " "), 80)


def _hidden(result: Result) -> Share | None:
    return result.context.hidden if result.context else None


def _row(
    name: str, shares: Iterable[Share | None], floor: float | None = None, kind: str = ""
) -> str:
    cells = "".join(
        f"<td>{_bar(share, tint, floor)}</td>" for share, tint in zip(shares, SERIES, strict=False)
    )
    return f'<tr class="{kind}"><th scope="row">{escape(name)}</th>{cells}</tr>'


def _bar(share: Share | None, tint: str, floor: float | None) -> str:
    if not share or not share.rows:
        return "<small>skipped</small>"
    low, high = share.interval
    mark = "" if floor is None else f'<u style="left:{floor:.1%}"></u>'
    return (
        f'<div class="emo-rate" style="--tint:{tint}"><b>{_rate(share, floor)}</b>'
        f'<div aria-hidden="true"><i style="left:{low:.1%};right:{1 - high:.1%}"></i>{mark}'
        f'<s style="left:{share.value:.1%}"></s></div>'
        f"<small>{share.hits:,} of {share.rows:,} · "
        f"<span>{share.interval_text}</span></small></div>"
    )


def _rate(share: Share, floor: float | None = None) -> str:
    return check_report.rate(share, floor) if share.rows else "–"
