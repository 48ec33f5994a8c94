"""`emo-demo batch`."""

import csv
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from emo_demo.chunks import chunks
from emo_demo.cli import app
from emo_demo.errors import InputError
from emo_demo.files.labelled import read_labelled
from emo_demo.files.tables import read_table, stream_table
from emo_demo.labels import EMOTIONS
from emo_demo.models.config import Head

SAVED = Path(__file__).with_name("saved_files")
GLAD = "I am so happy today 😊"


@pytest.fixture
def batch(tmp_path, monkeypatch, analyzer):
    """Runs the command in an empty folder, on a file with the given content."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("emo_demo.load", lambda _: analyzer)

    def run(content, out, *flags, name="in.csv"):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return CliRunner().invoke(app, ["batch", name, "-o", out, *flags])

    return run


def csv_rows(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_row_comes_back_in_order_with_a_status(batch):
    texts = [GLAD, "", "Это очень плохой день", "long " * 30_000]
    content = "id,text,Status\n" + "".join(f"00{n},{text},open\n" for n, text in enumerate(texts))
    result = batch(content, "out.csv")
    assert "Scored 1 of 4 rows" in result.stdout
    rows = csv_rows("out.csv")
    assert list(rows[0])[:5] == ["id", "text", "Status", "emo_status", "emotion"]
    assert [(row["id"], row["text"]) for row in rows] == [
        (f"00{n}", t) for n, t in enumerate(texts)
    ]
    assert [row["emo_status"] for row in rows] == ["ok", "empty", "not_english", "too_long"]
    assert [row["emotion"] for row in rows] == ["joy", "", "", ""]
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_chats_scores_are_the_librarys(batch, analyzer):
    batch((SAVED / "whatsapp-iphone.txt").read_bytes(), "out.jsonl", name="chat.txt")
    last = json.loads(Path("out.jsonl").read_bytes().splitlines()[-1])
    expected = analyzer.analyze("where are you", "stuck in traffic, sorry", "every single time")
    assert last["p_anger"] == pytest.approx(expected.emotion.probabilities["anger"], abs=1e-3)
    assert last["valence"] == pytest.approx(expected.valence.score, abs=1e-3)


def test_json_values_keep_their_types(batch):
    record = {"id": 7, "text": GLAD, "tags": ["a"], "gap": None, "code": "007"}
    batch(json.dumps(record), "out.jsonl", name="in.jsonl")
    assert json.loads(Path("out.jsonl").read_bytes()).items() > record.items()


def test_no_cell_becomes_a_formula(batch):
    content = 'text,=name\n=1+1 great,@x\n"-5 stars, awful",{=A1}\n'
    batch(content, "out.csv")
    assert [row["text"] for row in csv_rows("out.csv")] == ["'=1+1 great", "'-5 stars, awful"]
    assert csv_rows("out.csv")[0]["'=name"] == "'@x"
    batch(Path("out.csv").read_bytes(), "again.xlsx")
    sheet = openpyxl.load_workbook("again.xlsx").active
    assert [cell.value for cell in sheet["A"]] == ["text", "=1+1 great", "-5 stars, awful"]
    assert "f" not in {cell.data_type for row in sheet for cell in row}


def test_our_guesses_never_pass_for_labels(batch):
    batch(f"text\n{GLAD}\n", "out.csv")
    with pytest.raises(InputError, match="no column of labels"):
        read_labelled(Path("out.csv"))


@pytest.mark.parametrize(
    ("content", "out", "cause"),
    [
        ("text\nhi\n", "./in.csv", "never overwritten"),
        ("text\nhi\n", "out.pdf", ".csv or .xlsx or .jsonl"),
        ("text\nhi\n", "missing/out.csv", "folder exists"),
        ("text\n", "kept.csv", "no rows"),
        (
            "a\x1b[2J,b\nthe kind staff,the long wait\n",
            "kept.csv",
            r"“a\u001b[2J” or “b” with --text",
        ),
        ("text,id\n" + "hi,1\n" * 1100 + "well, no,2\n", "kept.csv", "Line 1102"),
        ("text\n" + "a" * 40_000, "out.xlsx", "32,767 characters"),
    ],
    ids=range(7),
)
def test_a_failed_run_leaves_everything_as_it_was(batch, content, out, cause):
    Path("kept.csv").write_text("earlier results")
    result = batch(content, out, "--force")
    assert result.exit_code == 2
    assert cause in result.stderr
    found = {path.name: path.read_text() for path in Path().iterdir()}
    assert found == {"in.csv": content, "kept.csv": "earlier results"}


@pytest.mark.parametrize("out", ["out.csv", "out.jsonl", "out.xlsx"])
def test_an_empty_file_and_our_own_results_are_replaced(batch, out):
    Path(out).touch(mode=0o600)
    assert batch("text,status,model\nfirst try,open,Pixel\n", out).exit_code == 0
    assert batch("text\nsecond try\n", out).exit_code == 0
    assert [row.cells[0] for row in read_table(Path(out)).rows] == ["second try"]
    assert os.name == "nt" or Path(out).stat().st_mode & 0o777 == 0o600


def saved_again(path, change):
    """As a spreadsheet or an editor would, within the same second."""
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book.active["B2"] = change
        book.save(path)
    else:
        path.write_bytes(path.read_bytes().replace(b"ok", change.encode(), 1))


@pytest.mark.parametrize("out", ["out.csv", "out.jsonl", "out.xlsx"])
@pytest.mark.parametrize("keeps_its_time", [False, True])
def test_results_with_one_cell_edited_are_kept(batch, out, keeps_its_time):
    batch("text\nhello\n", out)
    before = Path(out).stat()
    saved_again(Path(out), "OK")
    if keeps_its_time:
        os.utime(out, ns=(before.st_atime_ns, before.st_mtime_ns))
    edited = Path(out).read_bytes()
    assert "--force" in batch("text\nhello\n", out).stderr
    assert Path(out).read_bytes() == edited


def test_results_that_are_edited_during_a_run_are_kept(batch, monkeypatch):
    batch("text\nhello\n", "out.csv")
    monkeypatch.setattr("rich.status.Status.update", lambda *_: saved_again(Path("out.csv"), "OK"))
    assert "--force" in batch("text\nagain\n", "out.csv").stderr
    assert csv_rows("out.csv")[0]["status"] == "OK"
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "out.csv"]


def test_a_report_does_not_replace_results(batch):
    batch("text\nhello\n", "out.csv")
    assert "--force" in CliRunner().invoke(app, ["report", "in.csv", "-o", "out.csv"]).stderr


@pytest.mark.parametrize(
    ("kept", "mode", "cause"),
    [
        ("id,status,model\n1,open,Pixel\n", 0o644, "may hold your work"),
        ("text,my notes,status,valence,model\nhi,ring her,ok,1,default\n", 0o644, "your work"),
        ("text,status,valence,model\nhi,ok,1,default\n", 0o444, "read-only"),
    ],
)
def test_any_other_file_is_replaced_only_by_force(batch, kept, mode, cause):
    Path("keep.csv").write_text(kept)
    Path("keep.csv").chmod(mode)
    refused = batch("text\nhello\n", "keep.csv")
    assert (refused.exit_code, Path("keep.csv").read_text()) == (2, kept)
    assert cause in refused.stderr and "--force" in refused.stderr
    batch("text\nhello\n", "keep.csv", "--force")
    assert csv_rows("keep.csv")[0]["text"] == "hello"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", ["SIGHUP", "SIGTERM"])
def test_a_stopped_run_leaves_no_half_file(tmp_path, stop):
    (tmp_path / "in.csv").write_text("text\n" + "so happy today\n" * 500_000)
    command = [sys.executable, "-m", "emo_demo", "batch", "in.csv", "-o", "out.csv"]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=hear_hangups) as process:
        while not list(tmp_path.glob(".*.partial")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(getattr(signal, stop))
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def hear_hangups():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may be running under `nohup`


def test_one_chat_is_offered_and_changes_what_is_judged(batch, analyzer):
    turns = ["we got the flat", "no way!", "im crying"]
    content = "from,text\n" + "".join(f"{'AB'[n % 2]},{text}\n" for n, text in enumerate(turns))
    for flags, judged in (((), turns[-1:]), (("--one-chat",), turns)):
        assert ("--one-chat" in batch(content, "out.csv", *flags).stdout) == (not flags)
        valence = analyzer.analyze(*judged).valence.score
        assert float(csv_rows("out.csv")[-1]["valence"]) == pytest.approx(valence, abs=1e-3)


@pytest.mark.parametrize("header", ["model,feeling,note", "model,note,feeling"])
def test_scores_after_the_model_are_ours_too(tmp_path, header):
    (path := tmp_path / "out.csv").write_text(f"text,status,valence,{header}\nhi,ok,1,a,joy,joy\n")
    with pytest.raises(InputError, match="no column of labels"):
        read_labelled(path)


@pytest.mark.parametrize(
    "header",
    [
        "text,status,emotion,label,confidence,model",
        "text,status,valence,model,label,feeling",
        "status,model,text,feeling,id,note",
    ],
)
def test_a_label_put_among_the_scores_is_read(tmp_path, header):
    place = next(header.split(",").index(name) for name in ("label", "feeling") if name in header)
    cells = ["fear" if number == place else "joy" for number in range(6)]
    (path := tmp_path / "results.csv").write_text(f"{header}\n{','.join(cells)}\n")
    assert [row.labels for row in read_labelled(path)[0]] == [("fear",)]


def test_labels_under_a_near_name_divide_turns_as_on_the_page(batch, analyzer):
    turns = ["we got the flat", "no way!", "im crying"]
    batch(f"text,expected_label\n{' || '.join(turns)},joy\n", "out.csv")
    valence = analyzer.analyze(*turns).valence.score
    assert float(csv_rows("out.csv")[0]["valence"]) == pytest.approx(valence, abs=1e-3)


@pytest.mark.parametrize("missing", ["", "-", "N/A", "NULL", "None"])
def test_rows_with_no_ticket_are_not_one_chat(tmp_path, missing):
    path = tmp_path / "in.csv"
    rows = [(missing, "awful"), (missing, "thanks"), ("7", "hello"), ("7", "bye")]
    path.write_text("ticket,text,label\n" + "".join(f"{id},{text},joy\n" for id, text in rows))
    assert [len(row.turns) for row in read_labelled(path)[0]] == [1, 1, 1, 2]


def test_a_chats_results_are_still_a_chat(batch):
    batch((SAVED / "exports/discord.json").read_bytes(), "out.csv", name="in.json")
    batch(Path("out.csv").read_bytes(), "again.csv")
    assert all(row["valence"] == row["emo_valence"] for row in csv_rows("again.csv"))


@pytest.mark.parametrize("out", ["out.csv", "out.jsonl", "out.xlsx"])
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_leaves_no_half_file(batch, out):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))  # writes past it fail
    try:
        result = batch("text\n" + "hi\n" * 1000, out)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "has room" in result.stderr
    assert [path.name for path in Path().iterdir()] == ["in.csv"]


@pytest.mark.parametrize(("name", "line"), [("a.csv", "7,{}\n"), ("a.jsonl", '{{"text": "{}"}}\n')])
def test_reading_holds_only_a_little_of_a_long_file(tmp_path, name, line):
    path = tmp_path / name
    path.write_text("id,text\n" * (name == "a.csv") + line.format("some words " * 100) * 8000)
    tracemalloc.start()
    try:
        with stream_table(path) as table:
            assert sum(1 for _ in table.rows) == 8000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 3
    finally:
        tracemalloc.stop()


def test_long_texts_make_short_chunks():
    items = enumerate([("a",)] * 5 + [("a" * 60,)] * 3)
    assert [len(chunk) for chunk in chunks(items, rows=4, characters=100)] == [4, 3, 1]


@pytest.fixture
def workers_seen(monkeypatch):
    """The processes that are alive beside ours whenever rows have been written."""
    seen = set()
    monkeypatch.setattr(
        "rich.status.Status.update", lambda *_: seen.update(multiprocessing.active_children())
    )
    return seen


def test_several_processes_give_the_same_file_as_one(
    tmp_path, monkeypatch, word_checkpoint, workers_seen
):
    word_checkpoint("words", {"emotion": Head("single", EMOTIONS)})
    monkeypatch.chdir(tmp_path)
    labels = [EMOTIONS[row % 7] for row in range(5000)]
    Path("in.csv").write_text("text\n" + "".join(f"such {label}\n" for label in labels))
    command = ["batch", "in.csv", "--model", "words", "--jobs", "2", "-o"]
    CliRunner().invoke(app, [*command, "alone.csv"])
    assert not workers_seen  # so little work would not repay one
    monkeypatch.setattr("emo_demo.review.cores.SECONDS_TO_REPAY", 1e-9)
    CliRunner().invoke(app, [*command, "shared.csv"])
    assert [worker.is_alive() for worker in workers_seen] == [False]
    assert [row["emotion"] for row in csv_rows("shared.csv")] == labels
    assert Path("shared.csv").read_bytes() == Path("alone.csv").read_bytes()


def test_a_process_that_dies_leaves_no_half_file(batch, monkeypatch):
    def kill_workers(*_):
        for worker in multiprocessing.active_children():
            worker.kill()

    monkeypatch.setattr("emo_demo.review.cores.SECONDS_TO_REPAY", 1e-9)
    monkeypatch.setattr("rich.status.Status.update", kill_workers)
    result = batch("text\n" + "hi\n" * 30_000, "out.csv", "--jobs", "2")
    assert "fewer --jobs" in result.stderr
    assert [path.name for path in Path().iterdir()] == ["in.csv"]
