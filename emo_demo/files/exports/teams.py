"""Teams chats as JSON: from Microsoft Graph, or a personal account's export, as Skype's was."""

from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from emo_demo.files.exports.messages import Message, distinct_titles, field, has_records
from emo_demo.files.rows import ONE_CHAT

_SAID = ("Text", "RichText", "RichText/Html")


def recognises_graph(document: Any) -> bool:
    return has_records(_listed(document), "createdDateTime", "messageType", "body")


def read_graph(document: Any) -> Iterator[Message]:
    posts = _listed(document)
    messages = [message for post in posts for message in (post, *post.get("replies", ()))]
    messages.sort(key=lambda message: message["createdDateTime"])
    for place, message in enumerate(messages, start=1):
        text = (message["messageType"] == "message" and message["body"].get("content")) or ""
        if message["body"].get("contentType") == "html":
            text = _plain(text)
        senders = (field(message, "from", kind, "displayName") for kind in ("user", "application"))
        thread = message.get("channelIdentity") and (message.get("replyToId") or message["id"])
        chat = message.get("chatId") or thread or ONE_CHAT
        yield Message(
            place, message["createdDateTime"], next(filter(None, senders), ""), text, chat
        )


def recognises_personal(document: Any) -> bool:
    return has_records(field(document, "conversations"), "MessageList")


def read_personal(document: Any) -> Iterator[Message]:
    chats = document["conversations"]
    titles = distinct_titles(chat.get("displayName") or chat["id"] for chat in chats)
    place = 0
    for chat, title in zip(chats, titles, strict=True):
        for message in sorted(chat["MessageList"], key=lambda m: m["originalarrivaltime"]):
            place += 1
            text = _plain(message["content"] or "") if message["messagetype"] in _SAID else ""
            speaker = message.get("displayName") or message["from"]
            yield Message(place, message["originalarrivaltime"], speaker, text, title)


def _listed(document: Any) -> Any:
    return field(document, "value") or field(document, "messages") or document


def _plain(markup: str) -> str:
    parser = _OwnWords()
    parser.feed(markup)
    parser.close()
    return "".join(parser.parts).replace("\xa0", " ")


class _OwnWords(HTMLParser):
    """The text of a message, with its emoji and without what it quotes."""

    _QUOTES = ("blockquote", "quote")

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.open_quotes = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open_quotes += tag in self._QUOTES
        if tag in ("br", "p", "div", "li"):
            self.handle_data("\n")
        elif tag in ("emoji", "img") and not (shown := dict(attrs).get("alt") or "").isascii():
            self.handle_data(shown)

    def handle_endtag(self, tag: str) -> None:
        self.open_quotes -= tag in self._QUOTES

    def handle_data(self, data: str) -> None:
        if self.open_quotes <= 0:
            self.parts.append(data)
