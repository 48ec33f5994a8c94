"""Hide slurs and obscenities from a room. The model still reads the real words."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from emo_demo.analysis import Analysis, Turn
from emo_demo.text.tokenizer import Span, is_tag, tokenize

_MASK = "•"
_GESTURE = "🖕"
# Coarse inside any word, since no list can hold every compound.
_STEMS = re.compile(
    f"f+u+c+k|s+h+i+t|c+u+n+t|b+i+t+c+h|n+i+gg+[aeu]|fagg+ot|whore|asshole|\\bwank|{_GESTURE}"
)
_SPACED = re.compile(r"(?<![\w'’])[^\W\d](?:[ .\-][^\W_]){2,19}(?!\w)")
_DISGUISES = str.maketrans("013457@$!", "oieastasi")


def mask_text(text: str) -> str:
    """The same length as `text`, so that an analysis's spans still fit it."""
    characters = list(text)
    for start, end in _coarse_spans(text):
        characters[start:end] = _masked(text[start:end])
    return "".join(characters)


def mask_analysis(analysis: Analysis) -> Analysis:
    results = dict(analysis.results)
    if analysis.emoji:
        results["emoji"] = tuple(found for found in analysis.emoji if _GESTURE not in found.emoji)
    return replace(analysis, turns=tuple(map(_mask_turn, analysis.turns)), results=results)


def _mask_turn(turn: Turn) -> Turn:
    text = mask_text(turn.text)
    tokens = tuple(
        token if is_tag(token) or text[start:end] == turn.text[start:end] else _masked(token)
        for token, (start, end) in zip(turn.tokens, turn.spans, strict=True)
    )
    return replace(turn, text=text, tokens=tokens)


def _masked(word: str) -> str:
    kept = word[0] if word[0].isalpha() and len(word) > 1 else ""
    return kept.ljust(len(word), _MASK)


def _coarse_spans(text: str) -> Iterator[Span]:
    """The tokens see through digits, gaps, stretching and hashtags. A link has only a tag."""
    words, spans = tokenize(text)
    coarse = {word for word in set(words) if _is_coarse(word)}
    for word, (start, end) in zip(words, spans, strict=True):
        is_address = word in ("<url>", "<email>", "<user>")
        if word in coarse or (is_address and _hides_coarse_word(text[start:end])):
            yield start, end
    # The tokenizer joins spaced letters only into a long word that its dictionary has.
    for spaced in _SPACED.finditer(text):
        if _is_coarse(spaced[0][::2]):
            yield spaced.span()


def _hides_coarse_word(address: str) -> bool:
    return any(map(_is_coarse, re.findall(r"[^\W_]{3,40}", address)))


def _is_coarse(token: str) -> bool:
    if is_tag(token):
        return False
    letters = unicodedata.normalize("NFKD", token.lower())
    word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    word = word.removesuffix("'s")
    coarse, ordinary = _word_lists()
    if word in ordinary:
        return False
    plain = word.translate(_DISGUISES)
    if word in coarse or plain in coarse or _STEMS.search(plain):
        return True
    if "*" in word and word[0] != "*":
        return bool(fnmatch.filter(coarse, plain.replace("*", "?")))
    return word.endswith("s") and word[:-1] in coarse


@cache
def _word_lists() -> tuple[frozenset[str], frozenset[str]]:
    """better-profanity's list with our amendments: the words to mask, and those never to mask."""
    listed = (files("better_profanity") / "profanity_wordlist.txt").read_text(encoding="utf-8")
    amendments = Path(__file__).with_name("mask_amendments.txt").read_text(encoding="utf-8")
    lists = {
        name: frozenset(" ".join(re.findall(rf"(?m)^{name}: (.*)", amendments)).split())
        for name in ("mask", "keep")
    }
    return (frozenset(listed.lower().splitlines()) | lists["mask"]) - lists["keep"], lists["keep"]
