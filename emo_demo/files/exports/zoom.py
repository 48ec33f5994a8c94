"""A Zoom meeting's chat, saved on the computer or with a cloud recording."""

import re
from collections.abc import Iterable, Iterator, Sequence

from emo_demo.files.exports.messages import Message, entries, filled

_OPENING = re.compile(
    r"(?P<time>(?:\d{4}-\d\d-\d\d )?\d\d:\d\d:\d\d)(?:"
    r"\s{1,4}(?:(?:From|Von|De|Da|Van|開始) {1,2}|(?=[^:]{1,100} [對对] ))(?P<sender>[^\t]{1,100}?)"
    r"(?: {1,3}(?:[Tt]o|an|para|[aà]|aan|終了|[對对]) {1,3}[^:]{1,100}?)? ?:(?:\s|$)"
    r"|(?:\t| (?=[^\t]*:\t))(?P<name>[^\t]{1,100}):(?:\t|$))"
)
_REACTION = re.compile(r'Reacted to ["“].*["”] with \S+|Removed an? \S+ reaction from .*', re.S)
_QUOTED = re.compile(r'\AReplying to ["“].{0,200}?["”]:?\s*\n', re.S)


def recognises(sample: Sequence[str]) -> bool:
    return any(map(_OPENING.match, filled(sample)[:3]))


def read(_sample: Sequence[str], lines: Iterable[str]) -> Iterator[Message]:
    for line, opening, entry in entries(lines, _OPENING):
        if opening is None or _REACTION.fullmatch(entry):
            yield Message(line, "", "", "")
        else:
            text = _QUOTED.sub("", entry).replace("\n\t", "\n")
            yield Message(line, opening["time"], opening["sender"] or opening["name"], text)
