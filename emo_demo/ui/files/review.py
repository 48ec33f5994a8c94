"""A queue of rows to label by keyboard, and what to do with the labels."""

import streamlit as st

from emo_demo.analyzer import Analyzer
from emo_demo.formatting import percent
from emo_demo.review.verdicts import FEWEST_FOR_A_FIGURE, SAMPLE_ROWS, Verdicts
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files.labelling import show_labelling
from emo_demo.ui.files.pieces import say, show_figures, with_interval
from emo_demo.ui.files.table import show_row
from emo_demo.ui.files.teaching import show_finetuning, show_label_problems
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.picker import pick_one

_LEAST_SURE, _RANDOM = "Least sure first", f"A random {SAMPLE_ROWS}"


def show_review(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    left, right = st.columns([3, 2])
    with left.container(border=True, key="files_review"):
        _show_queue(workspace, verdicts, analyzer)
        show_label_problems(workspace, verdicts)
    with right:
        with st.container(border=True, key="files_fair"):
            _show_fair_accuracy(verdicts)
        with st.container(border=True):
            show_finetuning(workspace, verdicts)


def _show_queue(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    place, keys, skipped = verdicts.document.queue, verdicts.document.keys, workspace.skipped
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with bar:
        kind = pick_one("Queue", (_LEAST_SURE, _RANDOM), "files_queue")
    if kind == _RANDOM and verdicts.run.is_partial:
        st.html(markup.notice("A fair sample is drawn from the whole file, once it is scored."))
        return
    queue = verdicts.least_sure() if kind == _LEAST_SURE else verdicts.random_sample()
    waiting = [row for row in queue if not verdicts.corrected[row]]
    row = place.current((kind, analyzer.name), [row for row in waiting if keys[row] not in skipped])

    def skip(row: int) -> None:
        if not (verdicts.corrected[row] or verdicts.document.is_closed):
            skipped.add(keys[row])
        place.advance(row)

    def answered(row: int) -> None:
        skipped.discard(keys[row])
        place.advance(row)

    with bar:
        say(f"{len(queue) - len(waiting):,} of {len(queue):,} reviewed")
        st.button("Back", shortcut="Left", disabled=not place.trail, on_click=place.back)
        st.button("Skip", shortcut="Right", disabled=row is None, on_click=skip, args=(row,))
    if row is None:
        st.html(markup.notice("That was the last row of this queue."))
        if waiting:
            st.button(
                f"Return to the {len(waiting):,} skipped",
                on_click=lambda: skipped.difference_update(keys[row] for row in waiting),
            )
        return
    show_row(verdicts, row, analyzer.analyze(*verdicts.document.turns[row]))
    show_labelling(workspace, verdicts, row, then=lambda: answered(row))


def _show_fair_accuracy(verdicts: Verdicts) -> None:
    st.html(markup.heading("How often is it right?"))
    if share := verdicts.fair_accuracy():
        show_figures([("On your random sample", percent(share.value), with_interval(share))])
        say("The interval narrows as you go on. Skipping hard rows flatters the model.")
    else:
        say(
            f"Review {FEWEST_FOR_A_FIGURE} or more rows of “{_RANDOM}” for a fair figure. "
            "The least sure rows teach the model most, but make it look worse than it is."
        )
