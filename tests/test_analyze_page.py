import re
import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from emo_demo.formatting import probability
from emo_demo.labels import EMOTIONS
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.models.config import Head


@pytest.fixture
def app():
    return AppTest.from_file(PAGES_SCRIPT, default_timeout=60).run()


def shown(app):
    assert not app.exception
    bodies = (element.proto.body for element in app.get("html"))
    return "\n".join(body for body in bodies if not body.startswith("<style>"))


def test_it_opens_on_a_worked_example(app):
    for part in (
        "joy",
        "&lt;allcaps&gt;",
        "data-copy",
        "weighs",
        "Valence",
        "Toxicity",
        "turn alone",
    ):
        assert part in shown(app)


def test_an_example_fills_the_boxes_and_the_mode(app):
    app.button(key="example_6").click().run()
    assert [box.key for box in app.text_input] == ["last_turn"]
    assert "Flagged: toxic" in shown(app)
    assert "turn alone" not in shown(app)


def test_the_earlier_turns_survive_a_change_of_mode(app):
    app.text_input(key="first_turn").set_value("kept").run()
    app.segmented_control(key="mode").set_value("Single message").run()
    app.segmented_control(key="mode").set_value("Conversation").run()
    assert app.text_input(key="first_turn").value == "kept"


def test_the_chart_switches_to_four_classes(app):
    app.segmented_control(key="label_set").set_value("Happy / sad / angry / others").run()
    chart = app.get("plotly_chart")[0].proto.spec
    assert "others" in chart
    assert "disgust" not in chart
    assert re.search("earlier turns (leave|change the reading from sad to) happy", shown(app))


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("", "type a message"),
        ("a " * 10_001, "20,000 characters"),
        ("мне грустно", "not look like English"),
    ],
    ids=["empty", "too long", "not English"],
)
def test_unreadable_text_gets_one_sentence_and_stays(app, text, sentence):
    app.text_input(key="last_turn").set_value(text).run()
    assert sentence in shown(app)
    assert not app.get("plotly_chart")
    assert app.text_input(key="last_turn").value == text


def test_typed_markup_stays_text(app):
    app.text_input(key="last_turn").set_value("look at this <img src=x onerror=alert(1)>").run()
    assert "&lt;img src=x" in shown(app)
    assert "<img" not in shown(app)


def test_a_broken_checkpoint_is_listed_with_its_reason(own_weights, app):
    (own_weights / "hurt").mkdir()
    (own_weights / "hurt" / "config.json").write_text("{")
    app.run().selectbox(key="model").set_value("hurt").run()
    assert "config.json is missing or damaged" in shown(app)
    assert app.text_input(key="last_turn").value == "I started crying"


def test_importance_is_weighed_only_while_on_view_and_for_any_label(app):
    app.text_input(key="last_turn").set_value("you are an idiot").run()
    assert "why_answer" not in app.session_state
    app.segmented_control(key="why_view").set_value("Word importance").run()
    app.selectbox(key="why_label").set_value("toxicity: insult").run()
    assert "<b>toxicity: insult</b>, in points. Without “idiot”" in shown(app)


@pytest.mark.parametrize("example", ["example_0", "example_1"])
def test_the_lead_examples_show_a_weighed_word(app, example):
    app.segmented_control(key="why_view").set_value("Word importance").run()
    assert "</sup>" in shown(app.button(key=example).click().run())


def test_long_text_is_weighed_on_request(app):
    app.segmented_control(key="why_view").set_value("Word importance").run()
    app.text_input(key="last_turn").set_value("I am so happy today. " * 15).run()
    assert "in points" not in shown(app)
    app.button(key="why_weigh").click().run()
    assert "in points" in shown(app)
    assert "in points" in shown(app.run())


def test_a_pinned_result_stays_beside_the_edited_one(app):
    app.segmented_control(key="mode").set_value("Single message").run()
    app.text_input(key="last_turn").set_value("I am so happy").run()
    app.button(key="pin").click().run()
    app.text_input(key="last_turn").set_value("").run()
    assert "Pinned: joy" in shown(app)
    app.text_input(key="last_turn").set_value("I am so <i>terrified").run()
    for part in ("as joy", "as fear", "<mark>happy</mark>", "<mark>&lt;i&gt;terrified</mark>"):
        assert part in shown(app)
    assert "pinned at" in app.get("plotly_chart")[0].proto.spec

    app.button(key="restore_pinned").click().run()
    assert app.text_input(key="last_turn").value == "I am so happy"
    app.button(key="pin").click().run()
    assert "Pinned" not in shown(app)


@pytest.fixture
def plain(word_checkpoint, app):
    word_checkpoint("plain", {"emotion": Head("single", EMOTIONS)})
    return app.run().selectbox(key="model").set_value("plain").run()


def pinned_note(app):
    return re.search('class="emo-pinned">(.*?)</div>', shown(app))[1]


def test_a_pin_keeps_its_doubt_says_what_differs_and_can_always_be_removed(plain):
    plain.text_input(key="last_turn").set_value("joy fear")
    plain.button(key="pin").click().run()
    assert "Not sure: " in pinned_note(plain)
    assert "After “I got" in pinned_note(plain.text_input(key="first_turn").set_value("hi").run())
    assert "Checkpoint plain" in pinned_note(plain.selectbox(key="model").set_value("fast").run())
    plain.text_input(key="last_turn").set_value("").run().button(key="pin").click().run()
    assert "Pinned" not in shown(plain)


def test_a_pin_is_compared_with_emosense_in_four_labels(plain):
    plain.text_input(key="last_turn").set_value("sadness").run().button(key="pin").click().run()
    assert "Pinned: sad, 99%" in pinned_note(
        plain.selectbox(key="model").set_value("emosense").run()
    )
    assert "pinned at" in plain.get("plotly_chart")[0].proto.spec


def test_an_importance_figure_is_the_difference_of_the_two_that_are_shown(plain):
    plain.segmented_control(key="why_view").set_value("Word importance").run()
    plain.text_input(key="last_turn").set_value("joy").run()
    figure, whole, left = re.search(r"\+(\d+)</sup>.*from (\d+)% to (\d+)%", shown(plain)).groups()
    assert whole == "99"
    assert int(figure) == 99 - int(left)
    assert "“it” stands in" in shown(plain)


def test_a_score_that_is_not_flagged_never_reads_as_a_half():
    assert list(map(probability, (0.494, 0.4999, 0.5, 1.0))) == ["49%", "49%", "50%", "99%"]


def test_the_first_load_imports_no_heavy_library():
    script = f"""
import sys
from streamlit.testing.v1 import AppTest
assert not AppTest.from_file({str(PAGES_SCRIPT)!r}, default_timeout=120).run().exception
print(sorted({{"pandas", "scipy", "sklearn"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
