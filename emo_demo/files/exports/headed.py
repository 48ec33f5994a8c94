"""Chats in which a line with a name and a time heads each message."""

import re
from collections.abc import Iterable, Iterator, Sequence

from emo_demo.files.exports.messages import (
    CLOCK,
    DATE_AND_CLOCK,
    MOST_TITLE_LINES,
    Message,
    entries,
    filled,
)

_TIME = rf"(?P<time>{DATE_AND_CLOCK}|(?:(?:Today|Yesterday)(?: at)? )?{CLOCK})"
_NAME = r"(?![a-z]\w* [a-z])(?P<name>[^\s:\[][^:\t]{0,59}?)"
_HEADINGS = [
    re.compile(rf"{heading}\s*$")
    for heading in (
        rf"\[{_TIME}\] {_NAME}",  # copied from Teams
        rf"\[{_NAME}\] {_TIME}",  # Zoom's saved captions
        rf"{_NAME},? {{1,2}}\[{_TIME}\]",  # copied from Telegram or Slack
        rf"{_NAME} — {_TIME}",  # copied from Discord
        rf"{_NAME}(?: {{2,4}}|\t)(?=\d+:){_TIME}",  # a Teams transcript, or copied from Slack
    )
]
_NOTICE = re.compile(r"^.{1,80} (?:started|stopped) transcription$", re.MULTILINE)


def recognises(sample: Sequence[str]) -> bool:
    return _heading(sample) is not None


def read(sample: Sequence[str], lines: Iterable[str]) -> Iterator[Message]:
    for line, heading, entry in entries(lines, _heading(sample) or _HEADINGS[0]):
        if heading:
            yield Message(line, heading["time"], heading["name"], _NOTICE.sub("", entry))
        else:
            yield Message(line, "", "", "")


def _heading(sample: Sequence[str]) -> re.Pattern[str] | None:
    """In a list of dated messages every line matches, and no text stands between them."""
    for heading in _HEADINGS:
        places = [place for place, line in enumerate(filled(sample)) if heading.match(line)]
        with_text = [place for place in places if place + 1 not in places]
        if len(with_text) >= max(2, 0.7 * len(places)) and places[0] <= MOST_TITLE_LINES:
            return heading
    return None
