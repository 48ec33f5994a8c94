"""Visitors' work, held in memory under secret tokens so that it outlives a reload."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock

from emo_demo.errors import InputError
from emo_demo.files.corrections import Correction, is_corrections, read_corrections
from emo_demo.files.rows import Table
from emo_demo.files.turns import Turns
from emo_demo.formatting import counted
from emo_demo.review.document import Document

IDLE_HOURS = 12
MOST_CORRECTIONS = 50_000
_BYTES_A_CORRECTION = 400


@dataclass
class Workspace:
    document: Document | None = None
    corrections: dict[Turns, Correction] = field(default_factory=dict)
    settings: dict[str, object] = field(default_factory=dict)  # widgets to restore after a reload
    closed_file: str | None = None  # the name of one that had to make room

    @property
    def size(self) -> int:
        corrections = list(self.corrections.items())
        texts = sum(sum(map(len, turns)) + len(found.note) for turns, found in corrections)
        opened = self.document.size if self.document else 0
        return opened + texts + _BYTES_A_CORRECTION * len(corrections)

    def open(self, table: Table) -> str:
        """A file to review, or corrections to resume. Returns what the user should be told."""
        if not table.rows:
            raise InputError(f"{table.name} has no rows to score: check that the export finished.")
        if not is_corrections(table):
            if self.document:
                self.document.close()
            (self.document, doubt), self.closed_file = Document.of(table), None
            return doubt
        found = read_corrections(table)
        if len(self.corrections | found) > MOST_CORRECTIONS:
            raise InputError(
                f"The page holds {MOST_CORRECTIONS:,} corrections: split {table.name}."
            )
        self.corrections |= found
        resumed = f"Resumed {counted(len(found), 'correction')}"
        if self.document:
            return f"{resumed}, {len(found.keys() & self.document.keys):,} of them for this file."
        (self.document, _), self.closed_file = Document.of(table), None
        return f"{resumed}. Open the file that they came from to review its other rows."


class Store:
    """When it is full, files go before corrections do, since a file can be opened again."""

    def __init__(
        self,
        most_visitors: int = 200,
        most_bytes: int = 150 * 2**20,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._most_visitors, self._most_bytes, self._clock = most_visitors, most_bytes, clock
        self._kept: dict[str, tuple[Workspace, float]] = {}  # the longest idle first
        self._lock = Lock()

    def find(self, token: str | None) -> Workspace | None:
        with self._lock:
            oldest = self._clock() - IDLE_HOURS * 3600
            self._kept = {key: kept for key, kept in self._kept.items() if kept[1] > oldest}
            if token is None or token not in self._kept:
                return None
            workspace, _ = self._kept.pop(token)
            self._kept[token] = workspace, self._clock()
            return workspace

    def add(self, workspace: Workspace) -> str:
        """Tokens are only made here, so nobody can plant one that they know."""
        token = secrets.token_urlsafe(32)
        with self._lock:
            self._kept[token] = workspace, self._clock()
        return token

    def forget(self, token: str) -> None:
        with self._lock:
            self._kept.pop(token, None)

    def make_room(self, keep: Workspace) -> None:
        with self._lock:
            others = {key: found for key, (found, _) in self._kept.items() if found is not keep}
            # The allowance for the others leaves small files open beside one that fills the store.
            allowed = max(self._most_bytes - keep.size, self._most_bytes // 5)
            excess = sum(found.size for found in others.values()) - allowed
            opened = [(found, found.document) for found in others.values() if found.document]
            for found, document in sorted(opened, key=lambda pair: -pair[1].size):
                if excess > 0:
                    excess -= document.size
                    found.document, found.closed_file = None, document.table.name
            for key in sorted(others, key=lambda key: bool(others[key].corrections)):
                if excess > 0 or len(self._kept) > self._most_visitors:
                    excess -= others[key].size
                    del self._kept[key]
