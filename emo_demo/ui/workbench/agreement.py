"""Scores against the labels, and a confusion matrix whose cells filter the table."""

import math
from collections import Counter
from html import escape

import streamlit as st

from emo_demo.inspection.comparison import Confusion
from emo_demo.ui import markup
from emo_demo.ui.markup import shortened
from emo_demo.ui.workbench.pieces import counted, literal, say
from emo_demo.ui.workbench.table import filter_by_cell
from emo_demo.ui.workbench.verdicts import Verdicts

_MOST_LABELS = 12
_SHADES = 4


def confusion_of(verdicts: Verdicts) -> Confusion:
    fair = (row for row in verdicts.checkable if not verdicts.run.trained_on[row])
    return Confusion.of((verdicts.labels[row], verdicts.said[row]) for row in fair)


def show_agreement(verdicts: Verdicts, confusion: Confusion) -> None:
    st.html(markup.heading("Labels against verdicts", "Click a number to see those rows."))
    if confusion:
        _show_matrix(verdicts, confusion)
        say(f"Macro F1 is {confusion.macro_f1:.2f}. The outlined cells are right.")
    if trained := int(verdicts.run.trained_on[verdicts.checkable].sum()):
        say(f"Left out: {counted(trained, 'row')} that this checkpoint was fine-tuned on.")
    known = set(verdicts.options)
    unknown = Counter(found[0] for found in verdicts.labels if found and known.isdisjoint(found))
    if unknown:
        names = ", ".join(shortened(name, 30) for name, _ in unknown.most_common(5))
        say(
            f"Left out: {counted(unknown.total(), 'row')} with labels that this checkpoint does "
            f"not have, such as {names}. Fine-tuning on the file teaches it those."
        )
    if any(verdicts.corrected):
        say(
            "Your corrections replace the file's labels here."
            if any(verdicts.given)
            else "These are the rows that you reviewed. Only the random queue gives a fair figure."
        )


def _show_matrix(verdicts: Verdicts, confusion: Confusion) -> None:
    """Buttons rather than a chart, so that it works by keyboard and for a screen reader."""
    used: Counter[str] = Counter()
    for pair, rows in confusion.items():
        used.update(dict.fromkeys(pair, rows))
    common = {label for label, _ in used.most_common(_MOST_LABELS)}
    labels = [label for label in dict.fromkeys([*verdicts.options, *used]) if label in common]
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
