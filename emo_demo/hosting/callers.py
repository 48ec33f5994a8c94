"""Shares the API's threads among callers, so that none can keep the others waiting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import anyio
import anyio.to_thread
from starlette.exceptions import HTTPException

BUSY_FROM = 64  # open requests; from here on each caller may have only a few
FEW_REQUESTS = 4
MOST_OPEN_REQUESTS = 256

T = TypeVar("T")


@dataclass
class Lane:
    """One caller's way to one thread. Only one piece of their work queues for it at a time."""

    thread: anyio.CapacityLimiter
    turn: anyio.Lock = field(default_factory=anyio.Lock)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        async with self.turn:
            return await anyio.to_thread.run_sync(work, *arguments, limiter=self.thread)


@dataclass
class Caller:
    short: Lane
    long: Lane
    open_requests: int = 0


class Callers:
    """Those with a request open. Short work has a thread of its own, and never waits for long."""

    def __init__(self) -> None:
        self._short, self._long = anyio.CapacityLimiter(1), anyio.CapacityLimiter(1)
        self._by_address: dict[str, Caller] = {}

    @contextmanager
    def admit(self, address: str) -> Iterator[Caller]:
        caller = self._by_address.get(address) or Caller(Lane(self._short), Lane(self._long))
        total = sum(other.open_requests for other in self._by_address.values())
        if total >= (MOST_OPEN_REQUESTS if caller.open_requests < FEW_REQUESTS else BUSY_FROM):
            busy = f"{total} requests are waiting already: try again in a moment."
            raise HTTPException(429, busy, {"Retry-After": "1"})
        self._by_address[address] = caller
        caller.open_requests += 1
        try:
            yield caller
        finally:
            caller.open_requests -= 1
            if not caller.open_requests:
                del self._by_address[address]
