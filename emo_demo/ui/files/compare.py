"""A second checkpoint on the same file: what changed, and whether it is better."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from emo_demo.analyzer import Analyzer
from emo_demo.formatting import counted, percent, shortened
from emo_demo.loaded import shared_analyzer
from emo_demo.models.folder import checkpoint_folders, last_change
from emo_demo.review.store import Workspace
from emo_demo.review.verdicts import Pair, Verdicts
from emo_demo.ui.files import pieces
from emo_demo.ui.files.listing import Cells, pick_row
from emo_demo.ui.files.pieces import say, with_face
from emo_demo.ui.files.progress import scored
from emo_demo.ui.files.teaching import show_finetuning
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.palette import colour
from emo_demo.ui.shared.picker import pick_checkpoint

_SECOND = "files_second"


def show_comparison(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    others = {name: path for name, path in checkpoint_folders().items() if name != analyzer.name}
    if not others:
        st.html(markup.notice("There is only one checkpoint so far. Fine-tune it to get a second."))
        show_finetuning(workspace, verdicts)
        st.button("Look for new checkpoints")
        return
    if st.session_state.get(_SECOND) not in others:  # the newest is likeliest to be wanted
        st.session_state[_SECOND] = max(others, key=lambda name: last_change(others[name]))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=260):
            other = shared_analyzer(pick_checkpoint(_SECOND, "Second checkpoint"))
        st.button("Pick the newest", on_click=st.session_state.pop, args=(_SECOND, None))
    if analyzer.heads.keys().isdisjoint(other.heads):
        sentence = f"{analyzer.name} and {other.name} have no head in common: pick another."
        st.html(markup.notice(sentence))
        return
    document = verdicts.document
    pair = Pair(document, (verdicts.run, scored(document, other)), workspace.corrections)
    with st.container(key="files_comparison"):
        _show_outcome(pair)
    if pair.changed:
        _show_changes(pair.changed, {analyzer: pair.first, other: pair.second})


def _show_outcome(pair: Pair) -> None:
    old, new, result = pair.first.run.name, pair.second.run.name, pair.comparison
    changed, compared = counted(len(pair.changed), "row"), f"of {len(pair.compared):,} compared"
    figures = [
        (f"Changed {pair.first.yardstick.head}", changed, compared),
        ("Left out", counted(pair.left_out, "row"), "that a checkpoint was fine-tuned on"),
    ]
    if (gain := result.difference).rows:
        symbol, title, mood = "⚖️", "No clear difference on this file", "neutral"
        if gain.is_clear:
            is_better = gain.mended > gain.broken
            title = f"{new} is {'better' if is_better else 'worse'} on this file"
            symbol, mood = ("📈", "disgust") if is_better else ("📉", "anger")
        detail = (
            f"Accuracy moves by {gain}: {new} mends {counted(gain.mended, 'row')} "
            f"and breaks {gain.broken:,}."
        )
        st.html(markup.banner(symbol, title, detail, colour(mood)))
        figures += [
            (f"Accuracy of {name}", percent(share.value), pieces.with_interval(share))
            for name, share in ((old, result.first), (new, result.second))
        ]
    pieces.show_figures(figures)
    if pair.first.yardstick.in_four:
        say("Both are read in four classes here: happy, sad, angry and others.")
    for sentence in pair.first.left_out() + pair.second.left_out():
        say(sentence)
    if not gain.rows:
        say(
            "Telling which is better takes rows that neither was trained on, with labels that "
            "both have: label some from the random queue under Review."
        )


def _show_changes(rows: list[int], sides: dict[Analyzer, Verdicts]) -> None:
    first, second = sides.values()
    document = first.document
    listing, picked = st.columns([3, 2])
    with listing:
        st.html(
            markup.heading("The rows that changed", f"From {first.run.name} to {second.run.name}.")
        )
        names = [document.id, first.run.name, second.run.name]
        row = pick_row("changes", rows, partial(_cells, first, second), names)
        say("Pick one to see both readings.")
    with picked.container(border=True):
        pieces.show_turns(document.turns[row])
        for analyzer, verdicts in sides.items():
            analysis = analyzer.analyze(*document.turns[row])
            st.html(markup.heading(analyzer.name, with_face(verdicts.said[row])))
            head = analysis.heads[verdicts.yardstick.head or ""]
            st.html(markup.panel(head, analysis.results[head.name]))


def _cells(first: Verdicts, second: Verdicts, rows: Sequence[int]) -> Cells:
    document = first.document
    columns: dict[str, Sequence[object]] = {
        "Message": [shortened(document.turns[row][-1], 300) for row in rows],
        "First": [with_face(first.said[row]) for row in rows],
        "Second": [with_face(second.said[row]) for row in rows],
    }
    if any(first.labels):
        words = {(False, True): "✓ mended", (True, False): "✗ broken"}
        marks = ((first.marks[row], second.marks[row]) for row in rows)
        columns["Outcome"] = [
            words.get((a.is_right, b.is_right), "") if a and b else "" for a, b in marks
        ]
        columns["Label"] = [shortened("|".join(first.labels[row]), 60) for row in rows]
    columns["Line"] = [document.table.rows[row].line for row in rows]
    return columns
