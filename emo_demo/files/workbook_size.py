"""Measure a workbook before opening it: a small one can unpack to gigabytes."""

import re
import zipfile
from typing import IO
from xml.parsers import expat

from emo_demo.errors import InputError
from emo_demo.files.rows import MAX_CELLS, too_many_rows
from emo_demo.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS

_MAX_UNPACKED_BYTES = 4 * MAX_UPLOAD_BYTES
_ALWAYS_ALLOWED_BYTES = 8 * 2**20
_MOST_COMPRESSION = 100
_MOST_TITLE_ROWS = 100
_MOST_ELEMENTS, _MOST_ELEMENTS_HELD = 3 * MAX_CELLS, 500_000
_NEVER_READ = re.compile(r"xl/(calcChain|pivot|comments|threadedComments|drawings|media|embed)")


def measure(name: str, file: IO[bytes]) -> dict[str, list[str]]:
    """Refuses what is too large. Gives each part's merged ranges, as openpyxl streams none."""
    with zipfile.ZipFile(file) as archive:
        entries = archive.infolist()
        # `zipfile` never unpacks more than an entry declares, so the declared sizes can be trusted.
        unpacked = sum(entry.file_size for entry in entries)
        packed = sum(entry.compress_size for entry in entries)
        limit = min(_MAX_UNPACKED_BYTES, max(_ALWAYS_ALLOWED_BYTES, _MOST_COMPRESSION * packed))
        if unpacked > limit:
            raise InputError(
                f"{name} unpacks to {unpacked / 2**20:,.0f} MB, over the limit of "
                f"{limit / 2**20:,.0f} MB for a workbook of its size: save the sheet as CSV."
            )
        census, merged = _Census(name), {}
        for entry in entries:
            if entry.filename.endswith((".xml", ".rels")) and not _NEVER_READ.match(entry.filename):
                with archive.open(entry) as part:
                    merged[entry.filename] = census.count(part)
    return merged


class _Census:
    """Counts XML elements, which is far quicker than building them, and takes no memory.

    openpyxl lets go of each row and each shared string when it ends, and holds all else.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.elements = self.held = self.held_outside = self.filled_rows = 0
        self.is_filled = False
        self.merged: list[str] = []

    def count(self, part: IO[bytes]) -> list[str]:
        self.filled_rows, self.merged = 0, []
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.ParseFile(part)
        return self.merged

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag in ("row", "si"):
            self.held_outside, self.is_filled = self.held, False
        elif tag in ("v", "is"):
            self.is_filled = True
        elif tag == "mergeCell":
            self.merged.append(attributes["ref"])
        self.elements += 1
        self.held += 1
        if self.held > _MOST_ELEMENTS_HELD or self.elements > _MOST_ELEMENTS:
            raise InputError(
                f"{self.name} has over {MAX_CELLS:,} cells, or over {_MOST_ELEMENTS_HELD:,} items "
                "in one row or in its formatting: save the sheet as CSV."
            )

    def _end(self, tag: str) -> None:
        if tag.rpartition(":")[2] in ("row", "si"):
            self.held = self.held_outside
            self.filled_rows += self.is_filled
            if self.filled_rows > MAX_UPLOAD_ROWS + _MOST_TITLE_ROWS:
                raise too_many_rows(self.name)

    def _refuse_entities(self, *_declaration: object) -> None:
        raise expat.ExpatError("no spreadsheet declares a document type")
