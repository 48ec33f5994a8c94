"""The names that people give their columns, and which row of a table holds them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high

from emo_demo.files.rows import Row
from emo_demo.heads.declared import HEADS
from emo_demo.labels import TO_EMOCONTEXT


def _names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


TEXT_NAMES = _names(
    "text message content body comment utterance tweet review feedback sentence post msg "
    "messages comments reviews tweets texts commenttext messagetext reviewtext tweettext fulltext "
    "messagebody contents kommentar nachricht commentaire texte comentario mensaje texto"
)
TURN_NAMES = ("turn1", "turn2", "turn3")
SPEAKER_NAMES = _names(
    "speaker speakername speakerid role sender sendername from authorrole authortype"
)
# These are as common in a table of unrelated reviews, so they do not show that it is a chat.
AUTHOR_NAMES = _names("author authorid authorname user username userid name who")
CONVERSATION_NAMES = frozenset(
    kind + ending
    for kind in _names("conversation conv chat thread dialog dialogue session ticket")
    for ending in ("", "id", "no", "number")
)
TIME_NAMES = _names(
    "time date datetime timestamp created createdat createdon createddate datecreated sent sentat "
    "submitted submittedat startdate starttime recordeddate day datum zeit fecha"
)
LABEL_NAMES = _names("label labels gold goldlabel truelabel expected correctlabel")
# These hold labels only if no column is plainly called so.
FEELING_NAMES = _names("emotion emotions emotionlabel feeling mood sentiment class")

_MESSAGE_NAMES = TEXT_NAMES | set(TURN_NAMES)
_KNOWN = _MESSAGE_NAMES | SPEAKER_NAMES | CONVERSATION_NAMES | LABEL_NAMES | FEELING_NAMES | {"id"}
_SPOKEN = _names("i im i'm i’m we you it this so is was thanks hi hello")
_MOST_TITLE_ROWS = 30
_VALUE = re.compile(r"[-+]?\d[\d.,:/ TZ+-]*|\S+@\S+\.\w+")  # a number, a date or an address
_NAME_ENDING = re.compile(
    r"(?:text|comment|feedback|response|answer|repl(?:y|ie)|description|note|remark|reason|subject"
    r"|title|summary|verbatim|review|message|opinion|complaint|suggestion|question|input|prompt"
    r"|data|line|phrase|quote|statement|caption|transcript|antwort|bemerkung|avis)s?$"
)
_ANSWER = re.compile("comment|feedback|review|answer|opinion|suggestion|remark|verbatim")
_TIMELY = re.compile("date|time|created|sent(?!i)|posted|received|published|when|^ts$|at$|utc$")
_OTHER_TIME = re.compile("due|birth|expir|deadline|spent|duration|(?:response|wait|handle)time")
_SURVEYED = re.compile("respondent|attendee|responseid|surveyid")
_IDENTIFIER = re.compile(r"\w*(?:_|\d|[a-z][A-Z])\w*|Q\d.*")
_VERDICT = _names("no not good great bad poor terrible awful nice slow fast quick rude")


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


def may_name_a_time(plain: str) -> bool:
    """When the message was written, and not when it is due or how long its answer took."""
    return bool(_TIMELY.search(plain) and not _OTHER_TIME.search(plain))


def names_respondents(header: Sequence[str]) -> bool:
    return any(_SURVEYED.search(plain_name(name)) for name in header)


def names_answers(name: str) -> bool:
    """As a survey calls its messages. So may a helpdesk."""
    return name.endswith("?") or bool(_ANSWER.search(plain_name(name)))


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


def find_lone_header(rows: Sequence[Row]) -> int:
    """As `find_header`, in one column: a known name, or another that starts a block of lines."""
    for index, row in enumerate(rows[:10]):
        if names_messages(row.cells):
            return index
    for index in range(1, min(len(rows) - 1, 4)):
        above, row, below = rows[index - 1 : index + 2]
        if above.line + 1 < row.line == below.line - 1 and _is_name(row.cells[0].strip()):
            return index
    return 0


def names_corrections(header: Sequence[str]) -> bool:
    return {"turn3", "predicted", "model"} <= set(map(plain_name, header))


def result_places(header: Sequence[str]) -> set[int]:
    """The columns that scoring added: from a `status`, over a `model`, to the last score.

    One that someone has put among them, such as a label beside the verdict, is theirs.
    """
    names = [re.sub("^(emo_)+", "", name) for name in header]
    scores = {column for head in HEADS for column in head.columns}
    ours = scores | {"status", "emocontext", "model"}
    starts = [place for place, name in enumerate(names) if name == "status"]
    places: set[int] = set()
    for start, end in pairwise([*starts, len(names)]):
        # A second `emotion` was added by someone.
        firsts = {names[place]: place for place in reversed(range(start, end))}
        # Anyone's table may have a status, an emotion and a model.
        reach = names[start : firsts["model"] + 2] if "model" in firsts else []
        if (scores - {"emotion"}).intersection(reach):
            own = ours | {name for name in reach[:-1] if name.startswith("p_")}
            places |= {place for name, place in firsts.items() if name in own}
    return places


def is_data(rows: Sequence[Row]) -> bool:
    """Whether the first row is a message, in a file with no header. Taking it for one loses it."""
    cells = [cell.strip() for cell in rows[0].cells]
    if known_names(cells) or not (AUTHOR_NAMES | TIME_NAMES).isdisjoint(map(plain_name, cells)):
        return False
    filled = list(filter(None, cells))
    if len(filled) == 1:
        return not _is_name(filled[0]) and all(filled_width(row.cells) < 2 for row in rows)
    others = [row.cells for row in rows[1:] if row.cells != rows[0].cells]
    below = [[row[p].strip() for row in others if p < len(row)] for p in range(len(cells))]
    pairs = [(cell, under) for cell, under in zip(cells, below, strict=True) if cell]
    if any(_kind(cell) and _kind(cell) in map(_kind, under or [cell]) for cell, under in pairs):
        return True
    recurs = any(cell in under for cell, under in pairs)
    return not any(map(_is_name, filled)) and (recurs or any(map(_is_sentence, filled)))


def shows_columns(rows: Sequence[Row]) -> bool:
    """Whether there are names above, or a column of numbers or labels. Cut sentences have none."""
    first = [cell.strip() for cell in rows[0].cells if cell.strip()]
    columns = zip(*(row.cells for row in rows[1:]), strict=False)
    has_values = any(all(_kind(cell.strip()) for cell in column) for column in columns)
    return has_values or any(len(cell.split()) == 1 and _is_name(cell) for cell in first)


def unnamed(width: int) -> tuple[str, ...]:
    """The header of a table that has none."""
    return ("text",) if width == 1 else ("",) * width


def header_notes(header: Row, titles: int, is_row: bool) -> list[str]:
    above = [f"The table starts on line {header.line}; what is above it was left out."]
    notes = above * (titles > 0)
    if is_row:
        notes.append("There is no header, so the first line was read as a row.")
    elif filled_width(header.cells) == 1 and not known_names(header.cells):
        notes.append(f"“{header.cells[0][:60]}” was read as the header, not as a message.")
    return notes


def _kind(cell: str) -> str | None:
    """Of a cell that is plainly no name."""
    if cell.lower() in TO_EMOCONTEXT:
        return "label"
    return "value" if _VALUE.fullmatch(cell[:100]) else None


def _is_name(cell: str) -> bool:
    words = cell.lower().split()
    if cell.endswith(("?", ":")):  # a survey names a column by its question, and asks about you
        return {"i", "i'm", "i’m", "my", "me"}.isdisjoint(words)
    is_noun = len(words) <= 3 and _NAME_ENDING.search(words[-1][-30:]) and not _is_sentence(cell)
    return bool(is_noun or _IDENTIFIER.fullmatch(cell[:200]))


def _is_sentence(cell: str) -> bool:
    words = cell.lower().split()
    return cell[-1] in ".!" or words[0] in _SPOKEN | _VERDICT
