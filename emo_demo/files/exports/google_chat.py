"""Google Chat's `messages.json`, from Google Takeout."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from emo_demo.files.exports.messages import Message, field, has_records
from emo_demo.files.rows import ONE_CHAT

_NOTICE = "Updated room membership."


def recognises(document: Any) -> bool:
    return has_records(field(document, "messages"), "creator", "created_date")


def read(document: Any) -> Iterator[Message]:
    messages = document["messages"]
    topics = Counter(message.get("topic_id") for message in messages)
    for place, message in enumerate(messages, start=1):
        # An edited message leaves its date with its first version.
        versions = (message, *message.get("previous_message_versions", ()))
        time = next(filter(None, (version.get("created_date") for version in versions)), "")
        time = time or message.get("updated_date", "")
        topic = message.get("topic_id")
        chat = f"thread {topic}" if topic and topics[topic] > 1 else ONE_CHAT
        speaker, text = field(message, "creator", "name"), message.get("text", "")
        yield Message(place, time, speaker, "" if text == _NOTICE else text, chat)
