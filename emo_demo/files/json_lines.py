"""JSON Lines of rows, or of chats with `messages`; also one JSON array of either."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from emo_demo.errors import InputError
from emo_demo.files.headers import TURN_NAMES
from emo_demo.files.rows import (
    MAX_COLUMNS,
    Row,
    Stream,
    TypedCell,
    too_many_columns,
    too_many_rows,
)
from emo_demo.limits import MAX_TURNS, MAX_UPLOAD_BYTES

_NOT_SPEAKERS = ("system", "developer", "tool", "function")
_MOST_VALUES = 3_000_000  # in one piece of JSON, which is parsed whole
_GAP = TypedCell.of("", None)

Record = dict[str, Any]


def read_json_lines(name: str, text: IO[str], most_rows: int | None) -> Stream:
    """Reads the file twice, since the last row may bring a new key."""
    keys: dict[str, None] = {}
    left_out = 0
    for count, (_, record) in enumerate(_records(name, text), start=1):
        left_out += record is None
        keys.update(dict.fromkeys(record or ()))
        if len(keys) > MAX_COLUMNS:
            raise too_many_columns(name)
        if most_rows and count - left_out > most_rows:
            raise too_many_rows(name)
    if not keys:
        raise InputError(f"{name} has no rows with anything in them: check the export.")
    rows = (
        Row(line, tuple(_cell(record.get(key)) for key in keys))
        for line, record in _records(name, text)
        if record is not None
    )
    notes = [f"System prompts and tool calls are no turns: {left_out:,} left out."] * (left_out > 0)
    return Stream(tuple(map(_whole, keys)), rows, notes)


def _records(name: str, text: IO[str]) -> Iterator[tuple[int, Record | None]]:
    """None stands for an entry of a chat that is no turn."""
    for number, (line, value) in enumerate(_values(name, text), start=1):
        if isinstance(value, str):
            yield line, {"text": value}
        elif _is_list_of(value, dict):
            yield from ((line, turn) for turn in _turns(number, {"messages": value}))
        elif not isinstance(value, dict):
            raise InputError(
                f'Line {line} of {name} holds no JSON object: write each row as {{"text": "..."}}.'
            )
        elif _is_list_of(value.get("messages"), dict):
            yield from ((line, turn) for turn in _turns(number, value))
        elif _is_list_of(value.get("turns"), str):
            last = ([""] * MAX_TURNS + value["turns"])[-MAX_TURNS:]
            yield line, dict(zip(TURN_NAMES, last, strict=True)) | value
        else:
            yield line, value


def _values(name: str, text: IO[str]) -> Iterator[tuple[int, Any]]:
    text.seek(0)
    lines = (
        (number, line)
        for number, line in enumerate(map(str.strip, text), start=1)
        if line and not line.startswith(("```", "//"))
    )
    head = list(islice(lines, 2))
    first, second, *_ = [line for _, line in head] + ["", ""]
    if first == "{" or (first.startswith("[") and not second.startswith("[")):
        yield from enumerate(_document(name, text), start=1)
    else:
        yield from ((number, _parse(name, number, line)) for number, line in chain(head, lines))


def _document(name: str, text: IO[str]) -> list[Any]:
    """The items of a file that is one piece of JSON. Their places stand in for lines."""
    text.seek(0)
    if len(source := text.read(MAX_UPLOAD_BYTES + 1)) > MAX_UPLOAD_BYTES:
        raise InputError(
            f"{name} is one piece of JSON of over {MAX_UPLOAD_BYTES // 2**20} MB: "
            "write one row a line."
        )
    value = _parse(name, 1, source)
    is_chat = _is_list_of(value, dict) and all({"role", "content"} <= set(v) for v in value)
    return value if isinstance(value, list) and not is_chat else [value]


def _parse(name: str, line: int, source: str) -> Any:
    if len(source) > _MOST_VALUES and sum(map(source.count, ",[{")) > _MOST_VALUES:
        raise InputError(
            f"Line {line} of {name} starts JSON of over {_MOST_VALUES:,} values: "
            "write one row a line."
        )
    try:
        return json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"Line {line + error.lineno - 1} of {name} is not valid JSON "
            f"({error.msg.removesuffix(' at').lower()} at character {error.colno}): "
            "mend or remove it."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            f"Line {line} of {name} is nested too deeply or holds an endless number: remove it."
        ) from error


def _turns(number: int, chat: Record) -> Iterator[Record | None]:
    about = {key: value for key, value in chat.items() if key != "messages"}
    for message in chat["messages"]:
        key = "content" if "content" in message else "text"
        content = message.get(key)
        if isinstance(content, list):
            parts = (part.get("text") if isinstance(part, dict) else part for part in content)
            content = "\n".join(part for part in parts if isinstance(part, str)) or None
        role = message.get("role")
        is_call = content is None and role != "user"
        if is_call or str(role).strip(" .").lower() in _NOT_SPEAKERS:
            yield None
        else:
            turn = {"conversation": number, "role": role} | message | {key: content}
            yield turn | {f"chat_{k}" if k in turn else k: value for k, value in about.items()}


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, kind) for v in value)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return _whole(value)
    if value is None or value != value:  # pandas writes a gap as NaN
        return _GAP
    return TypedCell.of(_whole(json.dumps(value, ensure_ascii=False)), value)


def _whole(text: str) -> str:
    """Half an emoji, left by cutting a text short, can be neither shown nor saved."""
    return text if text.isascii() else text.encode(errors="replace").decode()
