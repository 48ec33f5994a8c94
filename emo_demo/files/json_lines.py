"""JSON and JSON Lines: another tool's export, rows, or chats."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from emo_demo.errors import InputError
from emo_demo.files import exports
from emo_demo.files.exports.messages import as_stream
from emo_demo.files.json_shapes import Record, items_of, page_of, records_of
from emo_demo.files.rows import (
    MAX_COLUMNS,
    Row,
    Stream,
    TypedCell,
    too_many_columns,
    too_many_rows,
    whole,
)
from emo_demo.limits import MAX_UPLOAD_BYTES

_MOST_VALUES = 3_000_000  # in one piece of JSON, which is parsed whole
_FENCE_OR_REMARK = re.compile(r"^[ \t]*(?:```|//).*", re.MULTILINE)
_GAP = TypedCell.of("", None)


def read_json(name: str, text: IO[str], most_rows: int | None, may_be_a_row: bool) -> Stream:
    """Goes through the rows twice, since the last may bring a new key."""
    items = None
    if _is_one_piece(text):
        document = read_document(name, text)
        if (messages := exports.messages_in_json(name, document)) is not None:
            return as_stream(messages)
        items = items_of(name, document, may_be_a_row)

    def records() -> Iterator[tuple[int, Record | None]]:
        # In one piece of JSON, the items' places stand in for lines.
        values = _line_values(name, text) if items is None else enumerate(items, start=1)
        for number, (line, value) in enumerate(values, start=1):
            yield from ((line, record) for record in records_of(name, line, number, value))

    keys: dict[str, None] = {}
    left_out = 0
    for count, (_, record) in enumerate(records(), start=1):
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
        for line, record in records()
        if record is not None
    )
    notes = [f"System prompts and tool calls are no turns: {left_out:,} left out."] * (left_out > 0)
    return Stream(tuple(map(whole, keys)), rows, notes)


def read_document(name: str, text: IO[str]) -> Any:
    text.seek(0)
    if len(source := text.read(MAX_UPLOAD_BYTES + 1)) > MAX_UPLOAD_BYTES:
        raise InputError(
            f"{name} is one piece of JSON of over {MAX_UPLOAD_BYTES // 2**20} MB: "
            "export less of it, or write one row a line."
        )
    return _parse(name, 1, _FENCE_OR_REMARK.sub("", source))


def _lines(text: IO[str]) -> Iterator[tuple[int, str]]:
    text.seek(0)
    numbered = enumerate(map(str.strip, text), start=1)
    return (entry for entry in numbered if entry[1] and not _FENCE_OR_REMARK.match(entry[1]))


def _is_one_piece(text: IO[str]) -> bool:
    """Either it has one line, or its first line leaves a bracket open."""
    first, second, *_ = [line for _, line in islice(_lines(text), 2)] + ["", ""]
    if not second or first.endswith(("{", "[", ",")):
        return bool(first)
    return first.startswith("[") and not (first.endswith("]") and second.startswith("["))


def _line_values(name: str, text: IO[str]) -> Iterator[tuple[int, Any]]:
    for number, line in _lines(text):
        value = _parse(name, number, line)
        yield from ((number, item) for item in page_of(value) or [value])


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


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return whole(value)
    if value is None or value != value:  # pandas writes a gap as NaN
        return _GAP
    return TypedCell.of(whole(json.dumps(value, ensure_ascii=False)), value)
