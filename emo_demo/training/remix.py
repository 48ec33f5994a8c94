"""Make new text out of old. Its meaning may change, so only a teacher can label it."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import emoji

from emo_demo.models.prediction import Words
from emo_demo.training.batches import TokenRow

_BREAKS = frozenset((".", "!", "?", ",", ";", "but", "and"))
_FLATTENING = 0.4  # the power of its count by which a word is drawn, which favours rare ones


class _Draw:
    def __init__(self, counts: Counter[str]) -> None:
        self._words = list(counts)
        self._totals = list(accumulate(count**_FLATTENING for count in counts.values()))

    def __call__(self, chance: random.Random) -> str:
        return chance.choices(self._words, cum_weights=self._totals)[0]


class Remix:
    """Cuts the last turn at a clause, swaps a word, and adds, swaps or drops an emoji."""

    def __init__(self, rows: Iterable[TokenRow]) -> None:
        counts = Counter(word for row in rows for word in row.turns[-1])
        self._word = _Draw(Counter({w: n for w, n in counts.items() if n > 1 and w.isalpha()}))
        self._emoji = _Draw(Counter({w: n for w, n in counts.items() if emoji.is_emoji(w)}))

    def __call__(self, row: TokenRow, chance: random.Random) -> TokenRow:
        words = list(_clauses(row.turns[-1], chance) if chance.random() < 0.25 else row.turns[-1])
        if chance.random() < 0.2:
            words[chance.randrange(len(words))] = self._word(chance)
        places = [place for place, word in enumerate(words) if emoji.is_emoji(word)]
        if places and chance.random() < 0.5:
            place = chance.choice(places)
            dropped = len(words) > 1 and chance.random() < 0.35
            words[place : place + 1] = [] if dropped else [self._emoji(chance)]
        elif chance.random() < 0.06:
            words.append(self._emoji(chance))
        return TokenRow((*row.turns[:-1], tuple(words)), {})


def _clauses(words: Words, chance: random.Random) -> Words:
    ends = [end for end, word in enumerate(words[:-3], start=1) if word in _BREAKS and end > 3]
    start, end = sorted(chance.sample([0, *ends, len(words)], 2))
    return words[start:end]
