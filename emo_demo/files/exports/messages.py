"""What the readers of exports give, and the parts that they share."""

import datetime
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from emo_demo.files.rows import ONE_CHAT, OrderedTimes, Row, Stream, whole

CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
# Some languages put words around it, such as `klo`, `下午` or `in the morning`.
_SPOKEN_CLOCK = rf"(?:[^\W\d]{{1,6}}\.?\s?)?{CLOCK}(?:\s[^\W\d]{{1,10}}\.?){{0,3}}?"
_NUMERIC_DATE = r"\d{1,4}\u200f?[./-] ?\d{1,2}(?:\u200f?[./-] ?[A-Z]?\d{1,4})?\.?(?: BE)?"
_WORDED_DATE = r"(?:\d{1,2}[ -][^\W\d]{3,9}\.?|[^\W\d]{3,9}\.? \d{1,2})(?:,?[ -]\d{2,4})?"
_DATE = rf"(?:{_NUMERIC_DATE}|{_WORDED_DATE})"
DATE_AND_CLOCK = rf"(?:{_DATE}[,،]?\s{_SPOKEN_CLOCK}|{CLOCK},\s{_DATE})"
MOST_TITLE_LINES = 6


class Message(NamedTuple):
    line: int  # in JSON, its place among the messages
    time: str
    speaker: str
    text: str  # blank for a notice, or media with no caption
    conversation: str = ONE_CHAT


def as_stream(messages: Iterable[Message]) -> Stream:
    """The column of conversations is what makes the rows context for each other."""
    notes: list[str] = []

    def rows() -> Iterator[Row]:
        left_out = 0
        for line, *fields in messages:
            time, speaker, text, conversation = (whole(str(part or "")).strip() for part in fields)
            if text:
                yield Row(line, (time, " ".join(speaker.split()), text, conversation))
            else:
                left_out += 1
        notes.extend(notice_notes(left_out))

    return Stream((OrderedTimes("time"), "speaker", "text", "conversation"), rows(), notes)


def notice_notes(left_out: int) -> list[str]:
    return [f"Notices and media are no messages: {left_out:,} left out."] * (left_out > 0)


def entries(
    lines: Iterable[str], start: re.Pattern[str]
) -> Iterator[tuple[int, re.Match[str] | None, str]]:
    """Each entry's line, opening and text. A line with no opening continues the one before."""
    first, opening, parts = 1, None, list[str]()
    for number, typed in enumerate(lines, start=1):
        line = typed.rstrip("\r\n")
        if found := start.match(line):
            if opening or "".join(parts).strip():
                yield first, opening, "\n".join(parts).strip()
            first, opening, parts = number, found, [line[found.end() :].rstrip()]
        else:
            parts.append(line.rstrip())
    if opening or "".join(parts).strip():
        yield first, opening, "\n".join(parts).strip()


def filled(lines: Iterable[str]) -> list[str]:
    return [line.rstrip("\r\n") for line in lines if line.strip()]


def field(value: Any, *path: str) -> Any:
    """What lies at a path into parsed JSON, or None."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def has_records(value: Any, *keys: str) -> bool:
    """Whether this is a list in which some early object has all the keys."""
    early = value[:50] if isinstance(value, list) else []
    return any(isinstance(item, dict) and item.keys() >= set(keys) for item in early)


def utc_time(seconds: float) -> str:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).isoformat(timespec="seconds")


def distinct_titles(titles: Iterable[str]) -> Iterator[str]:
    """Two chats with one title are still two chats."""
    seen = set()
    for number, title in enumerate(titles, start=1):
        yield f"{title} ({number})" if title in seen else title
        seen.add(title)
