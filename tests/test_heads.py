"""A head is declared once, and then appears in the JSON, files, suites and pages."""

import csv
import json

import pytest
from streamlit.testing.v1 import AppTest
from typer.testing import CliRunner

import emo_demo
from emo_demo.cli import app
from emo_demo.heads.declared import HEADS
from emo_demo.heads.kinds import Flags
from emo_demo.labels import EMOCONTEXT, EMOJIFY, EMOTIONS, FEELINGS, FITTING_FEELINGS
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.models.config import Head

FULL = {
    "emotion": Head("single", EMOTIONS),
    "emoji": Head("single", EMOJIFY),
    "feeling": Head("single", FEELINGS),
    "sarcasm": Head("multi", ("sarcasm",)),
    "distress": Head("multi", ("distress",)),
}


@pytest.fixture
def full(word_checkpoint):
    return word_checkpoint("full", FULL)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def batch(folder, model, text):
    (folder / "in.csv").write_text(f"text\n{text}")
    assert (
        run("batch", folder / "in.csv", "-o", folder / "out.csv", "--model", model).exit_code == 0
    )
    return next(csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines()))


def opened(name, model):
    page = AppTest.from_file(PAGES_SCRIPT, default_timeout=120).switch_page(f"screens/{name}.py")
    page.session_state["stage_model" if name == "present" else "model"] = model
    return page.run()


def shown(page):
    assert not page.exception
    bodies = (element.proto.body for element in page.get("html"))
    return "\n".join(body for body in bodies if not body.startswith("<style>"))


def typed(model, text):
    return opened("analyze", model).text_input(key="last_turn").set_value(text).run()


def files_views(model, text):
    page = opened("files", model)
    page.text_area[0].set_value(text)
    next(button for button in page.button if button.label == "Analyze the text").click().run()
    views = {}
    for view in ("Overview", "Table", "Timeline", "Review", "Compare"):
        page.session_state["files_view"] = view
        views[view] = shown(page.run())
    return views


@pytest.fixture
def urgency():
    HEADS.append(Flags("urgency", "How urgent", "", ("now",), column="urgent", adjective="urgent"))
    yield Head("multi", ("now",))
    HEADS.pop()


def test_one_declaration_reaches_the_json_files_suites_and_pages(
    word_checkpoint, urgency, tmp_path
):
    analyzer = word_checkpoint("own", {"emotion": FULL["emotion"], "urgency": urgency})
    assert analyzer.analyze("now").to_dict()["urgency"] > 0.9 > analyzer.analyze("hi").urgency
    assert emo_demo.load("emosense").analyze("now").to_dict()["urgency"] is None
    assert float(batch(tmp_path, "own", "now")["urgency"]) > 0.9
    (tmp_path / "suite.csv").write_text("text,urgent\nnow,1\nnow,no\nhi,0")
    assert "2/3" in run("check", tmp_path / "suite.csv", "--model", "own").stdout
    assert "Urgent (99%)" in shown(typed("own", "now"))
    assert "Flagged as urgent</dt><dd><b>1 row" in files_views("own", "now\nhi")["Overview"]
    models = (
        opened("models", "own").segmented_control(key="models_view").set_value("Side by side").run()
    )
    assert "Not urgent" in shown(
        models.segmented_control(key="compared_task").set_value("urgency").run()
    )


@pytest.mark.parametrize(
    ("head", "text", "label", "verdict"),
    [
        (Head("single", ("later", "now")), "now", "now", "This reads as now"),
        (Head("multi", ("later", "now")), "now", "yes", "Haste"),
        (Head("ordinal", ("1", "2", "3")), "now", "3", "Level 3"),
    ],
    ids=["single", "multi", "ordinal"],
)
def test_a_checkpoint_with_only_an_undeclared_head_answers(
    word_checkpoint, tmp_path, head, text, label, verdict
):
    analyzer = word_checkpoint("own", {"haste": head}, {"now": head.labels[-1]})
    assert analyzer.analyze(text).to_dict()["haste"]
    assert any(value for name, value in batch(tmp_path, "own", text).items() if "haste" in name)
    assert batch(tmp_path, "own", "again")["text"] == "again"  # it knows its own results
    assert f"<strong>{verdict}</strong>" in shown(typed("own", text))
    views = files_views("own", f"speaker,text,label\nA,{text},{label}\nB,hi,{label}\nA,,")
    assert "1 of 2; 95%" in views["Overview"]


def test_a_head_that_cannot_be_shown_is_refused(word_checkpoint):
    with pytest.raises(emo_demo.CheckpointError, match="cannot be called status"):
        word_checkpoint("own", {"status": Head("single", ("open", "closed"))})


def test_the_three_heads_are_in_the_json_and_after_the_documented_columns(full, tmp_path):
    found = full.analyze("anger annoyance annoyance sarcasm").to_dict()
    assert set(found["feeling"]) == {"label", "sure", "probabilities"}
    assert len(found["feeling"]["probabilities"]) == 28
    assert found["sarcasm"] > 0.5 > found["distress"]
    assert [full.analyze("").to_dict()[name] for name in FULL] == [None] * 5
    row = batch(tmp_path, "full", "anger annoyance annoyance")
    assert list(row)[-5:] == ["emoji", "model", "feeling", "sarcasm", "distress"]
    assert row["feeling"] == "annoyance"


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_the_feeling_never_contradicts_the_verdict(word_checkpoint, emotion):
    analyzer = word_checkpoint("own", FULL, {"cue": emotion})
    for analysis in analyzer.analyze_many(f"cue cue {feeling}" for feeling in FEELINGS):
        chances = analysis.feeling.probabilities
        assert analysis.emotion.label == emotion
        assert {label for label in chances if chances[label]} == set(FITTING_FEELINGS[emotion])
        assert sum(chances.values()) == pytest.approx(1)


def test_the_finer_word_stands_under_the_verdict(full, word_checkpoint):
    assert '"emo-finer">anger: annoyance<' in shown(typed("full", "anger annoyance annoyance love"))
    four = word_checkpoint("four", FULL | {"emotion": Head("single", EMOCONTEXT)})
    assert four.analyze("sad love love grief").finer_word == "grief"
    own = word_checkpoint("own", FULL | {"emotion": Head("single", ("anger", "billing"))})
    assert own.analyze("love").feeling.label == "love"
    assert "emo-finer" not in shown(typed("own", "annoyance"))


def test_distress_gets_a_notice_and_no_emoji_with_the_figures_a_click_away(full):
    assert full.analyze("joy").emoji
    assert full.analyze("joy distress").to_dict()["emoji"] == []
    page = typed("full", "joy distress")
    assert "This sounds serious" in shown(page)
    assert not page.get("plotly_chart")
    assert not any(part in shown(page) for part in ("joy", "data-copy"))
    assert "Distressed (99%)" in shown(page.toggle[0].set_value(True).run())
    assert page.get("plotly_chart")
    assert not page.text_input(key="last_turn").set_value("distress").run().get("plotly_chart")


def test_a_room_is_not_asked_to_guess_at_distress(full):
    page = opened("present", "full").button(key="stage_ask").click().run()
    page.text_input(key="guest_last").set_value("joy distress")
    on_screen, figures = shown(page.button(key="guest_show").click().run()).split("<details")
    assert "This sounds serious" in on_screen
    assert not any(part in on_screen for part in ("reads as", "emo-choices", "emo-bars"))
    assert "emo-bars" in figures
    assert "emo-suggested" not in figures


def test_a_suite_has_columns_for_them(full, tmp_path):
    rows = [
        "kind,text,emotion,feeling,sarcastic,distress",
        "right,hi || hello || anger annoyance annoyance sarcasm,anger|sadness,annoyance,1,0",
        "right,distress,-,-,-,1",
        "right,Мне очень грустно,not_english,-,-,-",
        "wrong,joy || sarcasm || joy,not_english,pride,1,1",
    ]
    (tmp_path / "suite.tsv").write_text("\n".join(rows).replace(",", "\t"), "utf-8")
    [suite] = json.loads(run("check", tmp_path / "suite.tsv", "--model", "full", "--json").stdout)[
        "suites"
    ]
    counts = {name: (c["passes"], c["cases"]) for name, c in suite["capabilities"].items()}
    assert counts == {"right": (6, 6), "wrong": (0, 4)}
    assert suite["failures"][0]["turns"] == ["joy", "sarcasm", "joy"]
