"""The tour file: lines of `key: value`, with no quoting, so that any editor can change it."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from emo_demo.errors import InputError
from emo_demo.files.decoding import decode
from emo_demo.limits import MAX_TURN_CHARACTERS, MAX_TURNS
from emo_demo.tours.expectations import Expectation
from emo_demo.tours.tour import (
    FOCUSES,
    MAX_CAPTION_CHARACTERS,
    MAX_SLIDES,
    MAX_TITLE_CHARACTERS,
    MAX_TOUR_BYTES,
    Slide,
    Tour,
)

FORMAT_VERSION = 1
MAX_EXPECTATIONS = 10

_FIRST_LINE = f"format: emo-demo tour {FORMAT_VERSION}"
_LINE_BREAK = re.compile(r"\r\n?|\n")
_LONGEST = {
    "title": MAX_TITLE_CHARACTERS,
    "slide": MAX_TITLE_CHARACTERS,
    "turn": MAX_TURN_CHARACTERS,
    "question": MAX_TITLE_CHARACTERS,
    "caption": MAX_CAPTION_CHARACTERS,
    "show": MAX_TITLE_CHARACTERS,
    "expect": MAX_TITLE_CHARACTERS,
}


@cache
def builtin_tour() -> Tour:
    return read_tour(Path(__file__).with_name("builtin.txt").read_bytes())


def read_tour(data: bytes) -> Tour:
    """Raises `InputError` with the number of the first line that is wrong."""
    _check_size(data)
    return parse_tour(decode("The tour file", data))


def parse_tour(text: str) -> Tour:
    numbered = enumerate(map(str.strip, _LINE_BREAK.split(text.removeprefix("\ufeff"))), 1)
    lines = [(number, line) for number, line in numbered if line and line[0] != "#"] or [(1, "")]
    title = ""
    slides: dict[int, Slide] = {}  # by the line that each starts on
    for number, line in lines:
        try:
            if number == lines[0][0]:
                _check_format(line)
                continue
            key, value = _key_and_value(line)
            if key == "slide":
                _check_count(len(slides) + 1)
                slides[number] = Slide((), title=value)
            elif slides:
                start = next(reversed(slides))
                slides[start] = _with_line(slides[start], key, value)
            elif key == "title":
                title = value
            else:
                raise InputError(f"This {key} belongs to no slide: put a “slide:” line above it.")
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from None
    for number, slide in slides.items():
        if not slide.turns or not slide.turns[-1]:
            raise InputError(f"Line {number}: This slide has no message: end it with a “turn:”.")
    return Tour(title, tuple(slides.values()))


def write_tour(tour: Tour) -> str:
    """Raises `InputError` rather than write a file that could not be opened again."""
    lines = [_FIRST_LINE, _line("title", tour.title)]
    for slide in tour.slides:
        lines += ["", _line("slide", slide.title), *(_line("turn", turn) for turn in slide.turns)]
        optional = [
            ("question", slide.question),
            ("caption", slide.caption),
            ("show", "" if slide.show == Slide.show else slide.show),
            *(("expect", str(expected)) for expected in slide.expectations),
        ]
        lines += [_line(key, value) for key, value in optional if value]
        _check_expectations(len(slide.expectations))
    text = "\n".join(lines) + "\n"
    _check_count(len(tour.slides))
    _check_size(text.encode())
    return text


def _line(key: str, value: str) -> str:
    _check_length(key, value)
    return f"{key}: {_LINE_BREAK.sub(' ', value).strip()}".rstrip()


def _key_and_value(line: str) -> tuple[str, str]:
    key, colon, value = (part.strip() for part in line.partition(":"))
    key = key.lower()
    if not colon or key not in _LONGEST:
        raise InputError(f"Start this line with one of {', '.join(_LONGEST)}, and then a colon.")
    _check_length(key, value)
    return key, value


def _with_line(slide: Slide, key: str, value: str) -> Slide:
    match key:
        case "turn":
            if len(slide.turns) == MAX_TURNS:
                raise InputError(f"A slide holds {MAX_TURNS} turns at most: start a new “slide:”.")
            return replace(slide, turns=(*slide.turns, value))
        case "question":
            question = f"{slide.question} {value}".strip()
            _check_length(key, question)
            return replace(slide, question=question)
        case "caption":
            caption = f"{slide.caption} {value}".strip()
            _check_length(key, caption)
            return replace(slide, caption=caption)
        case "show":
            if value.lower() not in FOCUSES:
                raise InputError(f"A slide cannot show that: write one of {', '.join(FOCUSES)}.")
            return replace(slide, show=value.lower())
        case "expect":
            _check_expectations(len(slide.expectations) + 1)
            return replace(slide, expectations=(*slide.expectations, Expectation.parse(value)))
        case _:
            raise InputError("“title:” names the whole tour: put a slide's title after “slide:”.")


def _check_format(line: str) -> None:
    found = re.fullmatch(r"format\s*:\s*emo-demo\s+tour\s+([1-9]\d{0,5})", line, re.IGNORECASE)
    if not found:
        raise InputError(f"This is not a tour file: a tour starts with “{_FIRST_LINE}”.")
    if int(found[1]) > FORMAT_VERSION:
        raise InputError(f"This tour is in the newer format {found[1]}: upgrade Emo Demo.")


def _check_length(key: str, value: str) -> None:
    if (excess := len(value) - _LONGEST[key]) > 0:
        name = "title" if key == "slide" else key
        raise InputError(f"This {name} is over {_LONGEST[key]:,} characters: cut {excess:,}.")


def _check_expectations(count: int) -> None:
    if count > MAX_EXPECTATIONS:
        raise InputError(f"A slide holds {MAX_EXPECTATIONS} expectations at most: remove some.")


def _check_count(slides: int) -> None:
    if slides > MAX_SLIDES:
        raise InputError(f"A tour holds {MAX_SLIDES} slides at most: split it in two.")


def _check_size(data: bytes) -> None:
    if len(data) > MAX_TOUR_BYTES:
        raise InputError(f"A tour holds {MAX_TOUR_BYTES // 2**20} MB at most: split it in two.")
