"""Run suites once for a visitor, however often the page is redrawn."""

from collections.abc import Sequence

import streamlit as st

from emo_demo.analyzer import Analyzer
from emo_demo.inspection.checking import Result, run_suite
from emo_demo.inspection.suites import Suite
from emo_demo.models.folder import last_change


def results_of(
    suites: Sequence[Suite], analyzers: Sequence[Analyzer], key: str
) -> list[list[Result]]:
    """For each suite, each checkpoint's result. The session keeps the latest under `key`."""
    wanted = (suites, [(analyzer.folder, last_change(analyzer.folder)) for analyzer in analyzers])
    bar = st.empty()
    if st.session_state.get(key, (None,))[0] != wanted:
        done, total = 0, len(analyzers) * sum(len(suite.cases) for suite in suites)

        def advance(cases: int) -> None:
            nonlocal done
            done += cases
            bar.progress(done / total, f"Checking: {done:,} of {total:,}")

        st.session_state[key] = wanted, [run_suite(suite, analyzers, advance) for suite in suites]
        bar.empty()
    runs: list[list[Result]] = st.session_state[key][1]
    return runs
