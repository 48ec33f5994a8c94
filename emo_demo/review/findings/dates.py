"""Read a column of dates as people and tools write them, and never guess day and month."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import cache
from typing import NamedTuple

from emo_demo.review.questions import DateOrder

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"(?<![a-z])(?:{'|'.join(_MONTHS)})")
_UNIX = re.compile(r"(\d{10})(?:\d{3})?(?:\.\d+)?")
_NUMERIC = re.compile(r"(?<![\d:])(\d{1,4})\u200f?([./-]) ?(\d\d?)\u200f?\2 ?(\d{1,4})(?![\d:])")
_CLOCK = re.compile(
    r"(\d\d?)[:.](\d\d)(?:[:.](\d\d))?(?:\.\d+)?\s?(?:([ap])\.?\s?m\b)?(?:\s?[a-z]*[+-]\d\d:?\d\d)?"
)
_YEARS = range(1900, 2200)


class Dates(NamedTuple):
    times: list[datetime | None]  # all None while there is a doubt
    doubt: str = ""  # a date whose day and month could be either way round, if nothing tells


def read_dates(cells: Sequence[str], order: DateOrder | None = None) -> Dates:
    """One 25/03 settles a column. Times with a zone are all given in the first one's."""
    typed = dict.fromkeys(cells)
    numeric = {cell: found for cell in typed if (found := _NUMERIC.search(cell[:100]))}
    pairs = {(int(f[1]), int(f[3])): f[0] for f in numeric.values() if len(f[1]) <= 2}
    is_day_first = any(second <= 12 < first <= 31 for first, second in pairs)
    is_month_first = any(first <= 12 < second <= 31 for first, second in pairs)
    doubts = (shown for (a, b), shown in pairs.items() if a != b and 0 < a <= 12 and 0 < b <= 12)
    doubt = next(doubts, "") if is_day_first == is_month_first else ""
    if doubt and not order:
        return Dates([None] * len(cells), doubt)
    if doubt:
        is_day_first = order == DateOrder.DAY_FIRST

    @cache
    def day_of(first: str, second: str, third: str) -> date:
        if len(first) == 4:
            return date(int(first), int(second), int(third))
        day, month = (int(first), int(second))[:: 1 if is_day_first else -1]
        day, month = (month, day) if month > 12 else (day, month)
        return date(_year(third), month, day)

    zone, times = None, dict[str, datetime]()
    for cell in typed:
        with suppress(ValueError, OverflowError):
            text, found = cell[:100].strip(), numeric.get(cell)
            if exact := _exact(text):
                zone = zone or exact.tzinfo
                moment = exact.astimezone(zone).replace(tzinfo=None) if exact.tzinfo else exact
            elif found:
                day = day_of(found[1], found[3], found[4])
                moment = datetime.combine(day, _clock(text.replace(found[0], " ").lower()))
            else:
                moment = datetime.combine(_worded(text.lower()), _clock(text.lower()))
            if moment.year in _YEARS:
                times[cell] = moment
    return Dates(list(map(times.get, cells)), doubt)


def _exact(text: str) -> datetime | None:
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _worded(text: str) -> date:
    """Such as `Tue Oct 31 22:10:47 +0000 2017`. Raises `ValueError` if a part is missing."""
    if not (month := _MONTH.search(text)):
        raise ValueError(text)
    numbers = re.findall(r"\d+", _CLOCK.sub(" ", text))
    day, year = sorted(numbers, key=lambda number: len(number) == 4)[:2]
    return date(_year(year), _MONTHS.index(month[0]) + 1, int(day))


def _year(digits: str) -> int:
    return datetime.strptime(digits, "%y").year if len(digits) == 2 else int(digits)


def _clock(text: str) -> time:
    if not (found := _CLOCK.search(text)):
        return time()
    hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    return time(hour % 24, int(found[2]), int(found[3] or 0))


def day_text(day: date) -> str:
    """In words, so that no reader has to guess either."""
    return f"{day.day} {day:%b %Y}"


def moment_text(moment: datetime) -> str:
    return day_text(moment) + f", {moment:%H:%M}" * (moment.time() != time())
