"""No correction is lost: in the browser's copy, on resuming, or when the columns change."""

import json
import re
from dataclasses import replace

import pytest

from emo_demo.files.corrections import Correction, corrections_csv
from emo_demo.files.tables import read_upload
from emo_demo.review.document import Document
from emo_demo.review.open_files import IDLE_HOURS, OpenFiles
from emo_demo.review.teaching import finetune_command, teaching_problems
from emo_demo.review.workspace import Workspace


def document_of(text):
    return Document.of(read_upload("a.csv", text.encode()))[0]


def test_entries_come_back_whole_and_damaged_ones_are_passed_over():
    kept = Workspace(
        corrections={("a", 'b "😭"\n'): Correction("joy|fear", "<b>", "anger", "default")},
        skipped={("c",)},
    )
    damaged = {"": 1, "c[": ["joy"], "c[]": ["joy"], 'c["x"]': [1], 'c["y"]': "joy", "s{}": 1}
    restored = Workspace()
    restored.change_entries(json.loads(json.dumps(kept.entries())) | damaged)
    assert restored == kept
    restored.change_entries(dict.fromkeys(kept.entries()))
    assert restored == Workspace()


def test_an_older_file_fills_gaps_and_reverts_nothing_unless_asked():
    older = {
        ("a",): Correction("joy", "why"),
        ("b",): Correction("fear"),
        ("c",): Correction("joy"),
    }
    workspace = Workspace(corrections={("a",): Correction("anger"), ("b",): Correction("", "hm")})
    news = workspace.open(read_upload("corrections.csv", corrections_csv(older)))
    assert "Resumed 2 corrections" in news
    assert list(workspace.overruled) == [("a",)]
    assert workspace.corrections == older | {
        ("a",): Correction("anger", "why"),
        ("b",): Correction("fear", "hm"),
    }
    workspace.take_overruled()
    assert workspace.corrections[("a",)] == Correction("joy", "why")


def test_corrections_follow_their_rows_into_another_context_and_back():
    document = document_of("chat,text\n1,late again\n1,ok\n1,great\n2,we won\n2,ok\n")
    in_chats = document.columns
    given = {document.keys[row]: Correction(label) for row, label in ((1, "anger"), (2, "fear"))}
    workspace = Workspace(document, given | {("elsewhere",): Correction("joy")}, {document.keys[3]})
    before = dict(workspace.corrections)
    workspace.use(document, replace(in_chats, conversation=None))
    # The other “ok” was never reviewed, so it must not gain a label.
    labels = [workspace.corrections.get(key, Correction("")).label for key in document.keys]
    assert labels == ["", "", "fear", "", ""]
    assert workspace.from_other_files(document) == [("elsewhere",)]
    assert workspace.in_other_contexts(document) == 1
    workspace.use(document, in_chats)
    assert (workspace.corrections, workspace.skipped) == (before, {document.keys[3]})
    workspace.drop_others(document)
    assert workspace.corrections == given
    workspace.undo_drop()
    assert workspace.corrections == before


@pytest.mark.parametrize(
    ("labels", "problem"),
    [
        (["joy", "happy", "fear"], None),
        (["billing"] * 5 + ["joy"], None),
        (["billing"], "would refuse .* too few rows labelled “billing” .1."),
        (["billing"] * 5, "would refuse .* the same label"),
        (["joy"] * 5 + ["sadnes"], "Left out 1 row .*is it sadness"),
        (["joy", "toxic", "not toxic"], "mix 2 toxicity labels with 1 emotion label"),
        (["-2"], "1 valence label will serve only for checking"),
    ],
)
def test_labels_that_fine_tuning_cannot_use_are_named(analyzer, labels, problem):
    corrections = {(f"text {row}",): Correction(label) for row, label in enumerate(labels)}
    found = teaching_problems(corrections, document_of("text\nhi").run_of(analyzer))
    assert re.search(problem, found[0]) if problem else not found


def test_a_visitor_from_elsewhere_sees_none_of_the_servers_paths(analyzer):
    command = finetune_command(document_of("text\nhi").run_of(analyzer), is_here=False)
    assert command == "emo-demo train finetune --data corrections.csv --out weights/tuned-1"


def test_the_largest_file_makes_room_first():
    small, large, new = (document_of("text\n" + "hi\n" * rows) for rows in (1, 500, 400))
    files = OpenFiles(most_bytes=small.size + large.size)
    tokens = list(map(files.add, (small, large, new)))
    assert list(map(files.find, tokens)) == [small, None, new]
    assert large.is_closed


def test_idle_files_are_closed_and_a_made_up_token_finds_none():
    now = [0.0]
    files = OpenFiles(clock=lambda: now[0])
    token = files.add(document_of("text\nhi"))
    assert files.find(token)
    assert files.find("made-up") is None
    now[0] += IDLE_HOURS * 3600 + 1
    assert files.find(token) is None
