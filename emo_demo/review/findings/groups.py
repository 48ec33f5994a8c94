"""The share upset by the values of a column, such as a channel or an assignee."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from emo_demo.files.headers import plain_name
from emo_demo.review.findings.conversations import Chat
from emo_demo.review.findings.rates import Rate, Rates

MOST_GROUPS = 12
_BLANK = "(blank)"
_MOST_PROPOSED_VALUES = 40
_TELLING = re.compile("channel|assignee|agent|owner|team|queue|category|product|topic|source")


class Group(NamedTuple):
    name: str
    rows: list[int]
    rate: Rate


class Grouping(NamedTuple):
    column: str
    groups: list[Group]  # the most upset first, and any that gathers the small ones last
    standout: tuple[Group, Rate] | None  # with the rate of all the others


def filled_in(cells: Sequence[str], chats: Iterable[Chat]) -> list[str]:
    """An assignee is often on only one row of a ticket, and then holds for the others."""
    values = [cell.strip() for cell in cells]
    for chat in chats:
        if len(chat.rows) > 1 and (given := next(filter(None, (values[r] for r in chat.rows)), "")):
            for row in chat.rows:
                given = values[row] = values[row] or given
    return values


def promise(column: str, values: Sequence[str]) -> int:
    """How well a column suits grouping: 0 for ids, dates, free text or a single value."""
    distinct = set(values) - {""}
    is_few = 2 <= len(distinct) <= min(_MOST_PROPOSED_VALUES, len(values) / 3)
    is_dates = is_few and any(re.search(r"\d[./:-]\d\d?[./:-]\d", value) for value in distinct)
    return (is_few and not is_dates) * (1 + bool(_TELLING.search(plain_name(column))))


def group_by(column: str, values: Sequence[str], rows: Sequence[int], rates: Rates) -> Grouping:
    """`Email` and `email` are one group."""
    members, names = defaultdict[str, list[int]](list), dict[str, str]()
    for row in rows:
        members[key := values[row].casefold()].append(row)
        names.setdefault(key, values[row] or _BLANK)
    largest = sorted(members, key=lambda key: -len(members[key]))
    own = largest if len(largest) <= MOST_GROUPS else largest[: MOST_GROUPS - 1]
    groups = [Group(names[key], members[key], rates.of(members[key])) for key in own]
    groups.sort(key=lambda group: -group.rate.value)
    standout = None
    if len(groups) > 1:
        # The highest of many is high by luck too, so the two intervals must not even touch.
        top = max(groups, key=lambda group: group.rate.low)
        rest = rates.of(sorted(set(rows) - set(top.rows)))
        standout = (top, rest) if top.rate.low > rest.high else None
    if small := [row for key in largest[len(own) :] for row in members[key]]:
        groups.append(Group(f"{len(largest) - len(own):,} others", small, rates.of(small)))
    return Grouping(column, groups, standout)
