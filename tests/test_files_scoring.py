"""Scoring an open file in the background."""

import pytest

import emo_demo
from emo_demo.files.columns import Columns
from emo_demo.files.tables import read_upload
from emo_demo.formatting import duration
from emo_demo.review.document import Document
from emo_demo.review.verdicts import Verdicts

GLAD, SAD = "I am so happy today", "I am so sad and lonely"


@pytest.fixture(scope="module")
def fast():
    return emo_demo.load("fast")


def document_of(rows):
    lines = (f"{SAD if row % 3 else GLAD}, number {row}\n" for row in range(rows))
    return Document(read_upload("a.txt", "".join(lines).encode()), Columns((0,)))


def finish(document, analyzer):
    run = document.run_of(analyzer)
    while run.is_partial:
        document.scoring.ask(run, len(document.turns), timeout=1)
    return run


def test_a_small_file_does_not_wait_for_a_large_one_and_a_stopped_one_rests(fast):
    large = document_of(100_000)
    run = large.run_of(fast)
    large.scoring.ask(run, 100_000)
    assert list(finish(document_of(3), fast).column("emotion")) == ["joy", "sadness", "sadness"]
    assert 0 < run.done < 50_000
    large.scoring.stop()
    finish(document_of(3), fast)  # the step that was under way has ended
    done = run.done
    finish(document_of(300), fast)
    assert run.done == done


def test_a_file_that_nobody_watches_waits(fast, monkeypatch):
    monkeypatch.setattr("emo_demo.review.scoring._UNWATCHED_SECONDS", -1)
    left = document_of(3)
    left.scoring.ask(left.run_of(fast), 3)
    monkeypatch.undo()
    finish(document_of(3), fast)
    assert left.run_of(fast).done == 0
    assert finish(left, fast).done == 3


def test_the_rows_so_far_are_a_file_of_their_own(fast):
    document = document_of(600)
    run = document.run_of(fast)
    run.step()
    done = run.done
    part, beginning = run.first(done), document.first(done)
    finish(document, fast)
    expected = ["sadness" if row % 3 else "joy" for row in range(600)]
    assert 0 < done < 600
    assert Verdicts(beginning, part, {}).said == expected[:done]
    assert len(beginning.results_file(part, ".jsonl").splitlines()) == done
    assert Verdicts(document, run, {}).said == expected


def test_a_failure_reaches_the_page(fast, monkeypatch):
    monkeypatch.setattr(fast, "analyze_many", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        finish(document_of(3), fast)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0.2, "5 seconds"),
        (43, "45 seconds"),
        (59, "1 minute"),
        (800, "13 minutes"),
        (1e4, "3 hours"),
    ],
)
def test_estimates_are_rough(seconds, words):
    assert duration(seconds) == words
