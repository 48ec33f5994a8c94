"""Find the things that messages name, with no tagger: from where each word stands in the file."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

_LISTS = tomllib.loads(Path(__file__).with_name("topics.toml").read_text(encoding="utf-8"))
_OPENERS, _GRAMMAR, _VAGUE = (
    frozenset(_LISTS["words"][kind].split()) for kind in ("openers", "grammar", "vague")
)
_LONGEST_READ = 2_000
_LINK = re.compile(r"(?:https?://|www\.|@)\S+")
_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|[.,!?;:()\n]")
_STRONG_FEELING = 1.5  # on VADER's scale of −4 to 4
_LEAST_AS_NOUN = 0.2  # of a word's uses


def words_of(text: str) -> list[str]:
    """With the punctuation that ends a phrase."""
    return _TOKEN.findall(_LINK.sub(" , ", text[:_LONGEST_READ].lower().replace("’", "'")))


@lru_cache(maxsize=1)
def _topics() -> dict[str, list[tuple[list[str], str]]]:
    """Each listed phrase with its topic, by its first word."""
    topics = defaultdict(list)
    for topic, listed in _LISTS["topics"].items():
        for phrase in listed.split(","):
            words = list(map(singular, phrase.split()))
            topics[words[0]].append((words, topic))
    return dict(topics)


@cache
def _feeling_words() -> frozenset[str]:
    lexicon = SentimentIntensityAnalyzer().lexicon
    return frozenset(word for word, valence in lexicon.items() if abs(valence) >= _STRONG_FEELING)


def singular(word: str) -> str:
    word = word.removesuffix("'s")
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    return word[:-3] + "y" if word.endswith("ies") and len(word) > 6 else word[:-1]


class Things:
    """What some messages name. A thing is a listed topic, or else a noun in the singular."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._messages = list(map(words_of, texts))
        uses = Counter(word for words in self._messages for word in words)
        self._singular = {word: singular(word) for word in uses}
        self._content = {word for word in uses if is_content(word)}
        as_noun = Counter(word for words in self._messages for word in self._heads(words))
        totals: Counter[str] = Counter()
        for word in self._content:
            totals[self._singular[word]] += uses[word]
        ruled_out = _VAGUE | _feeling_words()
        self._nouns = {
            noun
            for noun, count in as_noun.items()
            if count >= max(2, _LEAST_AS_NOUN * totals[noun]) and noun not in ruled_out
        }

    def _heads(self, words: list[str]) -> Iterator[str]:
        """The word that ends a phrase such as “the app” or “my new card”."""
        for place, word in enumerate(words):
            if word in _OPENERS:
                run: list[str] = []
                for after in words[place + 1 : place + 5]:
                    if after not in self._content or (run and after.endswith(("ed", "ly"))):
                        break
                    run.append(after)
                if 0 < len(run) < 4:
                    yield self._singular[run[-1]]

    def mentions(self) -> Iterator[tuple[int, str, str]]:
        """Each is a message's place, the thing, and the words that name it there."""
        topics = _topics()
        for message, words in enumerate(self._messages):
            plain, free_from = [self._singular[word] for word in words], 0
            for place, word in enumerate(plain):
                if place < free_from:
                    continue
                for phrase, topic in topics.get(word, ()):
                    if plain[place : place + len(phrase)] == phrase:
                        free_from = place + len(phrase)
                        yield message, topic, " ".join(words[place:free_from])
                        break
                else:
                    if word in self._nouns:
                        has_front = place > 0 and words[place - 1] in self._content
                        yield message, word, " ".join(words[place - has_front : place + 1])


def is_listed(thing: str) -> bool:
    return thing in _LISTS["topics"]


def is_content(word: str) -> bool:
    is_word = word.removesuffix("'s").isalpha() and 1 < len(word) < 30
    return is_word and word.removesuffix("'s") not in _GRAMMAR and word not in _OPENERS
