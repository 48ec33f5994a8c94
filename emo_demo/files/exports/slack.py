"""Slack: one day's file, or a workspace's ZIP with a folder for each channel."""

import html
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

import emoji

from emo_demo.files.exports.messages import Message, field, has_records, utc_time
from emo_demo.files.rows import ONE_CHAT

_SAID = ("", "thread_broadcast", "reply_broadcast", "me_message", "file_share", "bot_message")
_REFERENCE = re.compile(r"<([@#!]|(?=\w+:))([^<>|]+)(?:\|([^<>]*))?>")
_SKIN_TONE = re.compile(r":skin-tone-([2-6]):")


def recognises(document: Any) -> bool:
    return has_records(_messages(document), "type", "ts", "text")


def joined(files: Mapping[PurePosixPath, Any]) -> dict[str, Any]:
    """A ZIP's days and `users.json` as one document for `read`."""
    users: Any = next((found for path, found in files.items() if path.name == "users.json"), [])
    messages = [
        message | {"channel": path.parent.name}
        for path, day in files.items()
        if recognises(day)
        for message in _messages(day)
        if isinstance(message, dict)
    ]
    return {"users": users, "messages": messages}


def read(document: Any) -> Iterator[Message]:
    messages = sorted(_messages(document), key=lambda m: (m.get("channel", ""), float(m["ts"])))
    names = {m.get("user"): _name(m["user_profile"]) for m in messages if m.get("user_profile")}
    for user in field(document, "users") or ():
        names[user["id"]] = _name(user | user.get("profile", {})) or user.get("name", "")
    for place, message in enumerate(messages, start=1):
        user = message.get("user", "")
        speaker = names.get(user) or message.get("username") or user
        is_said = (message.get("subtype") or "") in _SAID
        text = _plain(message.get("text") or "", names) if is_said else ""
        chat = message.get("channel") or ONE_CHAT
        if thread := message.get("thread_ts"):  # a reply answers its thread, not the channel
            chat += f", thread {thread}"
        yield Message(place, utc_time(float(message["ts"])), speaker, text, chat)


def _messages(document: Any) -> Any:
    return field(document, "messages") or document


def _name(profile: Any) -> str:
    return str(profile.get("real_name") or profile.get("display_name") or profile.get("name", ""))


def _plain(text: str, names: Mapping[str, str]) -> str:
    def shown(reference: re.Match[str]) -> str:
        kind, target, label = reference.groups()
        return kind.replace("!", "@") + (label or names.get(target) or target).removeprefix("@")

    text = _SKIN_TONE.sub(lambda tone: chr(ord("🏻") + int(tone[1]) - 2), text)
    text = _REFERENCE.sub(shown, text).replace(":simple_smile:", "🙂")
    return html.unescape(emoji.emojize(text, language="alias"))
