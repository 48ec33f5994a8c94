"""The largest type in which text fits its place on a slide. An export has no script to measure."""

from collections.abc import Iterable
from math import ceil
from unicodedata import east_asian_width

_LINE = 1.4
_WRAPPING = 2.2  # what a line loses to a word that does not fit


def type_size(
    paragraphs: Iterable[str], width: float, height: float, largest: float, padding: float = 0
) -> float:
    """All sizes are in the slide's em, except `padding`, a paragraph's own, in that of its type."""
    lengths = [sum(map(_width, text)) for text in paragraphs if text]

    def fits(size: float) -> bool:
        room = width / size - padding
        lines = (1 if one <= room else ceil(one / (room - _WRAPPING)) for one in lengths)
        return size * sum(count * _LINE + padding for count in lines) <= height

    size = largest
    while not fits(size):
        size *= 0.96
    return round(size, 3)


def _width(character: str) -> float:
    """On the wide side, since fonts differ."""
    if east_asian_width(character) in "WF":
        return 1.25
    return 0.9 if character in "mwMW@" else 0.72 if character.isupper() else 0.49
