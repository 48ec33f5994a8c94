"""A queue of rows to label by keyboard, and what to do with the labels."""

import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import numpy as np
import streamlit as st

from emo_demo.analyzer import Analyzer
from emo_demo.files.corrections import FILE_NAME
from emo_demo.inspection.comparison import Share
from emo_demo.models.folder import DEFAULT, checkpoint_folders
from emo_demo.ui import markup
from emo_demo.ui.workbench.document import QueuePlace
from emo_demo.ui.workbench.labelling import show_labelling
from emo_demo.ui.workbench.opening import show_corrections_download
from emo_demo.ui.workbench.pieces import counted, say, show_figures, with_interval
from emo_demo.ui.workbench.store import Workspace
from emo_demo.ui.workbench.table import show_row
from emo_demo.ui.workbench.verdicts import Verdicts

SAMPLE_ROWS = 200
_LEAST_SURE, _RANDOM = "Least sure first", f"A random {SAMPLE_ROWS}"
_FEWEST_FOR_A_FIGURE = 10


def show_review(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    left, right = st.columns([3, 2])
    with left.container(border=True, key="files_review"):
        _show_queue(workspace, verdicts, analyzer)
    with right:
        with st.container(border=True, key="files_fair"):
            _show_fair_accuracy(verdicts)
        with st.container(border=True):
            show_finetuning(workspace, verdicts)


def random_sample(verdicts: Verdicts) -> list[int]:
    """The same for the same file, so that a resumed review goes on with it."""
    shuffled = np.random.default_rng(0).permutation(len(verdicts.said))
    is_fair = verdicts.scored & ~verdicts.run.trained_on
    return [int(row) for row in shuffled[is_fair[shuffled]][:SAMPLE_ROWS]]


def fair_accuracy(verdicts: Verdicts) -> Share | None:
    """Stops at the first row not yet seen: those labelled beyond it were picked by hand."""
    outcomes = []
    for row in random_sample(verdicts):
        if labels := verdicts.corrected[row]:
            outcomes.append(verdicts.said[row] in labels)
        elif row not in verdicts.document.queue.skipped:
            break
    return Share(sum(outcomes), len(outcomes)) if len(outcomes) >= _FEWEST_FOR_A_FIGURE else None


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
    kinds = [_RANDOM] if verdicts.lead is None else [_LEAST_SURE, _RANDOM]
    kind = bar.segmented_control(
        "Queue",
        kinds,
        default=kinds[0],
        required=True,
        key="files_queue",
        label_visibility="collapsed",
        persist_state="session",
    )
    if kind == _LEAST_SURE and verdicts.lead is not None:
        order = np.argsort(verdicts.lead, kind="stable")
        queue = order[verdicts.scored[order]].tolist()
    else:
        queue = random_sample(verdicts)
    waiting = [row for row in queue if not verdicts.corrected[row]]
    row = place.revisiting
    if row is None:
        row = next((row for row in waiting if row not in place.skipped), None)
    with bar:
        say(f"{len(queue) - len(waiting):,} of {len(queue):,} reviewed")
        st.button("Back", shortcut="Left", disabled=not place.trail, on_click=_back, args=(place,))
        st.button("Skip", shortcut="Right", disabled=row is None, on_click=_skip, args=(place, row))
    if row is None:
        st.html(markup.notice("That was the last row of this queue."))
        if waiting:
            st.button(f"Return to the {len(waiting):,} skipped", on_click=place.skipped.clear)
        return
    show_row(verdicts, row, analyzer.analyze(*verdicts.document.turns[row]))
    show_labelling(workspace, verdicts, row, then=lambda: _advance(place, row))


def _advance(place: QueuePlace, row: int) -> None:
    place.trail = [*place.trail[-999:], row]
    place.revisiting = None


def _skip(place: QueuePlace, row: int) -> None:
    place.skipped.add(row)
    _advance(place, row)


def _back(place: QueuePlace) -> None:
    if place.trail:
        place.revisiting = place.trail.pop()
        place.skipped.discard(place.revisiting)


def _show_fair_accuracy(verdicts: Verdicts) -> None:
    st.html(markup.heading("How often is it right?"))
    if share := fair_accuracy(verdicts):
        show_figures([("On your random sample", f"{share.value:.0%}", with_interval(share))])
        say("The interval narrows as you go on. Skipping hard rows flatters the model.")
    else:
        say(
            f"Review {_FEWEST_FOR_A_FIGURE} or more rows of “{_RANDOM}” for a fair figure. "
            "The least sure rows teach the model most, but make it look worse than it is."
        )
