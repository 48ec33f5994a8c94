import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from emo_demo.cli import app


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def test_help_does_not_import_torch():
    command = [sys.executable, "-X", "importtime", "-m", "emo_demo", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "analyze" in result.stdout
    assert "typer" in result.stderr
    assert "torch" not in result.stderr


def test_analyze_prints_the_same_json_as_the_library(analyzer):
    turns = ("got the job!", "congrats!", "im crying 😭")
    assert json.loads(run("analyze", *turns, "--json").stdout) == analyzer.analyze(*turns).to_dict()


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_terminal_escapes_stay_text(flags):
    output = run("analyze", "so happy \x1b[2J \x9b31m [red]", *flags).stdout
    assert "joy" in output
    assert not set(output) & {"\x1b", "\x9b"}


def test_models_lists_the_default_first():
    assert json.loads(run("models", "--json").stdout)[0]["name"] == "default"


def test_evaluate_gives_the_official_score_for_emocontexts_layout(tmp_path):
    file = tmp_path / "test.txt"
    file.write_text(
        'id\tturn1\tturn2\tturn3\tlabel\n0\t"hi\thello\tI am so happy!\thappy\n'
        "1\thi\thello\tI am so sad\tothers\n"
    )
    (score,) = json.loads(run("evaluate", "--data", file, "--json").stdout)
    assert score["metric"] == "micro F1 without others"
    assert score["estimate"]["value"] == pytest.approx(2 / 3, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["analyze", "hi", "--model", "nowhere"], "one of: default"),
        (["analyze", "a", "b", "c", "d"], "one to 3 turns"),
        (["analyze", " "], "type a message"),
        (["train", "nothing", "--data", ".", "--out", "new"], "Choose one of: default"),
        (["train", "default", "--data", ".", "--out", "new"], "lacks these corpora"),
    ],
)
def test_a_mistake_gets_one_line_with_the_remedy(arguments, remedy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert result.exit_code == 2
    assert remedy in result.stderr
    assert result.stderr.count("\n") == 1
