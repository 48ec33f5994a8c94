"""What upset messages are about: a few named groups, with their words and quotes."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from emo_demo.formatting import shortened
from emo_demo.review.findings.phrases import Things, is_listed, singular

MOST_THEMES = 10
FEWEST_MESSAGES = 3
_LEAST_SHARE = 0.01
_CANDIDATES = 60
_NOUN_WEIGHT = 0.4  # a bare noun may be only the setting, such as “flight” or “order”
_MOST_OVERLAP = 0.7
_MOST_WORDS, _QUOTES, _QUOTE_LENGTH = 4, 2, 150


@dataclass(frozen=True)
class Theme:
    name: str
    rows: tuple[int, ...]  # a row may be in several themes
    words: tuple[str, ...]  # those that put most rows here
    quotes: tuple[str, ...]


def find_themes(texts: Mapping[int, str], moods: Sequence[float]) -> list[Theme]:
    """Of the texts by their rows, the largest first."""
    rows = list(texts)
    said: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for place, thing, wording in Things(list(texts.values())).mentions():
        said[thing].setdefault(rows[place], wording)
    chosen = _choose(said, max(FEWEST_MESSAGES, math.ceil(_LEAST_SHARE * len(rows))))
    memberships = Counter(row for thing in chosen for row in said[thing])

    def clarity(row: int) -> tuple[int, float]:
        """A good quote is about one thing, is a sentence or two, and is plainly upset."""
        return memberships[row] + (not 40 <= len(texts[row]) <= _QUOTE_LENGTH), moods[row]

    themes, quoted = [], set[str]()
    for thing in sorted(chosen, key=lambda thing: -len(said[thing])):
        words = _words(thing, Counter(said[thing].values()))
        quotes: list[str] = []
        typical = (row for row, wording in said[thing].items() if wording.endswith(words[0]))
        for row in sorted(typical, key=clarity) + sorted(said[thing], key=clarity):
            if len(quotes) < _QUOTES and texts[row] not in quoted:
                quoted.add(texts[row])
                quotes.append(_excerpt(texts[row], said[thing][row]))
        name = thing if is_listed(thing) else _as_written(words[0], [texts[r] for r in said[thing]])
        themes.append(Theme(name, tuple(said[thing]), words, tuple(quotes)))
    return themes


def _choose(said: Mapping[str, Mapping[int, str]], fewest: int) -> list[str]:
    """One at a time, each for the rows that it adds, so that no two say the same."""

    def weight(thing: str) -> float:
        return 1 if is_listed(thing) else _NOUN_WEIGHT

    largest = sorted(said, key=lambda thing: -weight(thing) * len(said[thing]))[:_CANDIDATES]
    left = {thing: set(said[thing]) for thing in largest if len(said[thing]) >= fewest}
    chosen: list[str] = []
    while left and len(chosen) < MOST_THEMES:
        best = max(left, key=lambda thing: weight(thing) * len(left[thing]))
        chosen.append(best)
        taken = left.pop(best)
        left = {
            thing: rest
            for thing, rows in left.items()
            if len(rest := rows - taken) > (1 - _MOST_OVERLAP) * len(said[thing])
        }
    return chosen


def _words(thing: str, wordings: Counter[str]) -> tuple[str, ...]:
    """A noun comes first by itself, unless it mostly follows one word, as in “gift card”."""
    common = [word for word, count in wordings.most_common() if count > 1 or is_listed(thing)]
    first = wordings.most_common(1)[0][0]
    if not is_listed(thing) and 2 * wordings[first] <= wordings.total():
        first = first.split()[-1]
    forms: dict[str, str] = {}
    for wording in (first, *common):
        forms.setdefault(singular(wording), wording)
    return tuple(forms.values())[:_MOST_WORDS]


def _as_written(wording: str, texts: Sequence[str]) -> str:
    """“ATM” and “iPhone” keep their capitals."""
    spellings = Counter(found[0] for text in texts[:50] if (found := _find(wording, text)))
    usual = max(spellings, key=spellings.__getitem__, default=wording)
    return usual.capitalize() if usual.islower() else usual


def _find(wording: str, text: str) -> re.Match[str] | None:
    return re.search(r"\b" + r"\W{1,3}".join(map(re.escape, wording.split())), text, re.IGNORECASE)


def _excerpt(text: str, wording: str) -> str:
    """A long message is quoted from shortly before the words."""
    text = " ".join(text.split())
    found = _find(wording, text)
    if found and len(text) > _QUOTE_LENGTH and found.end() > _QUOTE_LENGTH - 30:
        text = "…" + text[text.find(" ", found.start() - 60, found.start()) + 1 :]
    return shortened(text, _QUOTE_LENGTH)
