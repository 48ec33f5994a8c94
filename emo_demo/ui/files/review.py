"""A queue of rows to label by keyboard, and what to do with the labels."""

import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import streamlit as st

from emo_demo.analyzer import Analyzer
from emo_demo.files.corrections import FILE_NAME
from emo_demo.formatting import counted, percent
from emo_demo.models.folder import DEFAULT, checkpoint_folders
from emo_demo.review.store import Workspace
from emo_demo.review.verdicts import FEWEST_FOR_A_FIGURE, SAMPLE_ROWS, Verdicts
from emo_demo.ui.files.labelling import show_labelling
from emo_demo.ui.files.opening import show_corrections_download
from emo_demo.ui.files.pieces import say, show_figures, with_interval
from emo_demo.ui.files.table import show_row
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.picker import pick_one

_LEAST_SURE, _RANDOM = "Least sure first", f"A random {SAMPLE_ROWS}"


def show_review(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    left, right = st.columns([3, 2])
    with left.container(border=True, key="files_review"):
        _show_queue(workspace, verdicts, analyzer)
    with right:
        with st.container(border=True, key="files_fair"):
            _show_fair_accuracy(verdicts)
        with st.container(border=True):
            show_finetuning(workspace, verdicts)


def show_finetuning(workspace: Workspace, verdicts: Verdicts) -> None:
    st.html(markup.heading("Teach it your corrections"))
    show_corrections_download(workspace, "files_corrections")
    if others := workspace.corrections.keys() - verdicts.document.keys:
        say(f"The download includes {counted(len(others), 'correction')} from other files.")
        st.button("Drop those", on_click=_drop, args=(workspace, list(others)))
    say("Run this where you saved them, then pick the new checkpoint under Compare.")
    name = next(name for n in count(1) if (name := f"tuned-{n}") not in checkpoint_folders())
    folder = Path(os.environ.get("EMO_DEMO_WEIGHTS") or "weights").expanduser().absolute() / name
    words = ["emo-demo", "train", "finetune", "--data", FILE_NAME, "--out", str(folder)]
    if verdicts.run.name != DEFAULT and "emotion" in verdicts.run.heads:
        words += ["--model", str(checkpoint_folders().get(verdicts.run.name, DEFAULT))]
    # Double quotes work in every shell, Windows's included.
    quoted = (word if re.fullmatch(r"[\w./:-]+", word) else f'"{word}"' for word in words)
    with st.container(key="files_command"):
        st.code(" ".join(quoted), language=None, wrap_lines=True)


def _drop(workspace: Workspace, keys: Sequence[tuple[str, ...]]) -> None:
    for key in keys:
        workspace.corrections.pop(key, None)


def _show_queue(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    place = verdicts.document.queue
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with bar:
        kind = pick_one("Queue", (_LEAST_SURE, _RANDOM), "files_queue")
    queue = verdicts.least_sure() if kind == _LEAST_SURE else verdicts.random_sample()
    waiting = [row for row in queue if not verdicts.corrected[row]]
    row = place.revisiting
    if row is None:
        row = next((row for row in waiting if row not in place.skipped), None)
    with bar:
        say(f"{len(queue) - len(waiting):,} of {len(queue):,} reviewed")
        st.button("Back", shortcut="Left", disabled=not place.trail, on_click=place.back)
        st.button("Skip", shortcut="Right", disabled=row is None, on_click=place.skip, args=(row,))
    if row is None:
        st.html(markup.notice("That was the last row of this queue."))
        if waiting:
            st.button(f"Return to the {len(waiting):,} skipped", on_click=place.skipped.clear)
        return
    show_row(verdicts, row, analyzer.analyze(*verdicts.document.turns[row]))
    show_labelling(workspace, verdicts, row, then=lambda: place.advance(row))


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
