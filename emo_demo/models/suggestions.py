"""Turn the emoji head's probabilities into suggestions."""

import numpy as np

from emo_demo.analysis import Emoji
from emo_demo.models.config import Head
from emo_demo.models.prediction import Scores
from emo_demo.text.tokenizer import tokenize

_SUGGESTIONS = 5


class EmojiSuggester:
    def __init__(self, head: Head) -> None:
        # Labels are stored without U+FE0F; the tokenizer gives the spelling that shows in colour.
        self._symbols = ["".join(tokenize(label).words) for label in head.labels]

    def suggest(self, scores: Scores) -> list[tuple[Emoji, ...]]:
        best = np.argsort(-scores["emoji"], axis=1)[:, :_SUGGESTIONS]
        chances = np.take_along_axis(scores["emoji"], best, axis=1)
        return [
            tuple(Emoji(self._symbols[index], chance) for index, chance in zip(*row, strict=True))
            for row in zip(best.tolist(), chances.tolist(), strict=True)
        ]
