"""How each conversation went, for the people whose messages count."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from emo_demo.files.headers import plain_name
from emo_demo.review.document import Document
from emo_demo.review.findings.moods import Moods

_A_STEP = 1.0  # of valence: a smaller change is no change


class Chat(NamedTuple):
    name: str
    rows: Sequence[int]  # oldest first


class Course(NamedTuple):
    """The rows of the counted messages that tell how a conversation went."""

    first: int
    lowest: int
    last: int
    telling: int  # the line that shows it
    upset: int  # how many are
    ended_upset: bool
    ended_low: bool
    got_worse: bool


class Conversation(NamedTuple):
    name: str
    rows: Sequence[int]
    counted: int
    course: Course | None  # None if no message that counts could be scored

    @property
    def outcome(self) -> str:
        if not (course := self.course):
            return "No reading"
        if course.ended_upset:
            return "Got worse, ended upset" if course.got_worse else "Ended upset"
        if course.got_worse:
            return "Got worse"
        if not course.upset:
            return "Not upset"
        return "Was upset" if course.ended_low else "Calmed down"


def find_chats(document: Document) -> list[Chat]:
    """A row outside any conversation stands alone, under its id or its line."""
    table, columns = document.table, document.columns
    ids = (p for name, p in columns.others(table.header).items() if plain_name(name) == "id")
    own_ids = document.column(next(ids, None))
    chats: list[Chat] = []
    rows_of: dict[str, list[int]] = {}
    for number, row in enumerate(table.rows):
        if not (name := columns.conversation_of(row)):
            chats.append(Chat(own_ids[number].strip() or f"line {row.line}", (number,)))
        elif name in rows_of:
            rows_of[name].append(number)
        else:
            chats.append(Chat(name, rows_of.setdefault(name, [number])))
    ranks = document.ranks.tolist()
    for rows in rows_of.values():
        rows.sort(key=ranks.__getitem__)
    return chats


def worst_first(chats: Sequence[Chat], moods: Moods, counts: Sequence[bool]) -> list[Conversation]:
    """By how they ended: those that ended upset, then by the last mood, then by the lowest."""
    upset, valences = moods.upset.tolist(), moods.valences

    def followed(chat: Chat) -> Conversation:
        own = [row for row in chat.rows if counts[row]]
        return Conversation(*chat, len(own), _course(own, upset, valences) if own else None)

    def ending(conversation: Conversation) -> tuple[float, ...]:
        if not (course := conversation.course):
            return (2,)
        return not course.ended_upset, valences[course.last], valences[course.lowest]

    return sorted(map(followed, chats), key=ending)


def _course(rows: Sequence[int], upset: Sequence[bool], valences: Sequence[float]) -> Course:
    first, last, lowest = rows[0], rows[-1], min(rows, key=valences.__getitem__)
    fall = valences[first] - valences[last]
    # From delighted to matter-of-fact is a fall, and no trouble.
    ended_low = round(valences[last]) < 0
    got_worse = (fall >= _A_STEP and ended_low) or (fall > 0 and upset[last] and not upset[first])
    closing = list(takewhile(upset.__getitem__, reversed(rows)))
    upset_rows = [row for row in rows if upset[row]]
    telling = min(closing or [last] * got_worse or upset_rows or rows, key=valences.__getitem__)
    return Course(first, lowest, last, telling, len(upset_rows), upset[last], ended_low, got_worse)
