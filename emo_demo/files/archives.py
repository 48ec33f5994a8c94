"""ZIP files: a chat's export, a Word transcript or one table. Nothing is unpacked to disk."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import BinaryIO

from emo_demo.errors import InputError
from emo_demo.files import exports
from emo_demo.files.decoding import decode
from emo_demo.files.exports import slack
from emo_demo.files.exports.messages import Message
from emo_demo.files.json_lines import read_document
from emo_demo.files.rows import ONE_CHAT, check_lines
from emo_demo.files.workbook_size import measure
from emo_demo.limits import MAX_UPLOAD_BYTES

Members = Mapping[PurePosixPath, bytes]

_TEXT_SUFFIXES = (".txt", ".vtt", ".srt", ".sbv")
_SUFFIXES = (*_TEXT_SUFFIXES, ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx", ".docx")
# Beside WhatsApp's and Google's chats lie the documents that were sent in them.
_CHATS = ("_chat.txt", "*WhatsApp*.txt", "Groups/*/messages.json")
_PART = re.compile(r"message_(\d{1,6})\.json")
_MOST_MEMBERS = 50_000


def names_in(name: str, file: BinaryIO) -> list[str]:
    with _unpacking(name), zipfile.ZipFile(file) as archive:
        return archive.namelist()


def unpack(name: str, file: BinaryIO) -> Members:
    """The files that may hold messages, oldest first. Media stay packed, and count for nothing."""
    with _unpacking(name), zipfile.ZipFile(file) as archive:
        entries = {
            PurePosixPath(e.filename.replace("\\", "/").lstrip("/")): e for e in archive.infolist()
        }
        paths = sorted(filter(_may_hold_messages, entries), key=_oldest_first)
        paths = [path for path in paths if any(map(path.match, _CHATS))] or paths
        # `zipfile` never unpacks more than an entry declares.
        size = sum(entries[path].file_size for path in paths)
        if size > MAX_UPLOAD_BYTES or len(paths) > _MOST_MEMBERS:
            raise InputError(
                f"{name} unpacks to {size / 2**20:,.0f} MB in {len(paths):,} files, over the limit "
                f"of {MAX_UPLOAD_BYTES // 2**20} MB and {_MOST_MEMBERS:,} files: "
                "unpack it and give one file."
            )
        members = {}
        for path in paths:
            with archive.open(entries[path]) as member:
                members[path] = member.read(entries[path].file_size + 1)
        check_lines(name, b"".join(members.values()))
        return members


def chats_in(name: str, members: Members) -> Iterable[Message] | None:
    """The messages of every export among the members, or None if there is none."""
    documents, chats = {}, {}
    for path, content in members.items():
        inner = f"{path} in {name}"
        if path.suffix.lower() == ".json":
            documents[path] = read_document(inner, io.StringIO(decode(inner, content)))
        elif path.suffix.lower() in _TEXT_SUFFIXES:
            lines = io.StringIO(decode(inner, content), newline="")
            sample = list(islice(lines, exports.SAMPLE_LINES))
            if found := exports.messages_in_text(sample, chain(sample, lines)):
                chats[path] = found
    if any(map(slack.recognises, documents.values())):
        return exports.messages_in_json(name, slack.joined(documents))
    for path, document in documents.items():
        if (listed := exports.messages_in_json(f"{path} in {name}", document)) is not None:
            chats[path] = iter(listed)
    if not chats:
        return None
    shared = posixpath.commonpath(list(chats))
    messages = (
        message._replace(conversation=str(path.relative_to(shared)))
        if len(chats) > 1 and message.conversation == ONE_CHAT
        else message
        for path, chat in chats.items()
        for message in chat
    )
    return (message._replace(line=place) for place, message in enumerate(messages, start=1))


def only_file(name: str, members: Members) -> tuple[str, bytes]:
    """A table may come with a note, as in a survey's download."""
    tables = [path for path in members if path.suffix.lower() != ".txt"] or list(members)
    if len(tables) == 1:
        return tables[0].name, members[tables[0]]
    listed = ", ".join(f"“{path.name[:60]}”" for path in tables[:5]) + ", …" * (len(tables) > 5)
    if tables:
        raise InputError(f"{name} holds several files ({listed}): unpack it and give one of them.")
    raise InputError(f"{name} holds no table or chat: export it again as JSON, CSV or plain text.")


def word_text(name: str, file: BinaryIO) -> str:
    import docx  # slow to import

    with _unpacking(name):
        measure(name, file)
        document = docx.Document(file)
        if document.tables:
            raise InputError(f"{name} is a Word file with a table: copy that to a spreadsheet.")
        return "\n".join(paragraph.text for paragraph in document.paragraphs)


def _may_hold_messages(path: PurePosixPath) -> bool:
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in path.parts)
    return path.suffix.lower() in _SUFFIXES and not is_hidden


def _oldest_first(path: PurePosixPath) -> tuple[PurePosixPath, int, str]:
    """Messenger splits a long chat, and its `message_1.json` is the newest part."""
    part = _PART.fullmatch(path.name)
    return path.parent, -int(part[1]) if part else 0, path.name


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and XML each fail in their own way
        raise InputError(
            f"{name} is damaged or has a password: save or download it again, with none."
        ) from error
