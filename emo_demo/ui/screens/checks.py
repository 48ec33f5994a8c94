"""Behaviour suites: pass rates by capability, the failing cases, two checkpoints side by side."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from emo_demo.errors import CheckpointError
from emo_demo.inspection.check_report import GUIDED_DEVELOPMENT, all_passed
from emo_demo.inspection.suites import Suite, built_in_suites
from emo_demo.loaded import shared_analyzer
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.reports.checks_sheet import checks_sheet
from emo_demo.ui.checks import rates
from emo_demo.ui.checks.failures import show_failures
from emo_demo.ui.checks.own_suite import own_suite
from emo_demo.ui.checks.runs import results_of
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.picker import checkpoint_titles, pick_checkpoint, pick_one

_BUILT_IN, _OWN = "Built-in", "Your own"


def show_results(suites: Sequence[Suite], names: Sequence[str], is_built_in: bool) -> None:
    try:
        analyzers = [shared_analyzer(name) for name in names]
        runs = results_of(suites, analyzers, "built_in_results" if is_built_in else "own_results")
    except CheckpointError as error:
        st.html(markup.notice(str(error)))
        return
    top = st.container(horizontal=True, vertical_alignment="center", key="checks_summary")
    top.html(rates.summary([first for first, *_ in runs]))
    if all_passed([result for run in runs for result in run]) is None:
        return
    top.download_button(
        "Download as one page",
        partial(checks_sheet, runs, is_built_in),
        "checks.html",
        "text/html",
        on_click="ignore",
    )
    if is_built_in:
        st.html(f'{rates.tiles(runs)}<p class="emo-caveat">{GUIDED_DEVELOPMENT}</p>')
    left, right = st.columns([6, 5], gap="large")
    with left:
        hint = "Bands are 95% intervals, and the upright line is the floor."
        st.html(markup.heading("Pass rates", hint))
        st.html("".join(map(rates.rate_table, runs)))
    with right:
        show_failures(runs)


with st.container(horizontal=True, vertical_alignment="bottom", key="checks_top"):
    st.html(
        '<div class="emo-title"><h1>Checks</h1>'
        "<span>What a checkpoint gets right, and where it fails.</span></div>"
    )
    source = pick_one("Suite", (_BUILT_IN, _OWN), "checks_source", show_label=True)
    with st.container(width=190):
        model = pick_checkpoint()
    titles = checkpoint_titles()
    other = st.selectbox(
        "Compare with",
        [found.name for found in list_checkpoints() if found.name != model and not found.problem],
        format_func=lambda name: titles.get(name, name),
        index=None,
        placeholder="No other",
        key="checks_against",
        width=190,
        persist_state="session",
    )
models = [model, other] if other else [model]
if source == _BUILT_IN:
    show_results(built_in_suites(), models, is_built_in=True)
elif suite := own_suite():
    show_results([suite], models, is_built_in=False)
