"""Behaviour suites, through the command and the page."""

import csv
import json
import shutil
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest
from typer.testing import CliRunner

from emo_demo.cli import app as command
from emo_demo.files.corrections import Correction, corrections_csv
from emo_demo.inspection.checking import run_suite
from emo_demo.inspection.suites import built_in_suites
from emo_demo.labels import EMOCONTEXT
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.models.trained_on import TRAINED_ON, row_hash
from emo_demo.text.featuriser import UNKNOWN, WordFeaturiser

HAPPY, SAD = "I am so happy today!", "I am so sad and lonely"
ANGRY, RUDE = "I am furious and so angry", "you are a stupid idiot"
THREE_OF_FOUR = [(HAPPY, "joy"), (SAD, "Sadness|fear"), (ANGRY, "anger"), (f"{HAPPY}!", "fear")]


@pytest.fixture
def table(tmp_path):
    def write(header, rows):
        with (tmp_path / "suite.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header.split(), *rows])
        return tmp_path / "suite.csv"

    return write


@pytest.fixture
def tuned(analyzer, own_weights):
    """A copy of the default that remembers having trained on one text."""
    folder = shutil.copytree(analyzer.folder, own_weights / "tuned")
    (folder / TRAINED_ON).write_text(json.dumps([row_hash([HAPPY.upper()])]))
    return folder


def only_emotions(folder, labels):
    network = Part("attentive-bilstm", {"width": 4, "hidden": 4, "view": 4})
    heads = {"emotion": Head("single", labels)}
    Checkpoint.untrained("", WordFeaturiser([UNKNOWN]), network, heads).save(folder)
    return folder


def check(*arguments):
    return CliRunner().invoke(command, ["check", *map(str, arguments)])


def suites(*arguments):
    return json.loads(check(*arguments, "--json").stdout)["suites"]


def test_the_built_in_suite_reports_every_table_and_exits_by_their_floors():
    run = check("--json")
    found = {suite["name"]: suite for suite in json.loads(run.stdout)["suites"]}
    sizes = [suite["cases"] for suite in found.values()]
    assert sizes == [210, 80, 140, 40, 30, 60, 120, 240, 659, 41]
    assert run.exit_code == (0 if all(suite["passed"] for suite in found.values()) else 1)
    for suite in found.values():
        assert len(suite["failures"]) == suite["cases"] - suite["passes"]
        assert suite["interval"][0] < suite["rate"] <= suite["interval"][1]
    chats = found["Chats"]
    gain = chats["rate"] - chats["context"]["hidden"]["rate"]
    assert chats["context"]["gain"]["value"] == pytest.approx(gain, abs=1e-4)
    assert len(found["Invariance"]["capabilities"]) == 6


def test_a_suite_fails_if_the_earlier_turns_add_too_little(analyzer):
    chats = replace(built_in_suites()[0], pass_rate=0)
    passed = [
        run_suite(replace(chats, least_context_gain=least), [analyzer])[0].passed
        for least in (-1, 1)
    ]
    assert passed == [True, False]


@pytest.mark.parametrize(
    ("in_suite", "option", "status"),
    [("", (), 1), ("75%", (), 0), ("0,76", (), 1), ("1", ("--pass-rate", "0.75"), 0)],
)
def test_the_exit_status_follows_the_pass_rate(table, in_suite, option, status):
    path = table("text label pass_rate", [(*row, in_suite) for row in THREE_OF_FOUR])
    run = check(path, *option)
    assert run.exit_code == status
    assert "75% (30% to 95%) 3/4" in run.stdout
    assert f"Line 5: “{HAPPY}!”\n    expected fear; got joy" in run.stdout


def test_each_kind_of_expectation_can_pass_and_fail(table, analyzer):
    fitting = analyzer.analyze(HAPPY).emoji[2].emoji
    rows = [
        ("right", RUDE, "yes", "", "", ""),
        ("right", HAPPY, "0", "positive", f"🧯 {fitting}", HAPPY.replace("today", "now")),
        ("right", SAD, "", "-3|−2|-1", "", ""),
        ("wrong", RUDE, "FALSE", "", "", ""),
        ("wrong", HAPPY, "1", "negative|0", "🧯", SAD),
        ("wrong", "Это совсем не английский текст", "0", "", "", ""),
        ("unused", HAPPY, "", "", "", ""),
    ]
    [suite] = suites(table("Capability text Toxic valence acceptable changed", rows))
    counts = {name: (c["passes"], c["cases"]) for name, c in suite["capabilities"].items()}
    assert counts == {"right": (6, 6), "wrong": (0, 6)}


def test_a_corrections_download_is_a_suite(tmp_path):
    corrections = {
        ("hi", "how are you", HAPPY): Correction("joy", "a note", "fear", "default"),
        (f"- {SAD}",): Correction("anger", "", "sadness", "default"),
    }
    (tmp_path / "corrections.csv").write_bytes(corrections_csv(corrections))
    [suite] = suites(tmp_path / "corrections.csv")
    assert (suite["passes"], suite["failures"][0]["turns"]) == (1, [f"- {SAD}"])


def test_emocontext_labels_work_from_either_side(table, tmp_path):
    assert suites(table("text label", [(HAPPY, "happy"), (ANGRY, "angry")]))[0]["passes"] == 2
    four = only_emotions(tmp_path / "four", EMOCONTEXT)
    every_group = table("text label", [(HAPPY, x) for x in ("joy", "sadness", "disgust", "fear")])
    assert suites(every_group, "--model", four)[0]["passes"] == 1


def test_what_a_checkpoint_cannot_answer_is_skipped_with_the_reason(table, tmp_path):
    topics = only_emotions(tmp_path / "topics", ("billing", "neutral"))
    run = check("--model", topics)
    assert "SKIP  Toxicity" in run.stdout
    assert "Skipped 60 cases: topics has no toxicity head." in run.stdout
    assert "cases: topics has other labels" in run.stdout
    nothing = check(table("text toxic", [(RUDE, 1)]), "--model", topics)
    assert nothing.exit_code == 2
    assert "no toxicity head" in nothing.stderr


def test_rows_that_either_checkpoint_trained_on_are_left_out_and_counted(table, tuned):
    path = table("text label", THREE_OF_FOUR)
    assert "Left out 1 case that fine-tuning has seen." in check(path, "--model", tuned).stdout
    [suite] = suites(path, "--against", "tuned")
    assert (suite["cases"], suite["trained_on"], suite["against"]["cases"]) == (3, 1, 3)
    assert suite["against"]["difference"]["value"] == 0


@pytest.mark.parametrize(
    ("header", "rows", "option", "cause"),
    [
        ("text note", [(HAPPY, "x")], (), "nothing to check"),
        ("text toxic", [(HAPPY, "0"), (SAD, "maybe")], (), "Line 3 of suite.csv has “maybe”"),
        ("text acceptable", [(HAPPY, "smile")], (), "one or more emoji"),
        ("text valence", [(HAPPY, "7")], (), "from -3 to 3"),
        ("text label pass_rate", [(HAPPY, "joy", 1), (SAD, "joy", 0)], (), "several pass rates"),
        ("text label", [(HAPPY, "joy")], ("--pass-rate", "90"), "as 90%"),
        ("text label", [(HAPPY, "joy")], ("--pass-rate", "nan"), "as 90%"),
        ("text label", [(HAPPY, "joy")], ("--label", "gold"), "no column “gold”"),
    ],
)
def test_a_bad_suite_gets_one_sentence(table, header, rows, option, cause):
    run = check(table(header, rows), *option)
    assert (run.exit_code, len(run.stderr.splitlines())) == (2, 1)
    assert cause in run.stderr


def test_a_suite_cannot_drive_the_terminal(table):
    rows = [("\x1b[2J[red]a", f"{HAPPY} \x1b[31m", "fear"), ("b", SAD, "sadness")]
    printed = check(table("capability text label", rows)).stdout
    assert "\x1b" not in printed
    assert "[red]a" in printed


@pytest.fixture
def app(tuned):
    started = AppTest.from_file(PAGES_SCRIPT, default_timeout=120).run()
    return started.switch_page("screens/checks.py").run()


def shown(app):
    assert not app.exception
    return "\n".join(element.proto.body for element in app.get("html"))


def test_the_page_shows_rates_and_the_real_failures_of_the_chosen_table(app, analyzer):
    assert "guided the development" in shown(app)
    results = [run_suite(suite, [analyzer])[0] for suite in built_in_suites()]
    assert f"{sum(result.share.hits for result in results):,} of 1,620 cases pass" in shown(app)
    assert "swapped group" in shown(app)
    last = [result for result in results if result.failures][-1]
    app.selectbox(key="checks_group").set_value(last.suite.name).run()
    assert f"· line {last.failures[0][0].line}<" in shown(app)
    assert shown(app).count("· line ") == min(12, len(last.failures))


def test_an_uploaded_suite_is_compared_stays_text_and_outlives_a_bad_upload(app, table):
    rows = [("<i>a", HAPPY, "joy"), ("<b>b", f"<img src=x> {SAD}", "joy")]
    content = table("capability text label", rows).read_bytes()
    app.segmented_control(key="checks_source").set_value("Your own").run()
    app.file_uploader(key="suite_upload").set_value(("<s>.csv", content, "text/csv")).run()
    assert "1 of 2 cases pass" in shown(app)
    assert not any(tag in shown(app) for tag in ("<img", "<i>a", "<b>b", "<s>.csv"))

    app.selectbox(key="checks_against").set_value("tuned").run()
    assert "Left out 1 case" in shown(app)
    assert "tuned against default: 0 points (paired 95% interval −92.4 to +92.4)" in shown(app)

    app.file_uploader(key="suite_upload").set_value(("bad.csv", b"text\nhi\n", "text/csv")).run()
    assert "bad.csv has nothing to check" in shown(app)
    assert "bad.csv has nothing to check" in shown(app.run())
    app.switch_page("screens/models.py").run().switch_page("screens/checks.py").run()
    assert "0 of 1 cases pass" in shown(app)
