"""Score a checkpoint on the panel, beside VADER's word list."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from emo_demo.analyzer import Analyzer
from emo_demo.metrics import Estimate
from emo_demo.models.scores import PANEL, Score
from emo_demo.training.corpora.library import Library
from emo_demo.training.evaluation import measures

# Each file's title and measure, and the sign with which VADER's valence stands in for our score.
_TESTS = {
    "brighter": ("emotion of personal stories (BRIGHTER)", measures.label_measure("accuracy"), 0),
    "complaints": ("complaints among tweets to companies", measures.UPSET_AUC, -1),
    "reviews": ("valence of product reviews", measures.VALENCE_SCORE, 1),
    "editorials": ("valence of opinion pieces", measures.VALENCE_SCORE, 1),
    "offensive": ("offensive tweets (OLID)", measures.OFFENSIVE_AUC, -1),
}


def evaluate(analyzer: Analyzer, library: Library) -> list[Score]:
    """The mean of the first four tests, then each test."""
    word_list = SentimentIntensityAnalyzer()
    scores = []
    for name, (title, measure, sign) in _TESTS.items():
        examples = library.read(f"panel-{name}", "test")
        analyses = analyzer.analyze_many(example.turns for example in examples)
        score = measure.score(PANEL + title, examples, analyses)
        if sign:
            truth = [row[0] for row in map(measure.row, examples, analyses) if row]
            valences = [word_list.polarity_scores(e.turns[-1])["compound"] for e in examples]
            own = measure.metric(np.array(truth), sign * np.array(valences))
            score = replace(score, word_list=round(own, 5))
        scores.append(score)
    return [_mean(scores[:4]), *scores]


def _mean(scores: Sequence[Score]) -> Score:
    """The tests share no rows, so their errors add as squares."""
    estimates = [score.estimate for score in scores]
    value = fmean(found.value for found in estimates)
    reach = math.hypot(*((found.high - found.low) / 2 for found in estimates)) / len(scores)
    estimate = Estimate(*(round(value + side * reach, 5) for side in (0, -1, 1)))
    return Score(f"{PANEL}mean of four", "mean", sum(score.rows for score in scores), estimate)
