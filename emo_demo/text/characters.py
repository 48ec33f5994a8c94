"""Give look-alike characters one spelling, remembering where each came from."""

import html
import re
import unicodedata
from collections.abc import Sequence
from html.entities import html5
from typing import NamedTuple

_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200c\u200e\u200f"
    "\u202a-\u202e\u2060-\u2069\ufeff\ufe0e\ufe0f\ud800-\udfff]"
    # The zero-width joiner stays only where it can build an emoji.
    r"|(?<![^\w\s])\u200d"
)
_NEEDS_WORK = re.compile(
    r"(?P<entity>&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});)"
    rf"|(?P<invisible>{_INVISIBLE.pattern})"
    r"|.[\u0300-\u036f]{1,8}|[^\x00-\x7f]"
)
# These are emoji, which compatibility folding would turn into letters or punctuation.
_KEPT_SYMBOLS = frozenset("‼⁉™ℹ㊗㊙🈁🈂🈚🈯🈲🈳🈴🈵🈶🈷🈸🈹🈺🉐🉑")
_LONGEST_FOLD = 3
# Decorative letters that compatibility folding leaves alone. `ғ` and `ǫ` stand in for the two small
# capitals that fonts lack.
_DECORATIVE = str.maketrans("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢғǫ", "abcdefghijklmnopqrstuvwyzfq") | {
    ord(first) + place: ord("a") + place for first in "⒜🄐🅐🅰" for place in range(26)
}
_LETTER_EMOJI = frozenset("🅰🅱🅾🅿Ⓜ")
_BOXED_LETTER = re.compile("[🅰-🆉Ⓐ-ⓩ]")
_STROKES = re.compile("[\u0300-\u036f]")


class Normalised(NamedTuple):
    """`text[i]` came from `typed[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]


def normalise(typed: str) -> Normalised:
    """Decode entities, drop invisible characters, and fold accents, quotes and fancy letters."""
    if not _NEEDS_WORK.search(typed):
        return Normalised(typed.replace("`", "'"), range(len(typed)), range(1, len(typed) + 1))
    parts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for match in _NEEDS_WORK.finditer(typed):
        start, end = match.span()
        replacement = _replacement(match)
        parts += typed[done:start], replacement
        starts += [*range(done, start), *[start] * len(replacement)]
        ends += [*range(done + 1, start + 1), *[end] * len(replacement)]
        if match[0] == "\ufe0f" and ends and ends[-1] == start:
            ends[-1] = end  # the selector belongs to the emoji before it
        done = end
    parts.append(typed[done:])
    starts += range(done, len(typed))
    ends += range(done + 1, len(typed) + 1)
    return Normalised("".join(parts).translate(_PUNCTUATION), starts, ends)


def _replacement(match: re.Match[str]) -> str:
    found = match[0]
    if match["invisible"]:
        return ""
    if match["entity"]:
        if found[1] != "#" and found[1:] not in html5:
            return found
        found = _INVISIBLE.sub("", html.unescape(found))
    if found in _KEPT_SYMBOLS or (found in _LETTER_EMOJI and not _is_in_a_word(match)):
        return found
    folded = unicodedata.normalize("NFKC", found.translate(_PUNCTUATION).translate(_DECORATIVE))
    # A mark that composed with no letter is a strike-through, an underline or noise.
    folded = _STROKES.sub("", folded)
    return folded if len(folded) <= _LONGEST_FOLD else found


def _is_in_a_word(match: re.Match[str]) -> bool:
    around = match.string[max(0, match.start() - 2) : match.end() + 2]
    return any(letter not in _LETTER_EMOJI for letter in _BOXED_LETTER.findall(around))
