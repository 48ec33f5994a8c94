"""Turn a file's bytes into text, or say why they are none."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import chardet

from emo_demo.errors import InputError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"]
_EIGHT_BIT = {"Windows-1252": "Windows-1252", "MacRoman": "Mac Roman"}
# Accents, punctuation, emoji or other scripts in UTF-8, which no 8-bit text spells by chance.
_UTF8 = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}|\xf0\x9f|(?:[\xc4-\xef][\x80-\xbf]{1,2}){3}"
)


def decode(name: str, content: bytes) -> str:
    with open_text(name, io.BytesIO(content)) as text:
        return text.read()


@contextmanager
def open_text(name: str, file: BinaryIO) -> Iterator[io.TextIOWrapper]:
    """Strictly, so that a wrong byte is an error and never a wrong letter."""
    # A long file is never held whole, and its plain ASCII says nothing of the encoding.
    telling = next((block for block in _blocks(file) if not block.isascii()), b"")
    encoding = chardet.detect(telling, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise not_text(name)
    if encoding in _EIGHT_BIT and any(map(_UTF8.search, _blocks(file))):
        raise _stray_byte(name, file)
    file.seek(0)
    with io.TextIOWrapper(file, encoding, newline="") as text:
        try:
            yield text
        except UnicodeError as error:
            is_utf8 = encoding.lower().startswith("utf-8")
            raise (_stray_byte(name, file) if is_utf8 else not_text(name)) from error


def encoding_notes(text: io.TextIOWrapper) -> list[str]:
    """An 8-bit encoding is a guess, so it is shown."""
    guess = _EIGHT_BIT.get(text.encoding)
    return [f"It was read as {guess}: if letters look wrong, save it as UTF-8."] if guess else []


def not_text(name: str) -> InputError:
    return InputError(
        f"{name} is not text in one encoding that can be read: save it again as UTF-8."
    )


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    return iter(lambda: file.read(2**16) + file.readline(), b"")


def _stray_byte(name: str, file: BinaryIO) -> InputError:
    file.seek(0)
    for number, line in enumerate(file, start=1):
        try:
            line.decode()
        except UnicodeDecodeError as error:
            before = line[: error.start].decode()[-20:]
            return InputError(
                f"{name} is UTF-8, but line {number} has a byte in another encoding "
                f"(0x{line[error.start]:02X}, after “{before}”): retype or remove that character."
            )
    return not_text(name)
