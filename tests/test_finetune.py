"""Fine-tuning the default on a user's file, through the command."""

import csv
import json
from itertools import product

import pytest
from typer.testing import CliRunner

import emo_demo
from emo_demo.cli import app
from emo_demo.files.corrections import Correction, corrections_csv
from emo_demo.labels import EMOCONTEXT, EMOTIONS
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.scores import read_report
from emo_demo.models.trained_on import row_hash, training_hashes
from emo_demo.training.recipes.finetune.rehearsal import RehearsingTask

OPENINGS = ["a question about", "please check", "any news on", "i wrote about", "help me with"]
TOPICS = {
    "billing": ["my invoice", "the payment", "this refund", "my bill"],
    "shipping": ["my parcel", "the courier", "this delivery", "my package"],
    "login": ["my password", "the username", "this sign in", "my passcode"],
}
BY_TOPIC = [
    (f"{opening} {thing}", topic)
    for topic, things in TOPICS.items()
    for opening, thing in product(OPENINGS, things)
]
CLEAR = {
    "I am so happy today, this is wonderful!": "joy",
    "I am so sad and lonely": "sadness",
    "I am furious, this makes me so angry": "anger",
    "I am terrified and so scared": "fear",
    "you are a stupid idiot": None,
}


def write(path, rows, header=("text", "label")):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def finetune(data, out, *options):
    arguments = ["train", "finetune", "--data", data, "--out", out, *options]
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture(scope="module")
def topics(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weights")
    copies = [(f"{text.upper()}!", label) for text, label in BY_TOPIC]
    unreadable = [("", "login"), ("Это совсем не английский текст", "login")]
    data = write(folder / "topics.csv", BY_TOPIC + copies + unreadable)
    run = finetune(data, folder / "topics")
    assert run.exit_code == 0, run.output
    return folder / "topics", run.stdout


def test_own_labels_are_learned_and_the_scores_are_printed_and_saved(topics, monkeypatch):
    folder, printed = topics
    unseen = {
        f"{opening} {thing}": topic
        for topic, things in TOPICS.items()
        for opening, thing in product(["what happened to", "where is", "I cannot find"], things)
    }
    analyses = emo_demo.load(folder).analyze_many(list(unseen))
    assert sum(x.emotion.label == unseen[x.turns[0].text] for x in analyses) >= 0.8 * len(unseen)
    scores = read_report(folder).scores
    after, before = (score for score in scores if score.metric == "accuracy")
    assert after == scores[0]
    assert after.estimate.value >= 0.8 > 0.4 > before.estimate.value
    assert all(str(score.estimate) in printed for score in scores)
    assert "96 to train on, 24 held out, 2 left out" in printed
    monkeypatch.setenv("EMO_DEMO_WEIGHTS", str(folder.parent))
    assert "topics" in [listing.name for listing in list_checkpoints() if not listing.problem]


def test_the_other_heads_answer_as_before(topics, analyzer):
    tuned = emo_demo.load(topics[0])
    for before, after in zip(analyzer.analyze_many(CLEAR), tuned.analyze_many(CLEAR), strict=True):
        assert after.valence.score == pytest.approx(before.valence.score, abs=0.4)
        assert after.toxicity["toxic"] == pytest.approx(before.toxicity["toxic"], abs=0.15)
        # Only one of these two look-alikes is ever suggested.
        suggested = [found.emoji.replace("😡", "😠") for found in before.emoji]
        assert after.emoji[0].emoji.replace("😡", "😠") in suggested


def test_copies_are_held_out_together_and_only_hashes_are_kept(topics):
    seen = training_hashes(topics[0])
    trained = [row_hash([text]) in seen for text, _ in BY_TOPIC]
    assert trained == [row_hash([f"{text}!"]) in seen for text, _ in BY_TOPIC]
    assert sum(trained) == 48
    saved = b"".join(file.read_bytes() for file in topics[0].iterdir()).lower()
    assert not any(text.encode() in saved for text, _ in BY_TOPIC)


def test_a_second_round_keeps_the_labels_and_remembers_the_first(topics, tmp_path):
    more = [
        (f"still waiting for {thing} {n}", "shipping") for thing in TOPICS["shipping"] for n in "ab"
    ]
    data = write(tmp_path / "more.csv", BY_TOPIC[:2] + more, ("words", "team"))
    options = ("--model", topics[0], "--steps", 2, "--text", "words", "--label", "team")
    assert finetune(data, tmp_path / "again", *options).exit_code == 0
    assert set(emo_demo.load(tmp_path / "again").heads["emotion"].labels) == set(TOPICS)
    assert training_hashes(tmp_path / "again") > training_hashes(topics[0])


def test_corrections_with_two_emotions_are_learned_and_the_rest_are_not_forgotten(tmp_path):
    wanted = {"billing": "anger", "shipping": "joy"}
    rows = {(text,): Correction(wanted[topic]) for text, topic in BY_TOPIC if topic in wanted}
    (tmp_path / "corrections.csv").write_bytes(corrections_csv(rows))
    assert finetune(tmp_path / "corrections.csv", tmp_path / "mine").exit_code == 0
    tuned = emo_demo.load(tmp_path / "mine")
    assert tuned.heads["emotion"].labels == EMOTIONS
    assert read_report(tuned.folder).scores[0].estimate.value >= 0.75
    assert all(label in (None, tuned.analyze(text).emotion.label) for text, label in CLEAR.items())


def test_an_emocontext_file_is_calibrated_and_resumes_after_an_interruption(tmp_path, monkeypatch):
    words = {"happy": "glad", "sad": "miserable", "angry": "furious", "others": "asking"}
    rows = [
        ("hi", "hello", f"i am {word} about {text} {number}", label)
        for (label, word), (text, _), number in product(words.items(), BY_TOPIC[:22], range(8))
    ]
    data = write(tmp_path / "chats.csv", rows, ("turn1", "turn2", "turn3", "label"))
    real, steps = RehearsingTask.loss, []

    def counted(*arguments):
        steps.append(1)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(RehearsingTask, "loss", counted)
    monkeypatch.setattr("emo_demo.training.trainer._SECONDS_BETWEEN_SAVES", -1)
    assert finetune(data, tmp_path / "four", "--steps", 4).exit_code != 0
    assert not (tmp_path / "four").exists()
    run = finetune(data, tmp_path / "four", "--steps", 4)
    assert "resuming after step 2" in run.stderr
    assert len(steps) == 5
    assert sorted(path.name for path in tmp_path.iterdir()) == ["chats.csv", "four"]

    assert "micro F1 without others" in run.stdout
    head = json.loads((tmp_path / "four" / "config.json").read_bytes())["heads"]["emotion"]
    assert (tuple(head["labels"]), len(head["scale"])) == (EMOCONTEXT, 4)
    assert emo_demo.load(tmp_path / "four").analyze(next(iter(CLEAR))).emotion.label == "happy"


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (BY_TOPIC, ("--label", "team"), "no column “team”"),
        ([*BY_TOPIC, *[("my app crashed", "bugs")] * 9], (), "too few rows labelled “bugs” (1)"),
        (BY_TOPIC[:20], (), "the same label"),
        ([("so happy", "joy"), ("so sad", "sadness")], (), "label at least 5"),
        ([(f"this is message {n}", n) for n in range(201)], (), "201 different labels"),
        (BY_TOPIC, ("--model", "nowhere"), "no checkpoint called nowhere"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_written(tmp_path, rows, options, cause):
    run = finetune(write(tmp_path / "rows.csv", rows), tmp_path / "out", *options)
    assert (run.exit_code, len(run.stderr.splitlines())) == (2, 1)
    assert cause in run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["rows.csv"]


def test_an_existing_folder_and_a_folder_of_data_are_refused(tmp_path):
    assert "already exists" in finetune(write(tmp_path / "rows.csv", BY_TOPIC), tmp_path).stderr
    assert "one labelled file" in finetune(tmp_path, tmp_path / "out").stderr


@pytest.mark.parametrize(
    "command",
    [["evaluate"], ["train", "finetune", "--out", "new"], ["train", "emosense", "--out", "new"]],
    ids=["evaluate", "finetune", "published"],
)
def test_commands_say_how_the_file_was_read(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{'AB'[row % 2]},so glad,joy\n" for row in range(4))  # too few to train on
    (tmp_path / "a.csv").write_text(f"Our survey\n\nfrom,text,label\n{rows}")
    output = CliRunner().invoke(app, [*command, "--data", "a.csv", "--model", "fast"]).output
    assert "The table starts on line 3" in output
    assert "give --one-chat" in output
