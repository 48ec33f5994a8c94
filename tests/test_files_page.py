"""The Files page, without a browser."""

import re
from html import unescape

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


def listed(app):
    """The rows of the page's list, by column."""
    page = shown(app)
    names = re.findall("<th>(.*?)</th>", page[page.index("emo-listing") :].split("</thead>")[0])
    rows = (re.findall("<td>(.*?)</td>", row) for row in re.findall("<tr data-place.*?</tr>", page))
    return [dict(zip(names, map(unescape, row), strict=True)) for row in rows]


def messages(app):
    return [row["Message"] for row in listed(app)]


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


def test_the_table_sorts_by_an_emotions_score_and_shows_whole_messages(app):
    long = f"{SAD}, and have been ever since they all moved away from here last winter"
    paste(app, f"{GLAD}\n{long}")
    view(app, "Table")
    app.selectbox(key="files_sort").select("Highest sadness").run()
    first, second = listed(app)
    assert (first["Message"], second["Message"]) == (long, GLAD)
    assert int(first["Sadness"][:-1]) > 50 > int(second["Sadness"][:-1])


def test_one_chat_is_offered_and_keeps_the_corrections(app):
    paste(app, f"from,text\nA,{SAD}\nB,what happened\nA,it is over\nB,{GLAD}")
    view(app, "Review")
    for _ in range(2):
        app.button(key="files_confirm").click().run()
    button(app, "Read as one chat").click().run()
    assert "all as one chat" in shown(app)
    assert "2 of 4 reviewed" in shown(app)
    assert not re.search("other files|Is it one chat", shown(app))
    assert "Is it one chat" in shown(app.checkbox[0].uncheck().run())


def test_an_older_corrections_file_and_a_label_that_cannot_be_taught_are_pointed_out(app):
    paste(app, GLAD)
    view(app, "Table")
    app.button(key="files_label_1").click().run()
    button(app, "Open another").click().run()
    paste(app, f"turn1,turn2,turn3,label,note,predicted,model\n,,{GLAD},billing,,joy,default")
    assert "in 1 correction. Yours were kept" in shown(app)
    assert listed(app)[0]["Label"] == "✓ anger"
    button(app, "Use the file").click().run()
    assert listed(app)[0]["Label"] == "✓ billing"
    assert "Fine-tuning would refuse" in shown(app)


def test_a_file_that_would_take_long_is_offered_fast(app, monkeypatch):
    def seconds_left(run, rows):
        return (rows > run.done) * {"default": 600, "fast": 40}[run.name]

    monkeypatch.setattr("emo_demo.review.run.Run.seconds_left", seconds_left)
    paste(app, "".join(f"{GLAD}, number {number}\n" for number in range(150_000)))
    assert re.search("default needs about 10 minutes more. fast .* 40 seconds", shown(app))
    button(app, "Use fast").click().run()
    assert app.selectbox(key="model").value == "fast"
    assert "needs about" not in shown(app)
    button(app, "Stop").click().run()
    assert "Stopped: fast has scored the first" in shown(app)
