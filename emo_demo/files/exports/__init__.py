"""Other tools' exports: one small reader for each, and the tables that list them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from emo_demo.errors import InputError
from emo_demo.files.exports import (
    discord,
    google_chat,
    headed,
    messenger,
    slack,
    subtitles,
    surveys,
    teams,
    telegram,
    whatsapp,
    zoom,
)
from emo_demo.files.exports.messages import Message
from emo_demo.files.rows import Stream

SAMPLE_LINES = 200


class TextExport(NamedTuple):
    """Both take the file's first lines; `read` then takes all of them."""

    recognises: Callable[[Sequence[str]], bool]
    read: Callable[[Sequence[str], Iterable[str]], Iterator[Message]]


class JsonExport(NamedTuple):
    """Both take the parsed file."""

    recognises: Callable[[Any], bool]
    read: Callable[[Any], Iterator[Message]]


# In each table, the first that recognises a file reads it.
TEXT_EXPORTS = {
    "SRT, VTT": TextExport(subtitles.recognises, subtitles.read),
    "Zoom": TextExport(zoom.recognises, zoom.read),
    "Discord": TextExport(discord.recognises_text, discord.read_text),
    "WhatsApp": TextExport(whatsapp.recognises, whatsapp.read),
    "Teams, and copied chats": TextExport(headed.recognises, headed.read),
}
JSON_EXPORTS = {
    "Messenger or Instagram": JsonExport(messenger.recognises, messenger.read),
    "Telegram": JsonExport(telegram.recognises, telegram.read),
    "Slack": JsonExport(slack.recognises, slack.read),
    "Discord": JsonExport(discord.recognises_json, discord.read_json),
    "Teams": JsonExport(teams.recognises_graph, teams.read_graph),
    "Teams or Skype": JsonExport(teams.recognises_personal, teams.read_personal),
    "Google Chat": JsonExport(google_chat.recognises, google_chat.read),
}
# Each gives back any other table as it is.
TABLE_EXPORTS: dict[str, Callable[[Stream], Stream]] = {
    "Qualtrics": surveys.read_qualtrics,
    "SurveyMonkey": surveys.read_surveymonkey,
    "Discord": discord.read_table,
}


def messages_in_text(sample: Sequence[str], lines: Iterable[str]) -> Iterator[Message] | None:
    """None, with no line used up, if this is no known export."""
    found = (export for export in TEXT_EXPORTS.values() if export.recognises(sample))
    return next((export.read(sample, lines) for export in found), None)


def messages_in_json(name: str, document: Any) -> list[Message] | None:
    """None if this is no known export."""
    for tool, export in JSON_EXPORTS.items():
        if export.recognises(document):
            try:
                return list(export.read(document))
            except (
                ArithmeticError,
                AttributeError,
                LookupError,
                OSError,
                TypeError,
                ValueError,
            ) as error:  # a value of the wrong kind, wherever the reader met it
                raise InputError(
                    f"{name} looks like an export from {tool}, but some of it is in another "
                    "shape: export it again."
                ) from error
    return None


def tidy_table(stream: Stream) -> Stream:
    for read in TABLE_EXPORTS.values():
        stream = read(stream)
    return stream
