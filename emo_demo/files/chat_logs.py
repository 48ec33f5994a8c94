"""Plain text: a WhatsApp export, a `Name: text` transcript, or one message a line."""

import re
from collections.abc import Iterable, Iterator, Sequence

from emo_demo.files.rows import Row, Stream

_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_STAMP = rf"(?:{_DATE},?\s{_TIME}|{_TIME},\s{_DATE})"
_WHATSAPP = re.compile(rf"[\u200e\u200f]?(?:\[({_STAMP})\]\s|({_STAMP})\s[-–—]\s)")
_SENDER = re.compile(r"([^:\n]{1,80}):(?:\s|$)")
_PLACEHOLDER = re.compile(
    r"<(?:media omitted|medien ausgeschlossen|médias omis|multimedia omitido|attached: .*)>"
    r"|(?:image|video|audio|sticker|gif|contact card|.* document) omitted|\S+ \(file attached\)"
    r"|this message was deleted\.?|you deleted this message\.?|missed (?:voice|video) call",
    re.IGNORECASE,
)
_EDITED = re.compile(r" ?\u200e?<This message was edited>$")
_SAID = re.compile(
    r"\s{0,8}(?:\[?(\d{1,2}:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?)\]?\s)?"
    r"\**([^\W\d_][\w.'’-]{0,24}(?:\s[\w.'’()-]{1,24}){0,2})\**:\**(?:\s+|$)"
)


def is_whatsapp(sample: Sequence[str]) -> bool:
    filled = [line for line in sample if line.strip()]
    return any(map(_WHATSAPP.match, filled[:3]))


def is_transcript(sample: Sequence[str]) -> bool:
    """A list of messages has colons too, but what stands before them does not come again."""
    said = [_SAID.match(line) for line in sample if line.strip()]
    names = [match[2] for match in said if match]
    if len(names) < 2 or len(names) < len(said) / 2 or not any(said[:2]):
        return False
    return len(set(names)) < len(names) or len(names) == len(said) <= 4


def read_whatsapp(lines: Iterable[str]) -> Stream:
    notes: list[str] = []

    def messages() -> Iterator[Row]:
        left_out = 0
        for number, stamp, entry in _entries(lines, _WHATSAPP):
            sender = _SENDER.match(entry)
            text = entry[sender.end() :] if sender else ""
            # An iPhone starts what it wrote itself with a direction mark, in any language.
            if not (stamp and sender) or text[:1] in "\u200e" or _is_placeholder(text):
                left_out += 1
                continue
            name = sender[1].strip("\u200e\u202a\u202c~\u202f ")
            yield Row(number, (stamp[1] or stamp[2], name, _EDITED.sub("", text)))
        if left_out:
            notes.append(f"Notices and media are no messages: {left_out:,} left out.")

    return Stream(("time", "speaker", "text"), messages(), notes)


def read_transcript(sample: Sequence[str], lines: Iterable[str]) -> Stream:
    first = 0 if any(said and said[1] for said in map(_SAID.match, sample)) else 1
    rows = (
        Row(number, ((said[1] or "", said[2], text) if said else ("", "", text))[first:])
        for number, said, text in _entries(lines, _SAID)
    )
    return Stream(("time", "speaker", "text")[first:], rows)


def read_lines(lines: Iterable[str]) -> Stream:
    numbered = enumerate(lines, start=1)
    rows = (Row(number, (line.rstrip("\r\n"),)) for number, line in numbered if line.strip())
    return Stream(("text",), rows)


def _entries(
    lines: Iterable[str], start: re.Pattern[str]
) -> Iterator[tuple[int, re.Match[str] | None, str]]:
    """Each entry's line, opening and text. A line with no opening continues the one before."""
    first, opening, parts = 1, None, list[str]()
    for number, typed in enumerate(lines, start=1):
        line = typed.rstrip("\r\n")
        if found := start.match(line):
            if opening or "".join(parts).strip():
                yield first, opening, "\n".join(parts).strip()
            first, opening, parts = number, found, [line[found.end() :]]
        else:
            parts.append(line)
    if opening or "".join(parts).strip():
        yield first, opening, "\n".join(parts).strip()


def _is_placeholder(text: str) -> bool:
    return len(text) < 300 and bool(_PLACEHOLDER.fullmatch(text.replace("\xa0", " ")))
