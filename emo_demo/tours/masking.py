"""Hide slurs and obscenities from a room. The model still reads the real words."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from wordfreq import zipf_frequency

from emo_demo.analysis import Analysis, Turn
from emo_demo.text.tokenizer import Span, is_tag, tokenize

_MASK = "•"
_GESTURE = "🖕"
# Coarse inside any word, since no list can hold every compound.
_STEMS = re.compile(
    f"f+u+c+k|c+u+n+t|b+i+t+c+h|n+i+gg+[aeu]|fagg+ot|whore|asshole|bastard|\\bwank|{_GESTURE}"
)
# This one lies inside many names, so it counts only between whole words.
_STEM_IN_NAMES = re.compile("s+h+i+t+")
_SHORT_PARTS = re.compile("[seyz]|er|ery|ier|iest|ily|ed|ing|ape|bul|of|no|oh|my|in|on|up|is")
_EVERYDAY = 3.5  # on the Zipf scale: three times in a million words
_SPACED = re.compile(r"(?<![\w'’])[^\W\d](?:[ .\-][^\W_]){2,19}(?!\w)")
_SIGN = r"[-–@#%&*_$^+]"
_BLEEPED = re.compile(
    rf"(?<![^\W_])[a-z]{{1,20}}(?:(?:{_SIGN}|!){{1,6}}[a-z]{{1,20}}){{1,3}}(?![^\W_])"
    rf"|(?<![^\W_])[a-z]{{1,2}}{_SIGN}(?:{_SIGN}|!){{1,6}}(?![^\W_])",
    re.IGNORECASE,
)
_JOINED = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_DISGUISES = str.maketrans("013457@$!", "oieastasi")


class _Lists(NamedTuple):
    coarse: frozenset[str]
    ordinary: frozenset[str]
    insults: re.Pattern[str]  # compounds of words that are harmless inside others


def mask_text(text: str) -> str:
    """The same length as `text`, so that an analysis's spans still fit it."""
    characters = list(text)
    for start, end in _coarse_spans(text):
        characters[start:end] = _masked(text[start:end])
    return "".join(characters)


def mask_unfinished(text: str) -> str:
    """For text that is being typed: its last word is masked too if it is turning coarse."""
    masked = mask_text(text)
    if last := re.search(r"(?<!\S)\S{3,20}\Z", masked):
        begun = last[0].lower().lstrip("\"'“‘(#").translate(_DISGUISES)
        if not _is_everyday(begun) and any(word.startswith(begun) for word in _lists().coarse):
            return masked[: last.start()] + _masked(last[0])
    return masked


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
    # It cuts a word at a dash or a sign, and does not cut one at a capital.
    for bleeped in _BLEEPED.finditer(text):
        if _is_bleeped(bleeped[0].lower()):
            yield bleeped.span()
    for joined in re.finditer(r"[^\W_]+", text):
        if len(parts := _JOINED.split(joined[0])) > 1 and any(map(_is_coarse, parts)):
            yield joined.span()


def _is_bleeped(typed: str) -> bool:
    """Each sign may stand for a letter, as in `f#ck`, or for nothing, as in `fu-ck`."""
    parts = re.split("[^a-z]", typed)
    if len(typed) < 4 or all(len(part) > 1 and _is_everyday(part) for part in parts):
        return False
    spellings = (filler.join(parts) for filler in ("", *"aeiou"))
    return bool(fnmatch.filter(_lists().coarse, "?".join(parts))) or any(map(_is_coarse, spellings))


def _hides_coarse_word(address: str) -> bool:
    return any(map(_is_coarse, re.findall(r"[^\W_]{3,40}", address)))


def _is_coarse(token: str) -> bool:
    if is_tag(token):
        return False
    letters = unicodedata.normalize("NFKD", token.lower())
    word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    word = word.removesuffix("'s")
    coarse, ordinary, insults = _lists()
    if word in ordinary:
        return False
    plain = word.translate(_DISGUISES)
    if word in coarse or plain in coarse or _STEMS.search(plain) or insults.fullmatch(plain):
        return True
    if (stem := _STEM_IN_NAMES.search(plain)) and (
        _is_made_of_words(plain[: stem.start()]) and _is_made_of_words(plain[stem.end() :])
    ):
        return True
    if "*" in word and word[0] != "*":
        return bool(fnmatch.filter(coarse, plain.replace("*", "?")))
    return word.endswith("s") and word[:-1] in coarse


def _is_everyday(word: str) -> bool:
    return zipf_frequency(word, "en") >= _EVERYDAY


def _is_made_of_words(letters: str) -> bool:
    ends = [0]
    for end in range(1, len(letters) + 1):
        parts = (letters[start:end] for start in ends)
        if any(_SHORT_PARTS.fullmatch(p) or (len(p) > 2 and _is_everyday(p)) for p in parts):
            ends.append(end)
    return ends[-1] == len(letters)


@cache
def _lists() -> _Lists:
    """better-profanity's list with our amendments."""
    listed = (files("better_profanity") / "profanity_wordlist.txt").read_text(encoding="utf-8")
    amendments = Path(__file__).with_name("mask_amendments.txt").read_text(encoding="utf-8")
    mask, keep, stems, joins = (
        " ".join(re.findall(rf"(?m)^{name}: (.*)", amendments)).split()
        for name in ("mask", "keep", "stem", "join")
    )
    stem, join = (f"(?:{'|'.join(words)})" for words in (stems, joins))
    return _Lists(
        frozenset([*listed.lower().splitlines(), *mask]).difference(keep),
        frozenset(keep),
        re.compile(f"(?:{join}+{stem}{join}*|{stem}{join}+)s?"),
    )
