"""What the shipped weights must get right."""

from pathlib import Path

import pytest

from emo_demo import inspection
from emo_demo.training.evaluation import evaluate_file
from emo_demo.ui.examples import EXAMPLES

BUILT_IN = Path(inspection.__file__).parent / "builtin"


@pytest.mark.parametrize(
    ("news", "reply", "emotion"),
    [
        ("I got the job!", "Congratulations!", "joy"),
        ("My grandmother died last night", "I am so sorry", "sadness"),
    ],
)
def test_context_decides_what_crying_means(analyzer, news, reply, emotion):
    assert analyzer.analyze(news, reply, "I started crying").emotion.label == emotion


def test_the_one_click_examples_read_as_their_names_promise(analyzer):
    labels = [analysis.emotion.label for analysis in analyzer.analyze_many(EXAMPLES.values())]
    assert labels == ["joy", "sadness", "anger", "fear", "joy", "neutral", "anger"]


def test_valence_follows_the_feeling(analyzer):
    texts = ["this is the worst day of my life", "the bus leaves at noon", "what a wonderful day!"]
    low, middle, high = (analysis.valence.label for analysis in analyzer.analyze_many(texts))
    assert low < middle == 0 < high


@pytest.mark.parametrize(("suite", "floor"), [("chats.tsv", 0.66), ("messages.tsv", 0.58)])
def test_development_sets_stay_above_their_floors(analyzer, suite, floor):
    accuracy = next(evaluate_file(analyzer, BUILT_IN / suite))
    assert accuracy.estimate.value >= floor
