"""Visitors' open files, held in memory under secret tokens so that they outlive a reload."""

import secrets
import time
from collections.abc import Callable
from threading import Lock

from emo_demo.review.document import Document

IDLE_HOURS = 12


class OpenFiles:
    """It holds nothing that cannot be had again by opening the file."""

    def __init__(
        self, most_bytes: int = 150 * 2**20, clock: Callable[[], float] = time.time
    ) -> None:
        self._most_bytes, self._clock = most_bytes, clock
        self._open: dict[str, tuple[Document, float]] = {}
        self._lock = Lock()

    def find(self, token: str) -> Document | None:
        with self._lock:
            for key, (_, used) in list(self._open.items()):
                if used < self._clock() - IDLE_HOURS * 3600:
                    self._open.pop(key)[0].close()
            if token not in self._open:
                return None
            self._open[token] = self._open[token][0], self._clock()
            return self._open[token][0]

    def add(self, document: Document) -> str:
        """Makes room, the largest first. Tokens are only made here, so none can be planted."""
        with self._lock:
            # The allowance for the others leaves small files open beside one that fills the store.
            room = max(self._most_bytes - document.size, self._most_bytes // 5)
            by_size = sorted(self._open.items(), key=lambda item: (item[1][0].size, -item[1][1]))
            for key, (other, _) in by_size:
                if (room := room - other.size) < 0:
                    self._open.pop(key)[0].close()
            token = secrets.token_urlsafe(32)
            self._open[token] = document, self._clock()
            return token

    def close(self, token: str) -> None:
        with self._lock:
            if token in self._open:
                self._open.pop(token)[0].close()
