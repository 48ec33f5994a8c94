"""Comparing with a positive/negative model, and with any model's column of predictions."""

import json

import pytest
from streamlit.testing.v1 import AppTest
from test_files_page import listed, paste, shown, view
from typer.testing import CliRunner

import emo_demo
from emo_demo.cli import app
from emo_demo.labels import EMOTIONS, TOXICITIES, VALENCES
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.models.config import Head

HEADS = {
    "emotion": Head("single", EMOTIONS),
    "valence": Head("ordinal", VALENCES),
    "toxicity": Head("multi", TOXICITIES),
}


@pytest.fixture(autouse=True)
def checkpoints(word_checkpoint):
    """The two agree on `good` and `bad`, and only ours takes `sick` as praise."""
    word_checkpoint("ours", HEADS, {"good": "2", "sick": "1", "bad": "-2", "okay": "0"})
    sentiment = {"emotion": Head("single", ("negative", "positive"))}
    word_checkpoint("binary", sentiment, {"good": "positive"})


@pytest.fixture
def check(tmp_path):
    def run(table, against):
        (suite := tmp_path / "suite.csv").write_text(table)
        options = ["--model", "ours", "--against", against, "--json"]
        result = CliRunner().invoke(app, ["check", str(suite), *options])
        return result.stderr if result.exit_code == 2 else json.loads(result.stdout)["suites"][0]

    return run


def passes(suite):
    return [(side["passes"], side["cases"]) for side in (suite, suite["against"])]


@pytest.mark.parametrize("column", ["label", "valence"])
def test_a_sentiment_model_is_checked_against_the_sign_of_the_valence(check, column):
    table = f"text,{column}\ngood,positive\nbad,negative\nsick,positive\n"
    assert passes(check(table, "binary")) == [(3, 3), (2, 3)]


def test_a_slight_valence_takes_a_side_only_beside_a_model_that_must(check):
    slight = " ".join(["okay"] * 11 + ["sick"] * 10)
    assert emo_demo.load("ours").analyze(slight).valence.label == 0
    table = f"text,label,theirs\n{slight},positive,neutral\n{slight},neutral,positive\n"
    assert passes(check(table, "binary"))[0] == (2, 2)
    assert passes(check(table, "theirs"))[0] == (1, 2)


COLUMNS = {
    "spelt its own way": ("label", "joy,joy,Happy\nfear,fear,love\nanger,anger,angry", 2),
    "in four labels": ("label", "joy,joy,happy\nfear,fear,others\ndisgust,disgust,sad", 2),
    "signs": ("label", "good,positive,POSITIVE\nbad,negative,neutral\nbad,negative,positive", 1),
    "flags": ("toxic", "insult,1,1\ngood,0,1\ngood,0,0", 2),
}


@pytest.mark.parametrize(("expected", "rows", "right"), COLUMNS.values(), ids=COLUMNS)
def test_a_column_of_predictions_is_the_other_side(check, expected, rows, right):
    suite = check(f"text,{expected},theirs\n{rows}\n", "theirs")
    assert passes(suite) == [(3, 3), (right, 3)]
    assert (suite["against"]["model"], suite["ignored_columns"]) == ("theirs", [])
    assert suite["against"]["difference"]["value"] == pytest.approx((right - 3) / 3, abs=1e-3)


def test_a_row_with_no_prediction_is_left_out(check):
    suite = check("text,label,theirs\njoy,joy,joy\nfear,fear,\n", "theirs")
    assert passes(suite) == [(2, 2), (1, 1)]
    assert suite["against"]["skipped"] == {"theirs is blank": 1}


def test_predictions_are_never_taken_for_the_right_answers(check):
    table = "text,label,gold_label\njoy,fear,joy\n"
    assert passes(check(table, "label")) == [(1, 1), (0, 1)]
    assert "nothing to check" in check("text,label\njoy,joy\n", "label")


def test_a_checkpoint_wins_over_a_column_of_its_name(check):
    table = "text,label,binary\ngood,positive,negative\n"
    assert passes(check(table, "binary"))[1] == (1, 1)
    assert passes(check(table, "column:binary"))[1] == (0, 1)
    assert "no column “gone”" in check(table, "column:gone")


def test_a_mistyped_column_gets_the_nearest_name(check):
    told = check("text,label,theirs\ngood,positive,negative\n", "thiers")
    assert "is no column of suite.csv and no checkpoint" in told
    assert "Did you mean “theirs”?" in told
    assert "import" not in told


def test_a_column_of_something_else_is_refused(check):
    assert "holds “0.93”" in check("text,label,score\njoy,joy,0.93\n", "score")


@pytest.fixture
def comparing():
    page = AppTest.from_file(PAGES_SCRIPT, default_timeout=120)
    page.session_state["model"] = "ours"
    page.run().switch_page("screens/files.py").run()
    rows = "good,positive,negative\nbad,negative,negative\nsick,positive,\n"
    paste(page, f"text,label,theirs\n{rows}")
    page.session_state["files_second"] = "binary"
    view(page, "Compare")
    return page


def changes(page):
    return [
        [row[name] for name in ("Message", "First", "Second", "Outcome")] for row in listed(page)
    ]


def test_the_page_lists_only_the_rows_whose_sign_differs(comparing):
    assert changes(comparing) == [["sick", "positive", "negative", "✗ broken"]]


def test_the_page_compares_with_a_column(comparing):
    comparing.session_state["files_side"] = "A column of predictions"
    next(box for box in comparing.run().selectbox if box.options == ["theirs"]).select("theirs")
    assert "Left out 1 row where it is blank" in shown(comparing.run())
    assert changes(comparing) == [["good", "positive", "negative", "✗ broken"]]
