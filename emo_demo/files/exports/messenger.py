"""Messenger and Instagram: “Download your information” as JSON, and encrypted chats' backups."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from emo_demo.files.exports.messages import Message, field, has_records, utc_time
from emo_demo.files.rows import ONE_CHAT

# Newer exports give a notice no type, so only its wording tells.
_NOTICE = re.compile(
    r"Liked a message|(?:.{1,60} )?[Rr]eacted \S{1,12} to your message"
    r"|This poll is no longer available\.|(?:The|A) (?:video|audio) (?:call|chat) ended\."
    r"|(?:Video|Audio) (?:call|chat) (?:started|ended)"
    r"|You (?:are now connected on Messenger|can now (?:message and call|call) each other).*"
)
_DEED = re.compile(
    r" (?:sent (?:an attachment|a (?:photo|video|link|sticker|GIF|voice message|live location))"
    r"|shared a (?:story|post|reel)|(?:un)?sent a message|liked a message|pinned a message"
    r"|(?:started|joined|missed) (?:an?|the|your) (?:video |audio )?(?:call|chat)(?: from .*)?"
    r"|(?:added|removed) .* (?:to|from) the group|left the group|named the group .*"
    r"|changed the (?:group photo|(?:chat )?theme.*)|set (?:the|your|his|her|their) .*nickname.*"
    r"|set the (?:nickname|emoji|quick reaction) .*|created (?:the group|a poll: .*)"
    r"|voted for .* in the poll.*)\.?"
)
_NOTICE_TYPES = ("Call", "Subscribe", "Unsubscribe", "placeholder")


def recognises(document: Any) -> bool:
    messages = field(document, "messages")
    return has_records(messages, "sender_name", "timestamp_ms") or (
        has_records(messages, "senderName", "timestamp") and "participants" in document
    )


def read(document: Any) -> Iterator[Message]:
    # Titles repeat, as in “Facebook user”, and the folder's name does not.
    folder = document.get("thread_path", "").rpartition("/")[2]
    chat = _mended(folder or document.get("threadName") or document.get("title") or ONE_CHAT)
    messages = document["messages"]
    if has_records(messages, "timestamp_ms"):  # newest first
        messages = messages[::-1]
    for place, message in enumerate(sorted(messages, key=_seconds), start=1):
        speaker = _mended(message.get("sender_name") or message.get("senderName") or "")
        text = _mended(message.get("content") or message.get("text") or "").strip()
        typed = "" if _is_notice(message, speaker, text) else text
        yield Message(place, utc_time(_seconds(message)), speaker, typed, chat)


def _seconds(message: Any) -> float:
    return float(message.get("timestamp_ms", message.get("timestamp"))) / 1000


def _mended(text: str) -> str:
    """Each UTF-8 byte is escaped as a character of its own, except in the encrypted backups."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


def _is_notice(message: Any, speaker: str, text: str) -> bool:
    if message.get("is_unsent") or message.get("isUnsent") or "call_duration" in message:
        return True
    if message.get("type") in _NOTICE_TYPES or _NOTICE.fullmatch(text):
        return True
    # People write “You sent a photo” too, but seldom with the full stop of a notice.
    names = [speaker, speaker.partition(" ")[0], *["You"] * text.endswith(".")]
    is_deed = any(
        text.startswith(name) and _DEED.fullmatch(text[:300], len(name)) for name in names
    )
    return is_deed or text.endswith(" sent an attachment.")
