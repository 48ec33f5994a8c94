"""WhatsApp's “Export chat” on Android or iPhone, and messages copied from the app."""

import re
from collections.abc import Iterable, Iterator, Sequence

from emo_demo.files.exports.messages import (
    CLOCK,
    DATE_AND_CLOCK,
    MOST_TITLE_LINES,
    Message,
    entries,
    filled,
)

# A file keeps to one of these, so lines in another were pasted into a message.
_OPENINGS = [
    re.compile(rf"\ufeff*(?P<mark>[\u200e\u200f])?{opening}")
    for opening in (
        rf"\[[\u200f\ufeff]?(?P<time>{DATE_AND_CLOCK})\]\s",
        rf"(?P<time>{DATE_AND_CLOCK})\s[-–—]\s",
        rf"(?P<time>\d[\d./-]{{5,9}},?\s{CLOCK}):\s",
    )
]
_SENDER = re.compile(r"([^\n]{1,80}?)\s?:(?:\s|$)")
_QUOTATION_MARK = re.compile('["“”„«»]')
_ABOUT_THE_GROUP = re.compile(r" (?:created group|changed the|changed this) ")
# An iPhone starts what it wrote itself with a direction mark, in any language.
_MARK = re.compile("[\u200e\u200f]")
_OWN_WORDS = re.compile(rf"(?:[^\n]{{0,60}}: )?{_MARK.pattern}")
_MEDIA = re.compile(
    r"\A[\u200e\u200f]?(?:"
    r"<(?=[^\W\d])(?=[^<>\n]{0,40}(?:omi[ts]|omess|m[eéí]di|: \d{8}-|attached|[^\x00-\x7f]))"
    r"[^<>\n]{1,300}>"
    r"|[A-Z]{3}-\d{8}-WA\d+\.?\w* \([^()\n]{1,40}\)"
    r"|[^\n]{1,200} [(<](?:file attached|datei angehängt|archivo adjunto|fichier joint"
    r"|arquivo anexado|file allegato|bestand bijgevoegd|attached)[)>]"
    r"|<?(?:image|video|video note|audio|sticker|gif|contact card|[^\n]{0,200}document) omitted>?"
    r")[ \t]*(?:\n|\Z)",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(
    r"[^\n]{1,200}\.(?:pdf|docx?|xlsx?|pptx?|txt|csv|zip|vcf)(?: •[^\n]*)?", re.IGNORECASE
)
_EDITED = re.compile(
    r"\u200e?<[^<>\n]{0,40}(?:edit|bearbeitet|modifi|bewerkt)[^<>\n]{0,20}>\Z", re.IGNORECASE
)
_POLL = re.compile(
    r"[^\W\da-z]{3,12} ?:\n(?:.*\n){1,5}\u200e?[^\W\da-z]{3,12} ?: .{0,200}\d.{0,20}\)"
)
_NOTICE = re.compile(
    r"(?:this message was deleted|you deleted this message|missed (?:group )?(?:voice|video) call"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht"
    r"|verpasster (?:sprach|video)anruf|se eliminó este mensaje|eliminaste este mensaje"
    r"|ce message a été supprimé|vous avez supprimé ce message|mensagem apagada"
    r"|(?:esta|essa) mensagem foi apagada|questo messaggio è stato eliminato"
    r"|dit bericht is verwijderd|live location shared|(?-i:null)"
    r"|waiting for this message(?:\. this may take a while)?"
    r"|messages and calls are end-to-end encrypted\b.*"
    r"|\w{1,20} ?: https://maps\.\S+)\.?",
    re.IGNORECASE,
)
_INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def recognises(sample: Sequence[str]) -> bool:
    return _opening(sample) is not None


def read(sample: Sequence[str], lines: Iterable[str]) -> Iterator[Message]:
    for line, opening, entry in entries(lines, _opening(sample) or _OPENINGS[0]):
        sender = _SENDER.match(entry)
        if opening and sender and _is_name(sender[1]):
            name = _INVISIBLE.sub("", sender[1]).strip().removeprefix("~")
            text = _typed(entry[sender.end() :], has_attachment=bool(opening["mark"]))
            yield Message(line, opening["time"], name, text)
        else:
            yield Message(line, "", "", "")


def _opening(sample: Sequence[str]) -> re.Pattern[str] | None:
    lines = filled(sample)
    early = lines[:MOST_TITLE_LINES]
    opening = next((form for line in early for form in _OPENINGS if form.match(line)), None)
    if opening is None:
        return None
    # Dated lines with no senders are a diary, all of which would be lost as notices.
    stamped = [line[found.end() :] for line in lines if (found := opening.match(line))]
    is_chat = any(map(_SENDER.match, stamped)) or "end-to-end" in stamped[0]
    titles = next(place for place, line in enumerate(early) if opening.match(line))
    return opening if is_chat and titles <= len(stamped) else None


def _is_name(sender: str) -> bool:
    """In `Ana created group "Trip: Rome"`, the colon stands inside a quotation."""
    return len(_QUOTATION_MARK.findall(sender)) % 2 == 0 and not _ABOUT_THE_GROUP.search(sender)


def _typed(text: str, has_attachment: bool) -> str:
    """What the sender wrote, such as a caption, without what WhatsApp wrote."""
    text, media = _MEDIA.subn("", _EDITED.sub("", text).strip())
    if _OWN_WORDS.match(text) or _POLL.match(text) or _NOTICE.fullmatch(text):
        return ""
    if has_attachment:
        text = _MARK.split(text)[0].strip()
    if (media or has_attachment) and _FILE_NAME.fullmatch(text):
        return ""
    return _INVISIBLE.sub("", text)
