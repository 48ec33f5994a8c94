"""What a tour is. It holds examples and captions, never results: those are computed live."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from emo_demo.heads.declared import HEADS
from emo_demo.tours.expectations import Expectation

MAX_SLIDES = 200
MAX_TOUR_BYTES = 1024 * 1024
MAX_TITLE_CHARACTERS = 200
MAX_CAPTION_CHARACTERS = 1000

# What a slide can put first when it is revealed.
FOCUSES = {
    "reading": "The reading",
    "tokens": "The tokens",
    "context": "What the context changed",
    "attention": "The attention, in numbers",
    "importance": "Word importance",
} | {head.name: head.title for head in HEADS[1:]}


@dataclass(frozen=True)
class Slide:
    turns: tuple[str, ...]
    title: str = ""
    question: str = ""  # put to the room before the reading is revealed
    caption: str = ""  # shown with the reading
    show: str = "reading"
    expectations: tuple[Expectation, ...] = ()


@dataclass(frozen=True)
class Tour:
    title: str
    slides: tuple[Slide, ...]


def chat_of(boxes: Sequence[str]) -> tuple[str, ...]:
    """The turns of a slide, without the empty boxes that stand before them."""
    *earlier, last = (text.strip() for text in boxes)
    return (*dropwhile(lambda text: not text, earlier), last)
