"""Choose among the encodings that people's files come in."""

from charset_normalizer import CharsetMatch, from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def best_reading(data: bytes) -> CharsetMatch | None:
    """Not the library's favourite, which for a short file can be UTF-8 misread as Windows-1252."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    return min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
