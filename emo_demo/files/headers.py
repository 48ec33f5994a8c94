"""The names that people give their columns, and which row of a table holds them."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median_high

from emo_demo.files.rows import Row
from emo_demo.labels import TO_EMOCONTEXT


def _names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


TEXT_NAMES = _names(
    "text message content body comment utterance tweet review feedback sentence post msg "
    "messages comments reviews tweets texts commenttext messagetext reviewtext tweettext fulltext "
    "messagebody kommentar nachricht commentaire texte comentario mensaje texto"
)
TURN_NAMES = ("turn1", "turn2", "turn3")
SPEAKER_NAMES = _names("speaker speakername speakerid role sender sendername from")
# These are as common in a table of unrelated reviews, so they do not show that it is a chat.
AUTHOR_NAMES = _names("author authorid authorname user username userid name who")
CONVERSATION_NAMES = frozenset(
    kind + ending
    for kind in _names("conversation conv chat thread dialog dialogue session ticket")
    for ending in ("", "id", "no", "number")
)
LABEL_NAMES = _names("label labels gold goldlabel truelabel expected correctlabel")
# These hold labels only if no column is plainly called so.
FEELING_NAMES = _names("emotion emotions emotionlabel feeling mood sentiment class")

_MESSAGE_NAMES = TEXT_NAMES | set(TURN_NAMES)
_KNOWN = _MESSAGE_NAMES | SPEAKER_NAMES | CONVERSATION_NAMES | LABEL_NAMES | FEELING_NAMES | {"id"}
_SPOKEN = _names("i im i'm i’m we you it this so is was thanks hi hello")
_MOST_TITLE_ROWS = 30


def plain_name(name: str) -> str:
    """`Turn 1`, `turn_1` and `TURN1 ` are the same name."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name[:200]).casefold())


def distinct_names(header: Sequence[str]) -> list[str]:
    """A name to choose each column by, even if the header leaves it blank or repeats it."""
    names: dict[str, None] = {}
    for number, typed in enumerate(header, start=1):
        name = typed.strip() or f"column {number}"
        while name in names:
            name += f" ({number})"
        names[name] = None
    return list(names)


def known_names(cells: Sequence[str]) -> int:
    return len(_KNOWN.intersection(map(plain_name, cells)))


def names_messages(cells: Sequence[str]) -> bool:
    return not _MESSAGE_NAMES.isdisjoint(map(plain_name, cells))


def filled_width(cells: Sequence[str]) -> int:
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1].strip()), 0)


def find_header(rows: Sequence[Row]) -> int:
    """Its index among a table's first rows, none of them blank. Titles may stand above it."""
    filled = [sum(bool(cell.strip()) for cell in row.cells) for row in rows]
    usual = median_high(filled)
    # A table's index column often has no name.
    first_full = next(
        index
        for index, row in enumerate(rows)
        if filled[index] + (filled[index] > 1 and not row.cells[0].strip()) >= usual
    )
    if names_messages(rows[first_full].cells) and first_full < _MOST_TITLE_ROWS:
        return first_full
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if not names_messages(row.cells) or filled[index] < min(usual, 2):
            continue
        # Further down, `text` may just be a value in a column of kinds.
        if index <= first_full or known_names(row.cells) > 1 or row.line > rows[index - 1].line + 1:
            return index
        if known_names(rows[first_full].cells):
            break
    return first_full if first_full < _MOST_TITLE_ROWS else 0


def is_data(cells: Sequence[str]) -> bool:
    """Whether what stands in the header's place is a first message, in a file with no header."""
    if known_names(cells):
        return False
    filled = [cell.strip() for cell in cells if cell.strip()]
    if len(filled) == 1:  # a survey names a column by its question
        words = filled[0].lower().split()
        is_sentence = len(words) > 3 or words[-1][-1] in ".!" or not _SPOKEN.isdisjoint(words)
        return is_sentence and not words[-1].endswith("?")
    has_value = any(cell.isdecimal() or cell in TO_EMOCONTEXT for cell in filled)
    return has_value and any(len(cell.split()) > 2 for cell in filled)


def title_notes(header: Row, titles: int) -> list[str]:
    return [f"The header is on line {header.line}; what is above it was left out."] * (titles > 0)
