"""Confirm or correct one row's label, and add a note."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from emo_demo.files.corrections import Correction
from emo_demo.files.labelled import parse_labels
from emo_demo.review.verdicts import Verdicts
from emo_demo.review.workspace import MOST_CORRECTIONS, Workspace
from emo_demo.ui.files.pieces import say, with_face
from emo_demo.ui.shared.markup import literal

_MOST_BUTTONS = 9  # one for each digit key
_MOST_NOTE_CHARACTERS = 1000


def show_labelling(
    workspace: Workspace, verdicts: Verdicts, row: int, then: Callable[[], None] = lambda: None
) -> None:
    """`then` is called once the row has been given a label."""
    turns, said = verdicts.document.keys[row], verdicts.said[row]
    saved = workspace.corrections.get(turns)
    if not saved and len(workspace.corrections) >= MOST_CORRECTIONS:
        say(f"The page holds {MOST_CORRECTIONS:,} corrections: download them, then start afresh.")
        return
    note = saved.note if saved else ""
    own_key, note_key = f"files_own_{hash(turns)}", f"files_note_{hash((turns, note))}"

    def save(**changes: str) -> None:
        if verdicts.document.is_closed:  # forgotten in another tab
            return
        before = workspace.corrections.get(turns, Correction(""))
        after = replace(before, predicted=said, model=verdicts.run.name, **changes)
        if after.label or after.note:
            workspace.corrections[turns] = after
        else:
            workspace.corrections.pop(turns, None)

    def choose(label: str) -> None:
        if labels := parse_labels(label):
            save(label="|".join(labels))
            then()

    def choose_own() -> None:
        label, st.session_state[own_key] = st.session_state[own_key], None
        choose((label or "")[:100])

    with st.container(horizontal=True, gap="xsmall", key="files_labels"):
        st.button(
            f"Confirm {literal(said)}",
            key="files_confirm",
            shortcut="Y",
            type="primary",
            on_click=choose,
            args=(said,),
        )
        for number, label in enumerate(verdicts.options[:_MOST_BUTTONS], start=1):
            st.button(
                literal(with_face(label)),
                key=f"files_label_{number}",
                shortcut=str(number),
                on_click=choose,
                args=(label,),
            )
    with st.container(
        horizontal=True, gap="xsmall", vertical_alignment="bottom", key="files_remarks"
    ):
        st.text_input(
            "Note",
            note,
            key=note_key,
            max_chars=_MOST_NOTE_CHARACTERS,
            placeholder="Optional",
            autocomplete="off",
            on_change=lambda: save(note=st.session_state[note_key]),
        )
        used = {label for labels in set(verdicts.labels) for label in labels}
        st.selectbox(
            "Another label",
            sorted(used.union(verdicts.options) - set(verdicts.options[:_MOST_BUTTONS]))[:500],
            None,
            key=own_key,
            placeholder="Type your own",
            accept_new_options=True,
            on_change=choose_own,
            width=170,
        )
    if saved and saved.label:
        with st.container(horizontal=True, vertical_alignment="center", key="files_saved"):
            say(f"✓ You {'confirmed' if saved.label == said else 'corrected it to'} {saved.label}.")
            st.button("Undo", type="tertiary", on_click=lambda: save(label=""))
