"""Divide chats into parts that each take about the same time and memory to read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Chat = TypeVar("Chat", bound=Sequence[str])


def chunks(
    items: Iterable[tuple[Item, Chat]], rows: int, characters: int
) -> Iterator[list[tuple[Item, Chat]]]:
    """Long texts make short chunks."""
    chunk: list[tuple[Item, Chat]] = []
    size = 0
    for item, turns in items:
        chunk.append((item, turns))
        size += sum(map(len, turns))
        if len(chunk) >= rows or size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
