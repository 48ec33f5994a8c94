"""Scores against the labels, and a confusion matrix whose cells filter the table."""

import math
from collections import Counter
from html import escape
from itertools import compress

import streamlit as st

from emo_demo.formatting import counted, shortened
from emo_demo.inspection.comparison import Confusion
from emo_demo.review.verdicts import Verdicts
from emo_demo.ui.files.pieces import say
from emo_demo.ui.files.table import filter_by_cell
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.markup import literal

_MOST_LABELS = 12
_SHADES = 4


def show_agreement(verdicts: Verdicts) -> None:
    st.html(markup.heading("Labels against verdicts", "Click a number to see those rows."))
    if confusion := verdicts.confusion:
        _show_matrix(verdicts, confusion)
        say(f"Macro F1 is {confusion.macro_f1:.2f}. The outlined cells are right.")
    if trained := sum(map(bool, compress(verdicts.labels, verdicts.trained_on))):
        say(f"Left out: {counted(trained, 'row')} that this checkpoint was fine-tuned on.")
    for sentence in verdicts.left_out():
        say(sentence)
    if any(verdicts.corrected):
        say(
            "Your corrections replace the file's labels here."
            if any(verdicts.document.labels)
            else "These are the rows that you reviewed. Only the random queue gives a fair figure."
        )


def _show_matrix(verdicts: Verdicts, confusion: Confusion) -> None:
    """Buttons rather than a chart, so that it works by keyboard and for a screen reader."""
    used: Counter[str] = Counter()
    for pair, rows in confusion.items():
        used.update(dict.fromkeys(pair, rows))
    common = {label for label, _ in used.most_common(_MOST_LABELS)}
    labels = [label for label in confusion.labels(verdicts.options) if label in common]
    st.html(f"<style>.st-key-files_matrix {{ --labels: {len(labels)}; }}</style>")
    with st.container(key="files_matrix"):
        st.html('<span class="emo-axis emo-corner">Read as →<br>Labelled ↓</span>')
        for said in labels:
            st.html(f'<span class="emo-axis emo-top">{escape(shortened(said, 14))}</span>')
        for down, label in enumerate(labels):
            st.html(f'<span class="emo-axis">{escape(shortened(label, 14))}</span>')
            total = sum(confusion[label, said] for said in labels)
            for across, said in enumerate(labels):
                rows = confusion[label, said]
                shade = math.ceil(_SHADES * rows / max(total, 1))
                kind = "right" if label == said else "wrong"
                st.button(
                    f"{rows:,} *labelled {literal(label)}, read as {literal(said)}*",
                    key=f"files_{kind}_shade{shade}_{down}_{across}",
                    disabled=not rows,
                    width="stretch",
                    on_click=filter_by_cell,
                    args=(verdicts, label, said),
                )
    if len(used) > _MOST_LABELS:
        say(f"These are the {_MOST_LABELS} commonest of {len(used):,} labels.")
