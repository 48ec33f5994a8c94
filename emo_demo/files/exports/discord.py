"""Discord, as DiscordChatExporter saves a channel: JSON, CSV or plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from emo_demo.files.exports.messages import (
    DATE_AND_CLOCK,
    Message,
    entries,
    field,
    filled,
    has_records,
    notice_notes,
)
from emo_demo.files.rows import ONE_CHAT, Row, Stream

_SAID = ("Default", "Reply", 0, 19)  # by name, or by number as Discord's API gives them
_COLUMNS = ("AuthorID", "Author", "Date", "Content", "Attachments", "Reactions")
_RULE = "=" * 62
_HEADING = re.compile(rf"\[({DATE_AND_CLOCK})\] (.{{1,80}}?)(?: \(pinned\))?\s*$")
_EXTRAS = re.compile(
    rf"^(?:\{{(?:Attachments|Embed|Stickers|Reactions|Components|Forwarded Message)\}}|{_RULE})$",
    re.MULTILINE,
)
# CSV and plain text give a notice no type.
_NOTICE = re.compile(
    r"Joined the server\.|Pinned a message\.|Started a (?:thread|call that lasted .*)\."
    r"|(?:Added|Removed) .* (?:to|from) the group\.|(?:Added|Removed) a recipient\."
    r"|Left the group\.|Changed the channel (?:name|icon)[.:].*"
)


def recognises_json(document: Any) -> bool:
    messages = field(document, "messages") or document
    return has_records(messages, "id", "type", "timestamp", "content", "author") and isinstance(
        field(messages[0], "author"), dict
    )


def read_json(document: Any) -> Iterator[Message]:
    messages = field(document, "messages") or document
    if messages is document:  # the API lists the newest first
        messages = sorted(messages, key=lambda message: message["timestamp"])
    channel = field(document, "channel", "name") or ONE_CHAT
    for place, message in enumerate(messages, start=1):
        names = (message["author"].get(key) for key in ("nickname", "global_name", "name"))
        speaker = next(filter(None, names), message["author"].get("username", ""))
        text = message["content"] if message["type"] in _SAID else ""
        yield Message(place, message["timestamp"], speaker, text, channel)


def recognises_text(sample: Sequence[str]) -> bool:
    first, second, *_ = [*filled(sample), "", ""]
    return first.strip() == _RULE and second.startswith("Guild: ")


def read_text(_sample: Sequence[str], lines: Iterable[str]) -> Iterator[Message]:
    for line, heading, entry in entries(lines, _HEADING):
        if heading:
            text = _EXTRAS.split(entry)[0].strip()
            yield Message(line, heading[1], heading[2], "" if _NOTICE.fullmatch(text) else text)


def read_table(table: Stream) -> Stream:
    if table.header[-len(_COLUMNS) :] != _COLUMNS:
        return table
    content = table.header.index("Content")

    def rows() -> Iterator[Row]:
        left_out = 0
        for line, cells in table.rows:
            if cells[content].strip() and not _NOTICE.fullmatch(cells[content]):
                yield Row(line, (*cells, ONE_CHAT))
            else:
                left_out += 1
        table.notes.extend(notice_notes(left_out))

    return replace(table, header=(*table.header, "conversation"), rows=rows())
