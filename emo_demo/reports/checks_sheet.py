"""Suites' results as one page to send."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import zip_longest

from emo_demo.formatting import counted, shortened
from emo_demo.inspection import check_report
from emo_demo.inspection.checking import Outcome, Result
from emo_demo.inspection.suites import CHANGED, Case
from emo_demo.metrics import Share
from emo_demo.reports import parts
from emo_demo.reports.sheet import section, sheet

_MOST_CAPABILITIES, _MOST_FAILURES, _MOST_REMARKS = 24, 8, 3
_STANDINGS = {True: "✓ Meets", False: "✗ Below", None: "Skipped, with"}


def checks_sheet(runs: Sequence[Sequence[Result]], is_built_in: bool) -> str:
    """`runs` has, for each suite, the checkpoint's result and perhaps a second one's."""
    results = [first for first, *_ in runs]
    passes = Share(sum(r.share.hits for r in results), sum(r.share.rows for r in results))
    suites = "".join(_suite(run, _MOST_CAPABILITIES // len(runs)) for run in runs)
    caveats = (
        f"Emo Demo ran the checkpoint “{results[0].model}” on each case.",
        check_report.GUIDED_DEVELOPMENT * is_built_in,
        "A band is a 95% interval: it allows for chance, and not for wrong labels or for cases "
        "that are unlike your messages.",
    )
    return sheet(
        f"Checks of {' and '.join(result.model for result in runs[0])}",
        f"{passes.hits:,} of {passes.rows:,} cases pass. {check_report.conclusion(results)}",
        f'<div class="emo-halves emo-passes">{suites}</div>{"".join(_failures(results))}',
        caveats,
    )


def _suite(run: Sequence[Result], most: int) -> str:
    first = run[0]
    shares = [(r.model if run[1:] else "All cases", r.share) for r in run if r.share.rows]
    weakest = sorted(first.capabilities.items(), key=lambda pair: pair[1].value)
    remarks = check_report.remarks(run)[:_MOST_REMARKS]
    if len(weakest) > 1:
        whose = f"{first.model}: " * (len(run) > 1)
        shares += [(whose + name.replace("_", " "), share) for name, share in weakest[:most]]
    if len(weakest) > max(most, 1):
        remarks.insert(0, f"The {most} weakest of {len(weakest):,} kinds are listed.")
    rows = "".join(
        parts.interval_row(
            name, *share, share.interval, check_report.rate(share, first.suite.pass_rate)
        )
        for name, share in shares
    )
    hint = f"{_STANDINGS[first.passed]} its floor of {check_report.floor(first)}."
    said = parts.remark(shortened(" ".join(remarks), 500))
    return section(shortened(first.suite.name, 60), hint, rows + said)


def _failures(results: Sequence[Result]) -> Iterator[str]:
    in_turn = zip_longest(*(result.failures for result in results))
    failures = [failure for row in in_turn for failure in row if failure]
    if shown := failures[:_MOST_FAILURES]:
        hint = f"{len(shown)} of {results[0].model}'s {counted(len(failures), 'failure')}."
        cards = "".join(_failure(*failure) for failure in shown)
        yield section("Failing cases", hint, f'<div class="emo-halves">{cards}</div>')


def _failure(case: Case, outcome: Outcome) -> str:
    def quoted(text: str) -> str:
        return f"<q>{escape(shortened(text, 110))}</q>"

    turns = " ".join(quoted(turn) for turn in case.turns if turn)
    if case.expectation == CHANGED:
        turns += f" changed to {quoted(case.answers[0])}"
    told = f"Expected {shortened(check_report.expected(case), 60)}; it said {outcome.said}."
    return f'<div class="emo-failure">{turns}<small>{escape(told)}</small></div>'
