"""Google Chat's `messages.json`, from Google Takeout."""

from collections.abc import Iterator
from typing import Any

from emo_demo.files.exports.messages import Message, field, has_records


def recognises(document: Any) -> bool:
    return has_records(field(document, "messages"), "creator", "created_date")


def read(document: Any) -> Iterator[Message]:
    for place, message in enumerate(document["messages"], start=1):
        speaker = field(message, "creator", "name")
        yield Message(place, message.get("created_date", ""), speaker, message.get("text", ""))
