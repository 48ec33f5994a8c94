"""Score a checkpoint on a user's labelled file, and time it."""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from emo_demo import metrics
from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices
from emo_demo.files.labelled import read_labelled
from emo_demo.inspection.comparison import Confusion
from emo_demo.inspection.matching import Labels, Reading, Yardstick
from emo_demo.labels import EMOCONTEXT
from emo_demo.models.scores import Score
from emo_demo.training.corpora import written


def evaluate_file(
    analyzer: Analyzer, path: Path, columns: ColumnChoices | None = None
) -> tuple[list[Score], list[str]]:
    """The scores, and sentences on how the file was read and which labels could not be judged.

    Rows that the checkpoint was fine-tuned on are left out, and the test's name says so.
    """
    rows, notes = read_labelled(path, columns)
    yardstick = Yardstick(analyzer.declarations, [row.labels for row in rows])
    fresh = [row for row in rows if not analyzer.was_trained_on(row.turns)]
    left_out = yardstick.left_out(analyzer.name, [(row.line, row.labels) for row in fresh])
    if not (known := [row for row in fresh if yardstick.expected(row.labels)]):
        why = left_out[0] if left_out else "Add rows that are new to it."
        raise InputError(f"{path.name} has no labelled row to score {analyzer.name} on. {why}")
    seen = len(rows) - len(fresh)
    name = path.name + (f", without {seen:,} rows that it trained on" if seen else "")
    analyses = analyzer.analyze_many(row.turns for row in known)
    scores = label_scores(name, yardstick, [row.labels for row in known], analyses)
    # A file in EmoContext's layout gets that task's official score alone.
    is_emocontext = all(set(row.labels) <= set(EMOCONTEXT) for row in known) and yardstick.in_four
    return scores[-1:] if is_emocontext else scores, notes + left_out


def label_scores(
    test: str, yardstick: Yardstick, labels: Sequence[Labels], analyses: Sequence[Analysis]
) -> list[Score]:
    """Accuracy and macro F1, and in four labels EmoContext's score too."""
    marks = list(map(yardstick.mark, labels, map(Reading.of, analyses)))
    confusion = Confusion.of(marks)
    names = confusion.labels(yardstick.verdicts)
    measures = {"accuracy": metrics.accuracy, "macro F1": metrics.f1("macro")}
    if yardstick.in_four and all(mark.head == "emotion" for mark in marks if mark):
        three = [place for place, name in enumerate(names) if name in ("happy", "sad", "angry")]
        measures["micro F1 without others"] = metrics.f1("micro", three)
    claims = [
        (mark.is_right, max(found.emotion.probabilities.values()))
        for mark, found in zip(marks, analyses, strict=True)
        if mark and mark.head == "emotion" and found.emotion
    ]
    reliability = metrics.reliability(*np.array(claims).T).round(4).tolist() if claims else []
    matrix = [[confusion[label, said] for said in names] for label in names]
    estimates = {n: metrics.estimate(m, *confusion.indexes(names)) for n, m in measures.items()}
    return [
        Score(test, name, confusion.total(), estimate, "", names, matrix, reliability)
        for name, estimate in estimates.items()
    ]


def messages_per_second(analyzer: Analyzer) -> float:
    """In a batch of short messages, by processor time, so that a busy machine matters less."""
    messages = [example.turns[-1] for example in written.written(written.FOLDER, "validation")]
    analyzer.analyze_many(messages[:100])
    started = time.process_time()
    analyzer.analyze_many(messages[100:])
    return round((len(messages) - 100) / (time.process_time() - started), -1)
