"""Telegram Desktop's `result.json`, of one chat or a whole account."""

from collections.abc import Iterator
from typing import Any

from emo_demo.files.exports.messages import Message, distinct_titles, field, has_records, utc_time
from emo_demo.files.rows import ONE_CHAT


def recognises(document: Any) -> bool:
    return any(
        has_records(field(chat, "messages"), "type", "text", key)
        for chat in _chats(document)
        for key in ("date_unixtime", "text_entities", "from_id", "actor_id")
    )


def read(document: Any) -> Iterator[Message]:
    chats = _chats(document)
    titles = distinct_titles(chat.get("name") or chat.get("type", ONE_CHAT) for chat in chats)
    place = 0
    for chat, title in zip(chats, titles, strict=True):
        for message in chat.get("messages", ()):
            place += 1
            text = _plain(message.get("text", "")) if message["type"] != "service" else ""
            speaker = message.get("from") or message.get("from_id", "")  # a deleted account
            time = message.get("date") or utc_time(float(message["date_unixtime"]))
            yield Message(place, time, speaker, text, title)


def _chats(document: Any) -> list[Any]:
    lists = (field(document, kind, "list") for kind in ("chats", "left_chats"))
    return [chat for chats in lists if isinstance(chats, list) for chat in chats] or [document]


def _plain(text: Any) -> str:
    """Formatted text is a list of strings and objects."""
    if isinstance(text, str):
        return text
    return "".join(part if isinstance(part, str) else part["text"] for part in text)
