"""The Files page, without a browser."""

import re

import pytest
import torch
from streamlit.testing.v1 import AppTest

from emo_demo.files.columns import Columns
from emo_demo.files.corrections import Correction
from emo_demo.files.tables import read_upload
from emo_demo.labels import EMOCONTEXT, EMOJIFY, TOXICITIES, VALENCES
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.review.document import Document
from emo_demo.review.store import IDLE_HOURS, Store, Workspace
from emo_demo.review.verdicts import Verdicts
from emo_demo.text.featuriser import UNKNOWN, WordFeaturiser

GLAD, SAD = "I am so happy today", "I am so sad and lonely"
VIEWS = ("Overview", "Table", "Timeline", "Review", "Compare")


@pytest.fixture
def app():
    return (
        AppTest.from_file(PAGES_SCRIPT, default_timeout=120)
        .run()
        .switch_page("screens/files.py")
        .run()
    )


def shown(app):
    assert not app.exception
    bodies = (element.proto.body for element in app.get("html"))
    return "\n".join(body for body in bodies if not body.startswith("<style>"))


def button(app, label):
    return next(found for found in app.button if found.label.startswith(label))


def paste(app, text):
    app.text_area[0].set_value(text)
    button(app, "Analyze the text").click().run()


def view(app, name):
    app.session_state["files_view"] = name
    return shown(app.run())


def messages(app):
    return list(app.dataframe[0].value["Message"])


def document_of(text):
    return Document(read_upload("a.txt", text.encode()), Columns((0,)))


def test_the_table_sorts_filters_and_follows_the_matrix(app):
    rude = "shut up you stupid idiot"
    paste(app, f"text,label\n{GLAD},joy\n{SAD},joy\n{rude},\nЭто очень плохой день,\nhello,billing")
    overview = shown(app)
    assert "1 of 2; 95% interval" in overview
    app.session_state["files_details"] = True
    assert "Russian" in shown(app.run())
    assert "1 row with a label that default does not have: “billing” on line 6" in overview
    button(app, "1 *labelled joy, read as sadness").click().run()
    assert messages(app) == [SAD]
    button(app, "Labelled joy, read as sadness").click().run()
    assert messages(app.selectbox(key="files_sort").select("Most toxic").run())[0] == rude
    assert messages(app.selectbox(key="files_show").select("Wrong against the labels").run()) == [
        SAD
    ]
    app.button(key="files_confirm").click().run()
    assert "No row fits" in shown(app)
    assert "2 of 2; 95% interval" in view(app, "Overview")


def test_emocontexts_labels_are_scored_in_their_own_terms(app):
    paste(app, f"turn1\tturn2\tturn3\tlabel\nhi\thello\t{GLAD}\thappy\n\t\t{SAD}\tsad")
    assert "2 of 2; 95% interval" in shown(app)


def test_the_user_can_change_the_proposed_columns(app):
    paste(app, f"first\tsecond\n{SAD}\t{GLAD}")
    assert "could be in “first” or “second”" in shown(app)
    app.multiselect[0].set_value([1]).run()
    view(app, "Table")
    assert messages(app) == [GLAD]


def test_the_queue_goes_on_back_and_past_skipped_rows(app):
    paste(app, f"{GLAD}\n{SAD}")

    def current():
        return re.search('emo-judged"[^>]*>(.*?)<', shown(app))[1]

    view(app, "Review")
    first = current()
    app.button(key="files_label_3").click().run()
    assert current() != first
    button(app, "Skip").click().run()
    assert "1 of 2 reviewed" in shown(app)
    assert "the last row" in shown(app)
    button(app, "Back").click().run()
    button(app, "Back").click().run()
    assert current() == first
    assert "You corrected it to fear" in shown(app)


def test_a_bad_file_loses_no_work(app):
    paste(app, GLAD)
    view(app, "Review")
    app.button(key="files_confirm").click().run()
    button(app, "Open another").click().run()
    paste(app, '{"text": ')
    assert "Line 1 of The pasted text is not valid JSON" in shown(app)
    button(app, "Back to the open file").click().run()
    assert "1 of 1 reviewed" in view(app, "Review")


@pytest.mark.parametrize(
    "heads",
    [
        {"emotion": Head("single", EMOCONTEXT)},
        {"emotion": Head("single", ("<b>billing", "![](x) :smile:"))},
        {"valence": Head("ordinal", VALENCES)},
        {"toxicity": Head("multi", TOXICITIES)},
        {"emoji": Head("single", EMOJIFY)},
        {"urgency": Head("single", ("<b>billing", "later")), "emoji": Head("single", EMOJIFY)},
    ],
    ids=["four", "own", "valence", "toxicity", "emoji", "undeclared"],
)
def test_every_view_works_with_any_checkpoint(own_weights, app, heads):
    torch.manual_seed(0)
    featuriser = WordFeaturiser([UNKNOWN, "happy", "sad"])
    Checkpoint.untrained("", featuriser, Part("average", {"width": 4}), heads).save(
        own_weights / "own"
    )
    app.run().selectbox(key="model").select("own").run()
    app.session_state["files_second"] = "default"
    paste(app, f"speaker,text,label\n<b>A,{GLAD},joy\nB,<b>{SAD},<b>billing\n<b>A,,\nB,ok,1")
    for name in VIEWS:
        assert not re.search("<b>(A|I am|billing)|emo-problem", view(app, name))
    assert "of 3 compared" in shown(app)
    view(app, "Review")
    app.button(key="files_confirm").click().run()
    assert "1 of 3 reviewed" in shown(app)


def test_rows_picked_by_hand_do_not_bend_the_fair_figure(analyzer):
    document = document_of("".join(f"{GLAD}, number {number}\n" for number in range(250)))
    run = document.run_of(analyzer)
    list(document.score(analyzer, run))
    sample = Verdicts(document, run, {}).random_sample()
    assert len(set(sample)) == 200
    corrections = {document.keys[row]: Correction("joy") for row in sample[:12]}
    corrections |= {document.keys[row]: Correction("fear") for row in sample[50:90]}
    assert Verdicts(document, run, corrections).fair_accuracy() == (12, 12)


def test_the_store_closes_files_before_it_drops_corrections():
    large = document_of("hi\n" * 100)
    store = Store(most_visitors=3, most_bytes=large.size + 1000)
    reviewer = Workspace(large, {("hi",): Correction("joy")})
    token = store.add(reviewer)
    others = []
    for _ in range(5):
        others.append(store.add(visitor := Workspace(document_of("hi\n" * 100))))
        store.make_room(keep=visitor)
    assert store.find(token) == Workspace(None, {("hi",): Correction("joy")}, closed_file="a.txt")
    assert [bool(store.find(other)) for other in others] == [False, False, False, True, True]


def test_the_store_forgets_the_idle_and_knows_no_made_up_token():
    now = [0.0]
    store = Store(clock=lambda: now[0])
    token = store.add(Workspace())
    assert store.find(token)
    assert store.find("made-up") is None
    now[0] += IDLE_HOURS * 3600 + 1
    assert store.find(token) is None
