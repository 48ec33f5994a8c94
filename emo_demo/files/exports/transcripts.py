"""A chat typed as `Name: text`, with or without times."""

import re
from collections.abc import Iterable, Iterator, Sequence

from emo_demo.files.exports.messages import CLOCK, MOST_TITLE_LINES, Message, entries, filled
from emo_demo.files.rows import ONE_CHAT

_WORD = r"[^\s:,!?\"“*()\[\]]{1,30}"
_CAPITALISED = rf"(?![a-z]){_WORD}"
_NAME = "|".join(
    (
        r"\+?\(?\d[\d\s()./-]{5,20}\d",  # a phone number
        r"[^\s:@]{1,64}@[^\s:@]{1,64}",
        rf"(?=[@~]?\s?\w*[^\W\d]){_WORD}(?:\s{_WORD}){{0,2}}",
        # More words, or a comma, are a name only between capitals; otherwise they are a sentence.
        rf"(?=[^\W\d]){_CAPITALISED},?(?:\s(?:{_CAPITALISED}|[a-z]{{2,4}})){{0,4}}\s{_CAPITALISED}",
    )
)
_ROLE = r"\s?(?:\((?!\d+:)[^()]{1,60}\)|\[(?!\d+:)[^\[\]]{1,60}\]|<[^<>\s]{1,80}>)"
SAID = re.compile(
    rf"\s{{0,8}}(?:[\[(]?(?P<before>(?:\d[\d./-]{{5,9}},?[\sT])?{CLOCK})[\])]?\s(?:-\s)?)?"
    rf"\*{{0,2}}(?P<name>(?:{_NAME})(?:{_ROLE})?)\*{{0,2}}"
    rf"(?:\s[\[(](?P<after>{CLOCK})[\])])?:\*{{0,2}}(?:\s+|$)"
)


def recognises(sample: Sequence[str]) -> bool:
    """A list of messages has colons too, but only here and there, and after no word twice."""
    lines, names = filled(sample), _names(sample)
    if len(names) < max(2, len(lines) / 2) or not _names(lines[:MOST_TITLE_LINES]):
        return False
    return len(set(names)) < len(names) or len(names) == len(lines)


def read(sample: Sequence[str], lines: Iterable[str]) -> Iterator[Message]:
    names = _names(sample)
    are_strangers = len(set(names)) == len(names) > 4  # as in a list of signed reviews
    chat = "" if are_strangers else ONE_CHAT
    for line, said, text in entries(lines, SAID):
        if said:
            yield Message(line, said["before"] or said["after"] or "", said["name"], text, chat)
        else:  # probably a title, which is kept but is no context
            yield Message(line, "", "", text, "")


def _names(lines: Sequence[str]) -> list[str]:
    return [" ".join(said["name"].split()) for said in map(SAID.match, lines) if said]
