"""Where the rows are in parsed JSON that is no known export."""

from collections.abc import Iterator
from typing import Any

from emo_demo.errors import InputError
from emo_demo.files.headers import CONVERSATION_NAMES, TURN_NAMES, names_messages, plain_name
from emo_demo.limits import MAX_TURNS

Record = dict[str, Any]

_ENVELOPES = ("data", "results", "items", "rows", "records", "responses", "value")
_CHAT_KEYS = ("messages", "conversations", "conversation", "dialogue", "dialog", "turns")
_TEXT_KEYS = ("content", "text", "value", "message", "body")
_NOT_SPEAKERS = ("system", "developer", "tool", "function")
_MACHINES = {"system", "assistant", "model", "bot"}
_MOST_DEPTH = 3


def items_of(name: str, document: Any, may_be_a_row: bool) -> list[Any]:
    """The rows or chats in a file that is one piece of JSON."""
    if isinstance(document, list):
        roles = (str(item.get("role")).lower() for item in document if isinstance(item, dict))
        is_log = _is_list_of(document, dict) and not _MACHINES.isdisjoint(roles)
        has_ids = is_log and not CONVERSATION_NAMES.isdisjoint(map(plain_name, document[0]))
        return [document] if is_log and "content" in document[0] and not has_ids else document
    if not isinstance(document, dict):
        return [document]
    if key := _chat_key(document):
        # A lone list of `messages` may as well be an inbox.
        is_chat = key != "messages" or "role" in document[key][0] or "participants" in document
        return [document] if is_chat or may_be_a_row else list(document[key])
    if items := page_of(document) or _data_frame(document):
        return items
    if _has_message(document) or _is_list_of(document.get("turns"), str):
        return [document]
    found = dict(_lists(document))
    lists = {
        key: items for key, items in found.items() if _are_texts(key, items) or _are_rows(items)
    }
    lists = lists or {key: items for key, items in found.items() if _has_sentences(items)}
    if len(lists) == 1:
        return next(iter(lists.values()))
    if may_be_a_row and not lists:
        return [document]
    keys = ", ".join(f"“{key[:40]}”" for key in list(lists or document)[:8]) or "none"
    cause = (
        f"has several lists of rows ({keys})" if lists else f"has no messages (its keys: {keys})"
    )
    raise InputError(
        f"{name} is JSON of an unknown shape, and {cause}: "
        'give one list of rows such as [{"text": "..."}], or save it as CSV.'
    )


def page_of(value: Any) -> list[Any] | None:
    """The rows in an API's answer, whose own `message` only says that all went well."""
    if not isinstance(value, dict) or _chat_key(value):
        return None
    lists = (value[key] for key in _ENVELOPES if _is_list_of(value.get(key), dict))
    return next((rows for rows in lists if _are_rows(rows) or not _has_message(value)), None)


def records_of(name: str, line: int, number: int, item: Any) -> Iterator[Record | None]:
    """One for a row, and one for each entry of a chat; None if that entry is no turn."""
    if isinstance(item, str):
        yield {"text": item}
    elif _is_list_of(item, dict):
        yield from _turns(number, item, {})
    elif not isinstance(item, dict):
        raise InputError(
            f'Line {line} of {name} holds no JSON object: write each row as {{"text": "..."}}.'
        )
    elif key := _chat_key(item):
        yield from _turns(number, item[key], {k: v for k, v in item.items() if k != key})
    elif _is_list_of(item.get("turns"), str):
        last = ([""] * MAX_TURNS + item["turns"])[-MAX_TURNS:]
        yield dict(zip(TURN_NAMES, last, strict=True)) | item
    else:
        yield item


def _turns(number: int, messages: list[Record], about: Record) -> Iterator[Record | None]:
    for message in messages:
        key = next((key for key in _TEXT_KEYS if key in message), "content")
        content = message.get(key)
        if isinstance(content, list):
            parts = (part.get("text") if isinstance(part, dict) else part for part in content)
            content = "\n".join(part for part in parts if isinstance(part, str)) or None
        role = message.get("role", message.get("from"))
        is_call = content is None and message.get("role", "user") != "user"
        if is_call or str(role).strip(" .").lower() in _NOT_SPEAKERS:
            yield None
        else:
            turn = {"conversation": number} | message | ({key: content} if key in message else {})
            yield turn | {f"chat_{k}" if k in turn else k: value for k, value in about.items()}


def _chat_key(item: Record) -> str | None:
    """`conversations` lists turns in ShareGPT, and whole chats elsewhere."""
    for key in _CHAT_KEYS:
        if _is_list_of(item.get(key), dict) and (
            key == "messages" or not item[key][0].keys().isdisjoint(_TEXT_KEYS)
        ):
            return key
    return None


def _data_frame(document: Record) -> list[Record] | None:
    """As pandas writes a table: split, by column or by index. Or as one list for each column."""
    names, data, parts = document.get("columns"), document.get("data"), list(document.values())
    if isinstance(names, list) and isinstance(data, list) and _is_list_of(data, list):
        return [dict(zip(map(str, names), row, strict=False)) for row in data]
    if _is_list_of(parts, dict) and _has_message(parts[0]) and not names_messages(list(document)):
        return parts if all(map(_has_message, parts)) else None
    if _is_list_of(parts, dict) and all(part.keys() == parts[0].keys() for part in parts):
        if not (names_messages(list(document)) or all(map(str.isdecimal, parts[0]))):
            return parts if all(map(str.isdecimal, document)) else None
        parts = [[part[index] for index in parts[0]] for part in parts]
    is_table = _is_list_of(parts, list) and len(set(map(len, parts))) == 1
    if is_table and any(_is_list_of(part[:1], str) for part in parts):
        return [dict(zip(document, row, strict=True)) for row in zip(*parts, strict=True)]
    return None


def _lists(document: Record, path: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, value in document.items():
        if isinstance(value, list):
            yield path + key, value
        elif isinstance(value, dict) and path.count(".") < _MOST_DEPTH:
            yield from _lists(value, f"{path}{key}.")


def _are_texts(path: str, items: list[Any]) -> bool:
    key = path.rpartition(".")[2]
    return _is_list_of(items, str) and (key in _ENVELOPES or names_messages([key]))


def _are_rows(items: list[Any]) -> bool:
    return _is_list_of(items, dict) and any(_has_message(i) or _chat_key(i) for i in items[:50])


def _has_sentences(items: list[Any]) -> bool:
    values = (value for item in items[:50] for value in item.values() if isinstance(value, str))
    return _is_list_of(items, dict) and any(value.count(" ") > 2 for value in values)


def _has_message(item: Record) -> bool:
    return names_messages([key for key, value in item.items() if isinstance(value, str)])


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, kind) for v in value)
