"""A file as it is scored: how far it is, a way to stop, and a quicker checkpoint."""

from contextlib import suppress

import streamlit as st

from emo_demo.analyzer import Analyzer
from emo_demo.errors import CheckpointError
from emo_demo.formatting import duration
from emo_demo.loaded import shared_analyzer
from emo_demo.review.document import Document
from emo_demo.review.run import Run
from emo_demo.review.scoring import BRIEF_SECONDS
from emo_demo.ui.files.pieces import say

_FAST = "fast"
_LONG_SECONDS = 60
_GROWTH, _LEAST_GROWTH = 0.5, 500  # of the scored rows, from one drawing of the page to the next


def scored_so_far(document: Document, analyzer: Analyzer, redraws: bool = True) -> Run:
    """Draws the progress. `redraws` draws the whole page again as rows arrive, not only at last."""
    run, rows = document.run_of(analyzer), len(document.turns)
    with st.container():
        _wait_for_a_start(document, run, rows)
        done = min(run.done, rows)
        if done < rows and run.is_stopped:
            with st.container(horizontal=True, vertical_alignment="center"):
                say(f"Stopped: {analyzer.name} has scored the first {done:,} of {rows:,} rows.")
                st.button("Score the rest", on_click=setattr, args=(run, "is_stopped", False))
        elif done < rows:
            more = max(done * _GROWTH, _LEAST_GROWTH) if redraws else rows
            _show_progress(document, run, min(rows, done + more))
    return run.first(done)


def scored(document: Document, analyzer: Analyzer) -> Run:
    """The page ends here until every row is scored."""
    run = scored_so_far(document, analyzer, redraws=False)
    if run.done < len(document.turns):
        st.stop()
    return run


def _wait_for_a_start(document: Document, run: Run, rows: int) -> None:
    def is_worth_waiting() -> bool:
        is_brief = run.seconds_left(rows) < BRIEF_SECONDS and not run.is_stopped
        return run.done < rows and (is_brief or not run.is_timed)

    if not is_worth_waiting():
        return
    note = st.empty()
    while is_worth_waiting():
        document.scoring.ask(run, rows, timeout=0.5)
        note.progress(min(run.done / rows, 1), "Scoring")
    note.empty()


@st.fragment(run_every=1)
def _show_progress(document: Document, run: Run, redraw_at: float) -> None:
    rows, done = len(document.turns), run.done
    if done >= redraw_at or run.is_stopped or document.is_closed:
        st.rerun()
    seconds = run.seconds_left(rows)
    quicker = _seconds_with_fast(document, run) if seconds > _LONG_SECONDS else seconds
    document.scoring.ask(run, rows)
    with st.container(horizontal=True, vertical_alignment="center"):
        sentence = f"Scored {done:,} of {rows:,} rows: about {duration(seconds)} to go"
        st.progress(done / rows, sentence)
        st.button("Stop", on_click=_stop, args=(document, run))
    if quicker < seconds / 2:
        with st.container(horizontal=True, vertical_alignment="center", key="files_offer"):
            say(
                f"{run.name} needs about {duration(seconds)} more. {_FAST} would score the whole "
                f"file in about {duration(quicker)}, but is right less often."
            )
            st.button(f"Use {_FAST}", type="primary", on_click=_use_fast)


def _seconds_with_fast(document: Document, run: Run) -> float:
    """Timed on this file's first rows."""
    with suppress(CheckpointError):
        fast, rows = document.run_of(shared_analyzer(_FAST)), len(document.turns)
        if run.name == st.session_state["model"] and next(iter(run.heads)) in fast.heads:
            _wait_for_a_start(document, fast, rows)
            return fast.seconds_left(rows)
    return float("inf")


def _stop(document: Document, run: Run) -> None:
    run.is_stopped = True
    document.scoring.stop()


def _use_fast() -> None:
    st.session_state["model"] = _FAST
    st.rerun()
