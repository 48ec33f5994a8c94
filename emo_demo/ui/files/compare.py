"""A second model on the same file: what changed, and whether it is better."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.formatting import counted, percent, shortened
from emo_demo.inspection.matching import TAKES_SIDES, Yardstick
from emo_demo.inspection.predictions import Predictions
from emo_demo.loaded import shared_analyzer
from emo_demo.models.folder import checkpoint_folders, last_change
from emo_demo.review.document import Document
from emo_demo.review.predicted import PredictedRun, spare_columns
from emo_demo.review.run import Run
from emo_demo.review.verdicts import Pair, Verdicts
from emo_demo.review.workspace import Workspace
from emo_demo.ui.files import pieces
from emo_demo.ui.files.listing import Cells, pick_row
from emo_demo.ui.files.pieces import say, with_face
from emo_demo.ui.files.progress import scored
from emo_demo.ui.files.teaching import show_finetuning
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.palette import colour
from emo_demo.ui.shared.picker import pick_checkpoint, pick_one

_SECOND = "files_second"
_CHECKPOINT, _COLUMN = "A checkpoint", "A column of predictions"


def show_comparison(workspace: Workspace, verdicts: Verdicts, analyzer: Analyzer) -> None:
    document, other = verdicts.document, None
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        sides = (_CHECKPOINT, _COLUMN)
        side = pick_one("Compare with", sides, "files_side", show_label=True)
    if side == _COLUMN:
        second = _pick_column(bar, document, analyzer)
    elif other := _pick_second(bar, analyzer):
        if not Yardstick(analyzer.declarations, (), [other.declarations]).is_shared:
            sentence = f"{analyzer.name} and {other.name} have no head in common: pick another."
            st.html(markup.notice(sentence))
            return
        second = scored(document, other)
    else:
        st.html(markup.notice("There is only one checkpoint so far. Fine-tune it to get a second."))
        show_finetuning(workspace, verdicts)
        st.button("Look for new checkpoints")
        return
    if second is None:
        return
    pair = Pair(document, (verdicts.run, second), workspace.corrections)
    with st.container(key="files_comparison"):
        _show_outcome(pair)
    if pair.changed:
        _show_changes(pair, (analyzer, other))


def _pick_second(bar: DeltaGenerator, analyzer: Analyzer) -> Analyzer | None:
    others = {name: path for name, path in checkpoint_folders().items() if name != analyzer.name}
    if not others:
        return None
    if st.session_state.get(_SECOND) not in others:  # the newest is likeliest to be wanted
        st.session_state[_SECOND] = max(others, key=lambda name: last_change(others[name]))
    with bar.container(width=260):
        name = pick_checkpoint(_SECOND, "Second checkpoint")
    bar.button("Pick the newest", on_click=st.session_state.pop, args=(_SECOND, None))
    return shared_analyzer(name)


def _pick_column(bar: DeltaGenerator, document: Document, analyzer: Analyzer) -> Run | None:
    columns = spare_columns(document)
    name = bar.selectbox(
        "Predictions in",
        list(columns),
        index=None,
        placeholder="Choose a column",
        key=f"files_predicted_{document.id}",
        width=260,
        persist_state="session",
    )
    if name not in columns:
        say("Any model can be the other side: give the file a column of its labels, and pick it.")
        return None
    try:
        predictions = Predictions.of(name, document.column(columns[name]), analyzer.declarations)
    except InputError as error:
        pieces.show_problem(str(error))
        return None
    run = PredictedRun(predictions)
    blank = int(run.trained_on.sum())
    say(predictions.note + f" Left out {counted(blank, 'row')} where it is blank." * (blank > 0))
    return run


def _show_outcome(pair: Pair) -> None:
    old, new, result = pair.first.run.name, pair.second.run.name, pair.comparison
    changed, compared = counted(len(pair.changed), "row"), f"of {len(pair.compared):,} compared"
    subject = "sign" if pair.first.yardstick.by_sign else pair.first.yardstick.head
    figures = [
        (f"Changed {subject}", changed, compared),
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
    if pair.first.yardstick.takes_sides:
        say(TAKES_SIDES)
    elif pair.first.yardstick.by_sign:
        say("Both are read as positive, neutral or negative here. A valence counts by its sign.")
    elif pair.first.yardstick.in_four:
        say("Both are read in four classes here: happy, sad, angry and others.")
    for sentence in pair.first.left_out() + pair.second.left_out():
        say(sentence)
    if not gain.rows:
        say(
            "Telling which is better takes rows that neither was trained on, with labels that "
            "both have: label some from the random queue under Review."
        )


def _show_changes(pair: Pair, analyzers: tuple[Analyzer, Analyzer | None]) -> None:
    first, second, rows = pair.first, pair.second, pair.changed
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
        for analyzer, verdicts in zip(analyzers, (first, second), strict=True):
            st.html(markup.heading(verdicts.run.name, with_face(verdicts.said[row])))
            if analyzer:
                analysis = analyzer.analyze(*document.turns[row])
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
