"""How far the findings can be trusted, in plain sentences."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from emo_demo.analysis import STATUS_WORDS
from emo_demo.formatting import counted, percent
from emo_demo.labels import are_our_emotions
from emo_demo.models.scores import PANEL, read_report
from emo_demo.review.findings.moods import is_upset
from emo_demo.review.verdicts import Verdicts


def left_unscored(verdicts: Verdicts) -> str:
    statuses = Counter(verdicts.run.column("status")[~verdicts.scored])
    return ", ".join(f"{n:,} {STATUS_WORDS.get(s, 'not yet read')}" for s, n in statuses.items())


def on_this_file(verdicts: Verdicts) -> Iterator[str]:
    if unscored := left_unscored(verdicts):
        yield f"Not scored: {unscored}."
    if corrected := sum(map(bool, verdicts.corrected)):
        yield f"The figures take in your labels for {counted(corrected, 'message')}."
    if verdicts.confusion and any(verdicts.document.labels):
        share, what = verdicts.confusion.accuracy, "the file's labels"
    elif fair := verdicts.fair_accuracy():
        share, what = fair, "your labels for a random sample"
    else:
        yield "It has not been checked on this file: label a random sample under Review to do so."
        return
    yield (
        f"It agrees with {what} on {share.hits:,} of {share.rows:,} messages "
        f"({percent(share.value)}; 95% interval {share.interval_text})."
    )


def on_its_tests(folder: Path) -> Iterator[str]:
    """From the checkpoint's saved scores, by a test that people labelled if it has one."""
    scores = [s for s in read_report(folder).scores if s.confusion and are_our_emotions(s.labels)]
    if not (score := max(scores, key=lambda score: score.is_of_panel, default=None)):
        yield "This checkpoint has no saved score for emotions."
        return
    upset, confusion = np.array(list(map(is_upset, score.labels))), np.array(score.confusion)
    hits = confusion[upset][:, upset].sum()
    if hits:
        yield (
            f"On the test “{score.test.removeprefix(PANEL)}”, of {score.rows:,} texts, it found "
            f"{percent(hits / confusion[upset].sum())} of the upset ones, and "
            f"{percent(hits / confusion[:, upset].sum())} of those that it called upset were."
            + " Expect less on your own messages."
            * (not score.is_of_panel)
        )
