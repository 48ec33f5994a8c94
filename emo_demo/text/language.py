"""Tell plainly foreign text from English, without tripping on slang, names or short messages."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from emo_demo.text.spelling import word_counts

_LATIN_END = "\u0250"
_COMMON_WORDS = 5000
_FACE_LETTERS = re.compile("[ツಠωДдノ益ಥʖᴥʕʔ]")


def is_foreign(tokens: Sequence[str]) -> bool:
    words = [token for token in tokens if token.isalpha()]
    letters = "".join(words)
    if not letters.isascii():
        letters = _FACE_LETTERS.sub("", letters)
        if sum(letter >= _LATIN_END for letter in letters) > len(letters) / 2:
            return True
    distinct = set(words)
    if len(distinct) < 3 or len(distinct & _common_words()) > len(distinct) / 2:
        return False
    # Rare words and slang are English too; short ones prove little, as languages share them.
    if sum(len(word) > 3 and word in word_counts() for word in distinct) > len(distinct) / 2:
        return False
    chances = dict(_identifier().rank(" ".join(words[:200])))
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
