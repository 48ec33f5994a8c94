"""Tell plainly foreign text from English, without tripping on slang, names or short messages."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice
from threading import Lock
from typing import Any

from emo_demo.text.spelling import CHAT_WORDS, word_counts

_LATIN_END = "\u0250"
_FACE_LETTERS = re.compile("[ツ\u116e\u1172ಠωДдノ益ಥʖᴥʕʔ]")
_COMMON_WORDS = 5000
_ENGLISH_ONLY = frozenset(("the", "and", "you", "that", "this", "with", "what", "they", "your"))
_WORDS_JUDGED = 200

# Those in our alphabet for which `wordfreq` has counts.
_CODES = "ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
# On the Zipf scale, where one more means ten times as frequent and 3 is once in a million words.
_RAREST_KEPT, _UNLISTED = 3.9, 2.3
_EVERYDAY = 5.2
_LEAST_LEAD, _LEAST_LEAD_A_WORD, _LEAST_LEAD_OF_LOANS = 2.5, 1.0, 5.5

_loading = Lock()


def is_foreign(tokens: Sequence[str], typed: str) -> bool:
    words = [token.casefold() for token in tokens if token.isalpha()]
    letters = "".join(words)
    if not letters.isascii():
        letters = _FACE_LETTERS.sub("", letters)
        if sum(letter >= _LATIN_END for letter in letters) > len(letters) / 2:
            return True
    distinct = list(dict.fromkeys(words))[:_WORDS_JUDGED]
    if not _is_doubtful(distinct) or _is_a_name(typed):
        return False
    return _has_foreign_words(distinct) or _has_foreign_spelling(distinct)


def _is_doubtful(words: list[str]) -> bool:
    """Of distinct words. Most English is cleared here, and never loads the other languages."""
    common = _common_words().intersection(words)
    if len(common) == len(words):
        return False
    # Languages share their shortest words, so those are no sign of English.
    english = sum(len(word) > 3 for word in common) + len(_ENGLISH_ONLY.intersection(words))
    return english < 0.4 * len(words)


def _is_a_name(typed: str) -> bool:
    """`Rio de Janeiro` is as English as it is anything else."""
    words = re.findall(r"[^\W\d_]{2,}", typed)
    capitalised = [word.istitle() for word in words]
    if len(words) > 2 and capitalised[0] and capitalised[-1]:  # particles may stand between
        return all(word.istitle() or len(word) <= 3 for word in words)
    return sum(capitalised) > len(words) / 2


def _has_foreign_words(words: list[str]) -> bool:
    """Whether they are far likelier in one other language, and one is an everyday word there."""
    rival = max(zip(*map(_frequencies_abroad, words), strict=True), key=sum)
    english = _frequencies("en")
    lead = sum(rival) - sum(english.get(word, _UNLISTED) for word in words)
    least = _LEAST_LEAD_OF_LOANS if all(word in english for word in words) else _LEAST_LEAD
    return max(rival) >= _EVERYDAY and lead >= max(least, _LEAST_LEAD_A_WORD * len(words))


def _has_foreign_spelling(words: list[str]) -> bool:
    """For languages without word counts. It needs more evidence, and is slow to load."""
    counts, common = word_counts(), _common_words()
    english = sum(word in common or (len(word) > 3 and word in counts) for word in words)
    if len(words) < 3 or english >= 0.34 * len(words):
        return False
    try:
        chances = dict(identifier().rank(" ".join(words)))
    except OSError:  # it unpacks through a temporary file; a full disk must not stop all reading
        return False
    return bool(chances.pop("en") < 0.02 and max(chances.values()) > 0.6)


@cache
def _common_words() -> frozenset[str]:
    texting = "u ur r im ive dont cant didnt thats rn af fr ngl"
    return frozenset([*islice(word_counts(), _COMMON_WORDS), *texting.split(), *CHAT_WORDS.split()])


@lru_cache(maxsize=10_000)  # single words only, never a message
def _frequencies_abroad(word: str) -> tuple[float, ...]:
    return tuple([listed.get(word, _UNLISTED) for listed in _other_languages()])


@cache
def _other_languages() -> list[dict[str, float]]:
    with _loading:  # threads that arrive together wait for one load
        return [_frequencies(language) for language in _CODES.split()]


@cache
def _frequencies(language: str) -> dict[str, float]:
    import wordfreq

    # Its own look-ups would keep every language's whole list in memory.
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    frequencies: dict[str, float] = {}
    for centibels, band in enumerate(bands):
        if (zipf := wordfreq.cB_to_zipf(-centibels)) >= _RAREST_KEPT or language == "en":
            frequencies |= dict.fromkeys(band, zipf)
    return frequencies


@cache
def identifier() -> Any:
    # Imported late: it takes a second and 100 MB, and most visits never need it.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
