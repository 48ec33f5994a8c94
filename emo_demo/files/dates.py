"""Read a column of dates as people and tools write them, and never guess day and month."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

_MONTH_LANGUAGES = "en en_GB ca cs da de de_AT el es fi fr hu id it nb nl pl pt ro ru sv tr uk"
_WORD = re.compile(r"[^\W\d_]{3,}")
_UNIX = re.compile(r"\d{10}(\d{3})?(?:\.\d+)?")
_SERIAL = re.compile(r"[3-5]\d{4}(?:[.,]\d+)?")  # a spreadsheet's days, from 1982 to 2064
_SERIAL_START = datetime(1899, 12, 30)
_NUMERIC = re.compile(r"(?<![\d:])(\d{1,4})\u200f?([./-]) ?(\d\d?)\u200f?\2 ?(\d{1,4})(?![\d:])")
_EAST_ASIAN = re.compile(r"(\d{4})([年년]) ?(\d\d?)[月월] ?(\d\d?)")
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?(?:\.\d+)?(?!\d)"
    r"\s?(?:(?P<half>[ap])\.?\s?m\b\.?)?"
    r"(?:\s?[a-z]*(?P<zone>[+-]\d\d:?\d\d|(?<=gmt|utc)[+-]\d\d?))?",
    re.IGNORECASE,
)
_HALVES = {
    "a": re.compile("上午|凌晨|午前|오전|vorm|in the morning"),
    "p": re.compile("下午|晚上|午後|오후|nachm|in the (?:afternoon|evening)"),
}
_YEARS = range(1900, 2200)
_LONGEST = 100


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class Dates(NamedTuple):
    times: list[datetime | None]  # all None while there is a doubt
    doubt: str = ""  # a date whose day and month could be either way round, if nothing tells


def read_dates(cells: Sequence[str], answer: DateOrder | None = None) -> Dates:
    """Times with a zone are all given in the first one's."""
    typed = dict.fromkeys(cells)
    (order, *others), doubt = possible_orders(typed, answer)
    zone, times = None, dict[str, datetime]()
    for cell in () if others else typed:
        if moment := moment_of(cell, order):
            zone = zone or moment.tzinfo
            times[cell] = moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment
    return Dates(list(map(times.get, cells)), doubt)


def possible_orders(cells: Iterable[str], answer: DateOrder | None) -> tuple[list[DateOrder], str]:
    """One 25/03 settles a column, and else the user's answer does. With any date in doubt."""
    numeric = filter(None, (_NUMERIC.search(cell[:_LONGEST]) for cell in cells))
    pairs = {(int(found[1]), int(found[3])): found[0] for found in numeric if len(found[1]) <= 2}
    is_day_first = any(second <= 12 < first <= 31 for first, second in pairs)
    is_month_first = any(first <= 12 < second <= 31 for first, second in pairs)
    doubts = (shown for (a, b), shown in pairs.items() if a != b and 0 < a <= 12 and 0 < b <= 12)
    if is_day_first == is_month_first and (doubt := next(doubts, "")):
        return [answer] if answer else list(DateOrder), doubt
    return [DateOrder.DAY_FIRST if is_day_first else DateOrder.MONTH_FIRST], ""


def moment_of(cell: str, order: DateOrder) -> datetime | None:
    text = cell[:_LONGEST].strip()
    with suppress(ValueError, OverflowError):
        if (moment := _exact(text) or _typed(text, order)).year in _YEARS:
            return moment
    return None


def clock_of(cell: str) -> time | None:
    """Of a cell that holds nothing else."""
    with suppress(ValueError):
        return _clock(cell) if _CLOCK.fullmatch(cell[:_LONGEST].strip()) else None
    return None


def _exact(text: str) -> datetime | None:
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(float(text) / (1000 if unix[1] else 1), UTC)
    if _SERIAL.fullmatch(text):
        return _SERIAL_START + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _typed(text: str, order: DateOrder) -> datetime:
    """Raises `ValueError` if a part is missing."""
    if not (found := _NUMERIC.search(text) or _EAST_ASIAN.search(text)):
        return datetime.combine(_worded(_CLOCK.sub(" ", text)), _clock(text))
    first, _, second, third = found.groups()
    if len(first) == 4:
        year, month, day = int(first), int(second), int(third)
    else:
        day, month = (int(first), int(second))[:: 1 if order == DateOrder.DAY_FIRST else -1]
        year, month, day = (_year(third), day, month) if month > 12 else (_year(third), month, day)
    return datetime.combine(date(year, month, day), _clock(text.replace(found[0], " ")))


def _worded(text: str) -> date:
    """Such as `Tue Oct 31 2017`. In `mar., 3 ene 2026`, the first word is the Tuesday."""
    # No month follows both numbers, so `1 hour 20 min ago` is not in a Spanish August.
    numbers = list(re.finditer(r"\d+", text))
    day, year = sorted(numbers, key=lambda number: len(number[0]) == 4)[:2]
    words = _WORD.findall(text[: max(day.start(), year.start())].casefold())
    *_, month = filter(None, map(_months().get, words))
    return date(_year(year[0]), month, int(day[0]))


@cache
def _months() -> dict[str, int]:
    """A name that means two months in two languages is left out."""
    from babel.dates import get_month_names  # slow to import

    widths: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
    contexts: tuple[Literal["format", "stand-alone"], ...] = ("format", "stand-alone")
    meanings = defaultdict(set)
    for width, context, language in product(widths, contexts, _MONTH_LANGUAGES.split()):
        for month, name in get_month_names(width, context, language).items():
            for word in _WORD.findall(name.casefold()):
                meanings[word].add(month)
    return {word: months.pop() for word, months in meanings.items() if len(months) == 1}


def _year(digits: str) -> int:
    return datetime.strptime(digits, "%y").year if len(digits) == 2 else int(digits)


def _clock(text: str) -> time:
    if not (found := _CLOCK.search(text)):
        return time()
    half = found["half"] or next((h for h, words in _HALVES.items() if words.search(text)), "")
    hour = int(found["hour"]) % 12 + 12 * (half.lower() == "p") if half else int(found["hour"])
    return time(hour % 24, int(found["minute"]), int(found["second"] or 0), 0, _zone(found["zone"]))


def _zone(offset: str | None) -> tzinfo | None:
    if offset is None:
        return None
    whole = offset if len(offset) > 3 else f"{int(offset):+03}00"
    return datetime.strptime(whole, "%z").tzinfo


def day_text(day: date) -> str:
    """In words, so that no reader has to guess either."""
    return f"{day.day} {day:%b %Y}"


def moment_text(moment: datetime) -> str:
    return day_text(moment) + f", {moment:%H:%M}" * (moment.time() != time())
