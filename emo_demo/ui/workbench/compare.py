"""A second checkpoint on the same file: what changed, and whether it is better."""

import streamlit as st

from emo_demo.analyzer import Analyzer
from emo_demo.inspection.comparison import Comparison, compare
from emo_demo.loaded import shared_analyzer
from emo_demo.models.folder import checkpoint_folders, last_change
from emo_demo.ui import markup
from emo_demo.ui.markup import shortened
from emo_demo.ui.palette import colour
from emo_demo.ui.picker import pick_checkpoint
from emo_demo.ui.workbench import pieces
from emo_demo.ui.workbench.pieces import counted, say, with_face
from emo_demo.ui.workbench.review import show_finetuning
from emo_demo.ui.workbench.store import Workspace
from emo_demo.ui.workbench.table import pick_row
from emo_demo.ui.workbench.verdicts import HEADS, Verdicts

_SECOND = "files_second"
_MOST_SHOWN = 5_000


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
    head = next((name for name in HEADS if name in analyzer.heads and name in other.heads), None)
    if head is None:
        sentence = f"{analyzer.name} and {other.name} have no head in common: pick another."
        st.html(markup.notice(sentence))
        return
    document = verdicts.document
    second = Verdicts(document, pieces.scored(document, other), workspace.corrections, head)
    first = Verdicts(document, verdicts.run, workspace.corrections, head, second.in_four)
    if first.in_four and not second.in_four:
        second = Verdicts(document, second.run, workspace.corrections, head, in_four=True)
    known = {*first.options, *second.options}
    labels = [
        next((found for found in pair if not known.isdisjoint(found)), ())
        for pair in zip(second.labels, first.labels, strict=True)
    ]
    trained_on = (first.run.trained_on | second.run.trained_on).tolist()
    result = compare(first.said, second.said, labels, trained_on)
    with st.container(key="files_comparison"):
        _show_outcome(result, first, second)
    if result.changed:
        _show_changes(result.changed[:_MOST_SHOWN], labels, {analyzer: first, other: second})


def _show_outcome(result: Comparison, first: Verdicts, second: Verdicts) -> None:
    old, new = first.run.name, second.run.name
    figures = [
        (
            f"Changed {first.head}",
            counted(len(result.changed), "row"),
            f"of {result.compared:,} compared",
        ),
        ("Left out", counted(result.left_out, "row"), "that a checkpoint was fine-tuned on"),
    ]
    if gain := result.difference:
        is_better = gain.value > 0
        if result.is_clear:
            title = f"{new} is {'better' if is_better else 'worse'} on this file"
            symbol, mood = ("📈", "disgust") if is_better else ("📉", "anger")
        elif gain.low > 0 or gain.high < 0:
            symbol, title, mood = "⚖️", "Too few rows changed to be sure", "neutral"
        else:
            symbol, title, mood = "⚖️", "No clear difference on this file", "neutral"
        detail = (
            f"Accuracy moves by {gain.value * 100:+.1f} points (paired 95% interval "
            f"{gain.low * 100:+.1f} to {gain.high * 100:+.1f}): {new} mends "
            f"{counted(result.mended, 'row')} and breaks {result.broken:,}."
        )
        st.html(markup.banner(symbol, title, detail, colour(mood)))
        figures += [
            (f"Accuracy of {name}", f"{share.value:.0%}", pieces.with_interval(share))
            for name, share in ((old, result.first), (new, result.second))
        ]
    pieces.show_figures(figures)
    if first.in_four and second.in_four:
        say("Both are read in four classes here: happy, sad, angry and others.")
    if not gain:
        say(
            "Telling which is better takes labelled rows that neither was trained on: "
            "label some from the random queue under Review."
        )
    elif set(first.options) != set(second.options):
        say("Their labels differ. A checkpoint is wrong wherever it lacks the row's label.")


def _show_changes(
    rows: list[int], labels: list[tuple[str, ...]], sides: dict[Analyzer, Verdicts]
) -> None:
    first, second = sides.values()
    document = first.document
    columns: dict[str, object] = {
        "Message": [shortened(document.turns[row][-1], 300) for row in rows],
        "First": [with_face(first.said[row]) for row in rows],
        "Second": [with_face(second.said[row]) for row in rows],
    }
    if any(labels):
        words = {(False, True): "✓ mended", (True, False): "✗ broken"}
        columns["Outcome"] = [
            words.get((first.said[row] in labels[row], second.said[row] in labels[row]), "")
            for row in rows
        ]
        columns["Label"] = [shortened("|".join(labels[row]), 60) for row in rows]
    columns["Line"] = [document.table.rows[row].line for row in rows]
    listing, picked = st.columns([3, 2])
    with listing:
        st.html(
            markup.heading("The rows that changed", f"From {first.run.name} to {second.run.name}.")
        )
        more = f" The first {_MOST_SHOWN:,} are listed." * (len(rows) == _MOST_SHOWN)
        row = pick_row("changes", rows, columns, f"Pick one to see both readings.{more}")
    with picked.container(border=True):
        pieces.show_turns(document.turns[row])
        for analyzer, verdicts in sides.items():
            analysis = analyzer.analyze(*document.turns[row])
            st.html(markup.heading(analyzer.name, with_face(verdicts.said[row])))
            emotion = analysis.emocontext if verdicts.in_four else analysis.emotion
            if verdicts.head == "emotion" and emotion:
                st.html(markup.emotion_bars(emotion))
            elif verdicts.head == "valence" and analysis.valence:
                st.html(markup.valence_scale(analysis.valence))
            elif verdicts.head == "toxicity" and analysis.toxicity:
                st.html(markup.toxicity_bars(analysis.toxicity))
