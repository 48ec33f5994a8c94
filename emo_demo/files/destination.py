"""Save under a name without destroying anyone's work."""

import hashlib
import os
import secrets
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from emo_demo.errors import InputError

_SECOND, _MICROSECOND = 10**9, 10**3


@dataclass(frozen=True)
class Destination:
    """Unasked, only an empty file gives way, or what the same command saved and nobody has since.

    A CSV has no place for a checksum, so ours is the fraction of a second in its time of change.
    Whatever saves the file again sets another time.
    """

    path: Path
    source: Path
    command: str
    force: bool = False

    def check(self) -> None:
        out = self.path
        if not out.exists():
            return
        if self.source.exists() and out.samefile(self.source):
            raise InputError(
                f"{out} is the input, which is never overwritten: choose another name."
            )
        if not out.is_file():
            raise InputError(f"{out} is a folder or a device: give the name of a file.")
        if self.force:
            return
        remedy, found = "choose another name, or replace it with --force.", out.stat()
        if not found.st_mode & stat.S_IWUSR:
            raise InputError(f"{out} is read-only: {remedy}")
        if found.st_size and found.st_mtime_ns % _SECOND != self._seal(out):
            raise InputError(
                f"{out} exists, and is not as emo-demo {self.command} left it, "
                f"so it may hold your work: {remedy}"
            )

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """A hidden file beside it, which takes its place only once it is complete."""
        target = self.path.resolve()  # a link stays a link
        partial = target.with_name(f".{self.path.name[:50]}.{secrets.token_hex(4)}.partial")
        try:
            file = partial.open("xb")
            try:
                with file:
                    if target.exists():  # private results stay private
                        shutil.copymode(target, partial)
                    yield file
                    file.flush()
                    os.fsync(file.fileno())
                now, seal = time.time_ns(), self._seal(partial)
                with suppress(OSError):  # where times cannot be set, the next run needs --force
                    os.utime(partial, ns=(now, now - (now - seal) % _SECOND))
                self.check()  # it may have been edited while the rows were scored
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(
                f"Could not write {self.path} ({error.strerror}), so nothing was saved: check that "
                "its folder exists and has room, and that the file is not open elsewhere."
            ) from error

    def _seal(self, path: Path) -> int:
        """Whole microseconds, which file systems keep, and never none, as a coarse clock gives."""
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, lambda: hashlib.sha256(self.command.encode()))
        return (1 + int(digest.hexdigest(), 16) % (_SECOND // _MICROSECOND - 1)) * _MICROSECOND
