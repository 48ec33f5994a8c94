"""Tell plainly foreign text from English, without tripping on slang, names or short messages."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from emo_demo.text.spelling import CHAT_WORDS, word_counts

_LATIN_END = "\u0250"
_COMMON_WORDS = 5000
_ENGLISH_ONLY = frozenset(("the", "and", "you", "that", "this", "with", "what", "they", "your"))
# Frequent in other languages that use our alphabet, and no English words.
_FOREIGN_LISTING = """
    que de la el los las es por una un muy pero mi te lo se y en estoy del al hola como estas
    je le les et est pas une des du ne il vous nous tu suis très ça ce mais avec merci votre
    ich und nicht ist das der ein eine du mir mich sehr auf zu ja wir
    não eu você muito uma com meu che non sono di molto ik het een niet jag är och inte
"""
_FOREIGN_WORDS = frozenset(_FOREIGN_LISTING.split())
_FACE_LETTERS = re.compile("[ツ\u116e\u1172ಠωДдノ益ಥʖᴥʕʔ]")


def is_foreign(tokens: Sequence[str]) -> bool:
    words = [token for token in tokens if token.isalpha()]
    letters = "".join(words)
    if not letters.isascii():
        letters = _FACE_LETTERS.sub("", letters)
        if sum(letter >= _LATIN_END for letter in letters) > len(letters) / 2:
            return True
    distinct = set(words)
    if len(distinct) < 3 or not _is_doubtful(distinct, letters.isascii()):
        return False
    try:
        chances = dict(identifier().rank(" ".join(words[:200])))
    except OSError:  # it unpacks through a temporary file; a full disk must not stop all reading
        return False
    return bool(chances.pop("en") < 0.02 and max(chances.values()) > 0.6)


def _is_doubtful(words: set[str], is_ascii: bool) -> bool:
    """English must almost never be, since the identifier is slow to load."""
    signs = len(words & _FOREIGN_WORDS) + (not is_ascii)
    if len(words & _ENGLISH_ONLY) >= max(1, signs - 1):
        return False
    # Languages share their short words, so those count only if they are common in English.
    counts, common, shortest = word_counts(), _common_words(), 4 if signs else 3
    english = sum(
        word in common or (len(word) >= shortest and word in counts)
        for word in words - _FOREIGN_WORDS
    )
    return english / len(words) < (0.7 if signs > 1 else 0.5 if signs else 0.3)


@cache
def _common_words() -> frozenset[str]:
    texting = "u ur r im ive dont cant didnt thats rn af fr ngl"
    return frozenset([*islice(word_counts(), _COMMON_WORDS), *texting.split(), *CHAT_WORDS.split()])


@cache
def identifier() -> Any:
    # Imported late: it takes a second and 100 MB, and most visits never need it.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
