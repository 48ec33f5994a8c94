"""The failing cases, a page at a time."""

import math
from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from typing import NamedTuple

import streamlit as st

from emo_demo.formatting import shortened
from emo_demo.inspection import check_report
from emo_demo.inspection.checking import Outcome, Result
from emo_demo.inspection.suites import CHANGED, Case
from emo_demo.ui.checks.rates import spaced
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.chat_input import fill_boxes

_CASES_A_PAGE = 12
_MOST_GROUPS = 300
_LONGEST_TURN = 1_000
_ALL = "All failing cases"


class _Failure(NamedTuple):
    groups: tuple[str, ...]  # from the widest to its capability
    case: Case
    outcomes: list[tuple[str, Outcome]]  # by checkpoint

    @property
    def is_disputed(self) -> bool:
        return any(outcome.passed for _, outcome in self.outcomes)


def show_failures(runs: Sequence[Sequence[Result]]) -> None:
    by_suite = [_failures(run, len(runs) > 1) for run in runs]
    # In turn, so that the first page has some of each.
    failures = [failure for row in zip_longest(*by_suite) for failure in row if failure]
    is_pair = len(runs[0]) > 1
    st.html(markup.heading("Failing cases", "for either checkpoint" if is_pair else ""))
    if not failures:
        st.html(markup.notice("There are none."))
        return
    groups = [_ALL, *sorted({group for failure in failures for group in failure.groups[1:]})]
    if is_pair and st.toggle(
        "Only where the other passes", key="checks_disputed", persist_state="session"
    ):
        failures = [failure for failure in failures if failure.is_disputed]
    chosen = _pick_group(groups[:_MOST_GROUPS], failures)
    failures = [failure for failure in failures if chosen in failure.groups]
    listing = st.container(key="failing_cases", gap="xsmall")
    pages = math.ceil(len(failures) / _CASES_A_PAGE)
    page = (
        st.pagination(pages, key=f"checks_page_{groups.index(chosen)}_{pages}") if pages > 1 else 1
    )
    with listing:
        if not failures:
            st.html(markup.notice("There are none."))
        for place, failure in enumerate(failures[(page - 1) * _CASES_A_PAGE :][:_CASES_A_PAGE]):
            with st.container(gap=None, key=f"failing_case_{place}"):
                st.html(_card(failure))
                st.button(
                    "Open in Analyze",
                    key=f"open_case_{place}",
                    type="tertiary",
                    on_click=_open_in_analyze,
                    args=(failure,),
                )


def _pick_group(groups: Sequence[str], failures: Sequence[_Failure]) -> str:
    counts = Counter(group for failure in failures for group in failure.groups)
    # Set anew, since the browser knows the choice by its text, which changes with the count.
    kept = st.session_state.get("checks_group")
    st.session_state["checks_group"] = kept if kept in groups else _ALL
    return st.selectbox(
        "Which failing cases",
        groups,
        format_func=lambda name: f"{name} ({counts[name]:,})",
        key="checks_group",
        label_visibility="collapsed",
        persist_state="session",
    )


def _open_in_analyze(failure: _Failure) -> None:
    """Of two wordings, the first is pinned. Else the checkpoint compared with is, if any."""
    case, models = failure.case, [name for name, _ in failure.outcomes]
    if case.expectation == CHANGED:
        st.session_state["pinned"] = {"turns": list(case.turns), "model": models[0]}
    elif models[1:]:
        st.session_state["pinned"] = {"turns": list(case.turns), "model": models[1]}
    fill_boxes(case.turns[:-1] + case.answers if case.expectation == CHANGED else case.turns)
    st.switch_page("screens/analyze.py")


def _failures(run: Sequence[Result], name_suite: bool) -> list[_Failure]:
    suite = run[0].suite
    failures = []
    for place in sorted({p for r in run for p, found in r.outcomes.items() if not found.passed}):
        case = suite.cases[place]
        outcomes = [(r.model, r.outcomes[place]) for r in run if place in r.outcomes]
        name = spaced(outcomes[0][1].group)
        groups = (suite.name, f"{suite.name}: {name}") if name_suite else (name,)
        failures.append(_Failure((_ALL, *groups), case, outcomes))
    return failures


def _card(failure: _Failure) -> str:
    def typed(text: str) -> str:
        return escape(shortened(text, _LONGEST_TURN))

    case = failure.case
    turns = "".join(f'<p class="earlier">{typed(turn)}</p>' for turn in case.turns[:-1] if turn)
    turns += f"<p>{typed(case.turns[-1])}</p>"
    if case.expectation == "changed":
        turns += f"<p><small>changed to</small> {typed(case.answers[0])}</p>"
    answers = "".join(
        f'<dt>{escape(model)}</dt><dd class="{"met" if found.passed else "missed"}">'
        f'<em role="img" aria-label="{"passes" if found.passed else "fails"}">'
        f"{'✓' if found.passed else '✗'}</em> {escape(found.said)}</dd>"
        for model, found in failure.outcomes
    )
    return (
        '<div class="emo-failure">'
        f"<small>{escape(failure.groups[-1])} · line {case.line:,}</small>{turns}"
        f"<dl><dt>Expected</dt><dd>{typed(check_report.expected(case))}</dd>{answers}</dl></div>"
    )
