"""The toxicity systems' nine cleaning switches.

Six decide what the tokens are. Spelling, lemmas and stems apply only when a token is looked up,
so that the tokens stay real words, by which a text's language can still be told.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from emo_demo.errors import InputError
from emo_demo.extras import import_extra
from emo_demo.text.characters import normalise
from emo_demo.text.spelling import undisguise, word_counts
from emo_demo.text.tokenizer import Tokens, tokenize

SWITCHES = (
    "lower",
    "urls",
    "numbers",
    "join",
    "disguises",
    "spelling",
    "letters",
    "lemmatise",
    "stem",
)
REMOVED = "<removed>"  # stands for a text of which the switches leave nothing

_SWITCHED_PIECES = {
    "urls": r"(?P<url>(?i:https?://|www\.)\S+)",
    "join": r"(?P<spaced>(?<![\w'])[A-Za-z](?P<gap>[ .\-_*])[A-Za-z]"
    r"(?:(?P=gap)[A-Za-z]){1,19}(?![\w']))",
    "disguises": r"(?P<disguised>(?=[A-Za-z]{0,20}(?:[\d$@]|![a-z]))(?![\d.,]{1,40}(?![\w$@]))"
    r"[$@]?[^\W_]{1,40}(?:[$@!]{1,2}[^\W_]{1,20}){0,3}\${0,2})",
}
_PLAIN_PIECES = (
    r"(?P<number>\d{1,40}(?:[.,]\d{1,40}){0,8}(?![^\W_]))"
    r"|(?P<word>[^\W_]{1,40}(?:['*]{1,4}[^\W_]{1,20}){0,3})"
    r"|(?P<symbols>[^\x00-\x7f\w\s]+)|(?P<mark>(?P<sign>\S)(?P=sign)*)"
)
_PLAIN = re.compile(_PLAIN_PIECES)


class Cleaner:
    def __init__(self, switches: Iterable[str]) -> None:
        chosen = set(switches)
        if unknown := chosen - set(SWITCHES):
            raise InputError(
                f"There is no cleaning switch called {min(unknown)}. "
                f"Give none alone, or any of: {', '.join(SWITCHES)}."
            )
        self.switches = tuple(switch for switch in SWITCHES if switch in chosen)
        switched = (piece for switch, piece in _SWITCHED_PIECES.items() if switch in chosen)
        self._pieces = re.compile(rf"(?=\S)(?:{'|'.join([*switched, _PLAIN_PIECES])})")
        self._changes = [change for switch, change in _FORMS.items() if switch in chosen]

    def tokenize(self, typed: str) -> Tokens:
        text, starts, ends = normalise(typed)
        lower, letters = "lower" in self.switches, "letters" in self.switches
        words, spans = [], []
        for word, start, end in self._read(self._pieces, text, 0, len(text)):
            if letters and not word.isalpha():
                word = "".join(filter(str.isalpha, word))
            if word:
                words.append(word.lower() if lower else word)
                spans.append((starts[start], ends[end - 1]))
        if not words and text.strip():
            return Tokens([REMOVED], [(starts[0], ends[-1])])
        return Tokens(words, spans)

    def form(self, token: str) -> str:
        """The spelling under which a token is looked up."""
        if token.isascii() and token.isalpha():
            for change in self._changes:
                token = change(token)
        return token

    def _read(
        self, pieces: re.Pattern[str], text: str, first: int, last: int
    ) -> Iterator[tuple[str, int, int]]:
        for match in pieces.finditer(text, first, last):
            kind, piece, (start, end) = match.lastgroup, match[0], match.span()
            if kind == "word" or (kind == "number" and "numbers" not in self.switches):
                yield piece, start, end
            elif kind == "mark":
                yield piece[0], start, end
            elif kind in ("spaced", "symbols"):
                for word, (left, right) in zip(*tokenize(piece), strict=True):
                    yield word, start + left, start + right
            elif kind == "disguised":
                if plain := undisguise(piece):
                    yield plain, start, end
                else:
                    yield from self._read(_PLAIN, text, start, end)


@lru_cache(maxsize=50_000)  # single words only, never a message
def _corrected(word: str) -> str:
    if len(word) < 4 or word.lower() in word_counts():
        return word
    from symspellpy import Verbosity  # type: ignore[import-untyped]

    found = _speller().lookup(word.lower(), Verbosity.TOP)
    return str(found[0].term) if found else word


@cache
def _speller() -> Any:
    from symspellpy import SymSpell

    # Two edits away, most slang and insults are some harmless word.
    speller = SymSpell(max_dictionary_edit_distance=1)
    for word, count in word_counts().items():
        speller.create_dictionary_entry(word, count)
    return speller


@lru_cache(maxsize=50_000)
def _lemma(word: str) -> str:
    lemma = str(import_extra("simplemma", "train").lemmatize(word, lang="en"))
    return lemma.lower() if word.islower() else lemma


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return str(import_extra("snowballstemmer", "train").stemmer("english").stemWord(word))


_FORMS = {"spelling": _corrected, "lemmatise": _lemma, "stem": _stem}
