"""One meaning of "right": the same table gives the same count through every door."""

import json
import re

import pytest
from streamlit.testing.v1 import AppTest
from typer.testing import CliRunner

from emo_demo.cli import app
from emo_demo.labels import EMOCONTEXT, EMOTIONS, VALENCES
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.models.config import Head
from emo_demo.tours.expectations import Expectation, contradictions

HEADS = {"emotion": Head("single", EMOTIONS), "valence": Head("ordinal", VALENCES)}
CUES = {"good": "2", "bad": "-2", "plain": "0"}
# Each row is a text, its label, and whether the reading is right; None if it is left out.
TABLES = {
    "one of the four folds no other row": [
        ("neutral", "fear", False),
        ("fear", "neutral", False),
        ("disgust", "surprise", False),
        ("joy", "happy", True),
    ],
    "everyday spellings": [
        ("joy", "Happy", True),
        ("sadness", "sad", True),
        ("disgust", "angry", True),
        ("fear", "scared", True),
        ("fear", "surprised|afraid", True),
        ("surprise", "neutral", False),
        ("surprise", "others", True),
        ("disgust", "anger", False),
    ],
    "signs": [
        ("fear good", "positive", True),
        ("fear plain", "neutral", True),
        ("neutral bad", "neutral", False),
        ("joy bad", "negative", True),
        ("joy bad", "positive", False),
    ],
    "a chat in one cell": [("fear || fear || joy", "joy", True), ("joy || fear", "joy", False)],
    "a typo": [("joy", "joy", True), ("sadness", "sadnes", None), ("joy", "fear", False)],
    "no reading": [
        ("мне грустно", "sadness", False),
        ("мне плохо", "not_english", True),
        ("joy", "joy", True),
    ],
}


@pytest.fixture
def seven(word_checkpoint):
    return word_checkpoint("seven", HEADS, CUES)


def write(folder, rows, header="text,label"):
    (folder / "rows.csv").write_text(
        "\n".join([header, *(",".join(row[:2]) for row in rows)]), "utf-8"
    )
    return folder / "rows.csv"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def checked(path, *options):
    return json.loads(run("check", path, "--model", "seven", "--json", *options).stdout)["suites"][
        0
    ]


def files_page(path, second):
    """Its Overview and its Compare."""
    page = AppTest.from_file(PAGES_SCRIPT, default_timeout=120).switch_page("screens/files.py")
    page.session_state["model"], page.session_state["files_second"] = "seven", second
    page.run().text_area[0].set_value(path.read_text("utf-8"))
    next(button for button in page.button if button.label == "Analyze the text").click().run()
    for view in ("Overview", "Compare"):
        page.session_state["files_view"] = view
        assert not page.run().exception
        yield "".join(element.proto.body for element in page.get("html"))


def counts(html):
    return [tuple(map(int, pair)) for pair in re.findall(r"(\d+) of (\d+); 95%", html)]


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
def test_checks_files_compare_and_evaluate_give_one_count(seven, word_checkpoint, tmp_path, rows):
    path, outcomes = write(tmp_path, rows), [right for *_, right in rows if right is not None]
    expected = (sum(outcomes), len(outcomes))
    suite = checked(path)
    assert (suite["passes"], suite["cases"]) == expected
    score = json.loads(run("evaluate", "--data", path, "--model", "seven", "--json").stdout)[0]
    assert (round(score["estimate"]["value"] * score["rows"]), score["rows"]) == expected
    assert [score["estimate"]["low"], score["estimate"]["high"]] == suite["interval"]
    word_checkpoint("twin", HEADS, CUES)
    assert list(map(counts, files_page(path, "twin"))) == [[expected], [expected] * 2]


@pytest.mark.parametrize("table", TABLES)
def test_a_tour_judges_each_row_the_same(seven, table):
    kind = "valence" if table == "signs" else "emotion"
    for text, label, right in TABLES[table]:
        expected = Expectation.parse(f"{kind} {label.replace('|', ' or ')}")
        assert (not contradictions([expected], seven, seven.analyze(*text.split(" || ")))) == bool(
            right
        )


@pytest.mark.parametrize("table", ["everyday spellings", "signs", "a typo"])
def test_fine_tuning_counts_its_held_out_rows_as_check_does(seven, tmp_path, table):
    rows = [
        (f"{text} {'x' * copy}{'z' * row}", label)
        for row, (text, label, right) in enumerate(TABLES[table])
        for copy in range(1, 2 if right is None else 11)
    ]
    path, out = write(tmp_path, rows), tmp_path / "tuned"
    trained = run(
        "train", "finetune", "--data", path, "--out", out, "--model", "seven", "--steps", 1
    )
    assert trained.exit_code == 0, trained.output
    assert ("“sadnes” on line 12" in trained.stdout) == (table == "a typo")
    scores = json.loads((out / "scores.json").read_bytes())["scores"]
    after, before = (score for score in scores if score["metric"] == "accuracy")
    suite = checked(path, "--against", out)
    for score, result in ((before, suite), (after, suite["against"])):
        assert (score["estimate"]["value"], score["rows"]) == (result["rate"], result["cases"])


def test_a_typo_is_named_everywhere(seven, tmp_path):
    path = write(tmp_path, TABLES["a typo"])
    said = [
        run("check", path, "--model", "seven").stdout,
        run("evaluate", "--data", path, "--model", "seven").stderr,
        *files_page(path, "default"),
    ]
    assert all("“sadnes” on line 3 (is it sadness?)" in text for text in said)


def test_seven_labels_against_four_are_both_marked_in_four(seven, word_checkpoint, tmp_path):
    word_checkpoint(
        "four", {"emotion": Head("single", EMOCONTEXT)}, {"fear": "others", "joy": "happy"}
    )
    path = write(tmp_path, [("fear", "surprise"), ("joy", "joy"), ("joy", "disgust")])
    assert checked(path)["passes"] == 1
    suite = checked(path, "--against", "four")
    for result in (suite, suite["against"]):
        passes = {name: share["passes"] for name, share in result["capabilities"].items()}
        assert passes == {"expects angry": 0, "expects happy": 1, "expects others": 1}
    assert counts(list(files_page(path, "four"))[1]) == [(2, 3), (2, 3)]


def test_numbers_are_not_taken_for_a_valence_beside_an_emotion_head(seven, tmp_path):
    refused = run("evaluate", "--data", write(tmp_path, [("plain", "0")]), "--model", "seven")
    assert (refused.exit_code, "“0” on line 2" in refused.stderr) == (2, True)


def test_near_names_are_read_and_every_other_column_is_listed(seven, tmp_path):
    path = write(
        tmp_path,
        [("joy good", "fear,positive,0.93,a")],
        "text,expected_label,True valence,toxicity,lable",
    )
    suite = checked(path)
    assert (suite["passes"], suite["cases"], suite["passed"]) == (1, 2, False)
    assert "Ignored columns: “toxicity”, “lable”." in run("check", path, "--model", "seven").stdout
    assert counts(next(files_page(path, "default"))) == [(0, 1)]
