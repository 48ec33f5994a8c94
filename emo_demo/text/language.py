"""Tell plainly foreign text from English, without tripping on slang, names or short messages."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from emo_demo.text.spelling import word_counts

_LATIN_END = "\u0250"
_COMMON_WORDS = 5000
_ENGLISH_ONLY = frozenset(("the", "and", "you", "that", "this", "with", "what", "they", "your"))
# Frequent in other languages that use our alphabet, and no English words.
_FOREIGN_LISTING = """
    que de la el los las es por una un muy pero mi te lo se y en estoy del al
    je le les et est pas une des du ne il vous nous tu suis très ça ce mais avec
    ich und nicht ist das der ein eine du mir mich sehr auf zu ja wir
    não eu você muito uma com meu che non sono di molto ik het een niet jag är och inte
"""
_FOREIGN_WORDS = frozenset(_FOREIGN_LISTING.split())
_FACE_LETTERS = re.compile("[ツㅜㅠಠωДдノ益ಥʖᴥʕʔ]")


def is_foreign(tokens: Sequence[str]) -> bool:
    words = [token for token in tokens if token.isalpha()]
    letters = "".join(words)
    if not letters.isascii():
        letters = _FACE_LETTERS.sub("", letters)
        if sum(letter >= _LATIN_END for letter in letters) > len(letters) / 2:
            return True
    distinct = set(words)
    if len(distinct) < 3:
        return False
    if len(distinct & _FOREIGN_WORDS) < 2:
        # Languages share their short words, so those count only if they are common in English.
        counts, common = word_counts(), _common_words()
        english = sum(word in common or (len(word) > 3 and word in counts) for word in distinct)
        if english >= len(distinct) / 2 or distinct & _ENGLISH_ONLY:
            return False
    try:
        chances = dict(_identifier().rank(" ".join(words[:200])))
    except OSError:  # it unpacks through a temporary file; a full disk must not stop all reading
        return False
    return bool(chances.pop("en") < 0.02 and max(chances.values()) > 0.6)


@cache
def _common_words() -> frozenset[str]:
    texting = "u ur r im ive dont cant didnt thats lol lmao omg idk tbh pls rn af fr ngl bruh ok"
    return frozenset(islice(word_counts(), _COMMON_WORDS)) | frozenset(texting.split())


@cache
def _identifier() -> Any:
    # Imported late: it takes a second and 100 MB, and most visits never need it.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
