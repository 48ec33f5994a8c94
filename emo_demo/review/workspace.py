"""One visitor's work: the open file, and the corrections and skips that their browser keeps."""

import json
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from emo_demo.errors import InputError
from emo_demo.files.columns import Columns
from emo_demo.files.corrections import Correction, is_corrections, read_corrections
from emo_demo.files.rows import Table, no_rows, whole
from emo_demo.files.turns import Turns
from emo_demo.formatting import counted
from emo_demo.limits import MAX_TURNS
from emo_demo.review.document import Document

MOST_CORRECTIONS = 50_000
_CORRECTION, _SKIP = "c", "s"  # how an entry's key starts
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass
class Workspace:
    document: Document | None = None
    corrections: dict[Turns, Correction] = field(default_factory=dict)
    skipped: set[Turns] = field(default_factory=set)
    overruled: dict[Turns, Correction] = field(default_factory=dict)  # of a file, by those here
    dropped: dict[Turns, Correction] = field(default_factory=dict)  # to undo that

    def open(self, table: Table) -> str:
        """A file to review, or corrections to resume. Returns what the user should be told."""
        if not table.rows:
            raise no_rows(table.name)
        if not is_corrections(table):
            (self.document, doubt), self.overruled = Document.of(table), {}
            return doubt
        found = read_corrections(table)
        if len(self.corrections | found) > MOST_CORRECTIONS:
            raise InputError(
                f"The page holds {MOST_CORRECTIONS:,} corrections: split {table.name}."
            )
        self._resume(found)
        resumed = f"Resumed {counted(len(found) - len(self.overruled), 'correction')}"
        if self.document:
            own = (found.keys() - self.overruled.keys()).intersection(self.document.keys)
            return f"{resumed}, {len(own):,} of them for this file."
        self.document, _ = Document.of(table)
        return f"{resumed}. Open the file that they came from to review its other rows."

    def _resume(self, found: Mapping[Turns, Correction]) -> None:
        """The file is a copy from some time ago, so it only fills gaps."""
        self.overruled = {}
        for key, theirs in found.items():
            ours = self.corrections.get(key, theirs)
            label, note = ours.label or theirs.label, ours.note or theirs.note
            self.corrections[key] = replace(ours if ours.label else theirs, label=label, note=note)
            if theirs.label not in ("", label) or theirs.note not in ("", note):
                self.overruled[key] = replace(
                    theirs, label=theirs.label or label, note=theirs.note or note
                )

    def take_overruled(self) -> None:
        self.corrections |= self.overruled
        self.overruled = {}

    def use(self, document: Document, columns: Columns) -> None:
        """A row keeps its correction in its new context, unless another row would gain it too."""
        before = document.keys
        document.use(columns)
        if document.keys is before or not (self.corrections or self.skipped):
            return
        pairs = dict.fromkeys(zip(before, document.keys, strict=True))
        olds, news = Counter(old for old, _ in pairs), Counter(new for _, new in pairs)
        for old, new in pairs:
            if old[-1] == new[-1] and olds[old] == news[new] == 1 and old not in news:
                if old in self.corrections and new not in self.corrections:
                    self.corrections[new] = self.corrections.pop(old)
                if old in self.skipped:
                    self.skipped.remove(old)
                    self.skipped.add(new)

    def from_other_files(self, document: Document) -> list[Turns]:
        return [key for key in self.corrections if key[-1] not in document.messages]

    def in_other_contexts(self, document: Document) -> int:
        unused = self.corrections.keys() - document.keys
        return sum(key[-1] in document.messages for key in unused)

    def drop_others(self, document: Document) -> None:
        self.dropped = {key: self.corrections.pop(key) for key in self.from_other_files(document)}

    def undo_drop(self) -> None:
        self.corrections, self.dropped = self.dropped | self.corrections, {}

    def entries(self) -> dict[str, object]:
        """As JSON, with one entry for each thing that a tab may change."""
        return {_SKIP + _to_json(key): 1 for key in list(self.skipped)} | {
            _CORRECTION + _to_json(key): [found.label, found.note, found.predicted, found.model]
            for key, found in list(self.corrections.items())
        }

    def change_entries(self, changes: Mapping[str, object]) -> None:
        """None removes an entry. They come from a browser, so a damaged one is passed over."""
        for name, value in changes.items():
            with suppress(ValueError, RecursionError):
                key = _texts(json.loads(name[1:]), MAX_TURNS)
                if name[0] == _SKIP:
                    (self.skipped.add if value else self.skipped.discard)(key)
                elif value is None:
                    self.corrections.pop(key, None)
                elif key in self.corrections or len(self.corrections) < MOST_CORRECTIONS:
                    self.corrections[key] = Correction(*_texts(value, 4))


def _texts(value: object, most: int) -> tuple[str, ...]:
    if isinstance(value, list) and 0 < len(value) <= most and {*map(type, value)} == {str}:
        return tuple(map(whole, value))
    raise ValueError("not a few texts")
