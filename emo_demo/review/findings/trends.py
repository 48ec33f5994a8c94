"""The share upset over time, and whether it has changed."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

from emo_demo.files.dates import day_text
from emo_demo.review.findings.rates import Rate, Rates

_MOST_PERIODS, _FEW_PERIODS = 31, 4
_ENOUGH_MESSAGES = 20  # in a period, on average


class _Unit(NamedTuple):
    name: str
    start: Callable[[date], date]
    days: int  # at most
    label: Callable[[date], str]


def _day(day: date) -> str:
    return f"{day.day} {day:%b}"


def _quarter(day: date) -> str:
    return f"Q{(day.month + 2) // 3} {day.year}"


_UNITS = (
    _Unit("day", lambda day: day, 1, _day),
    _Unit("week", lambda day: day - timedelta(day.weekday()), 7, _day),
    _Unit("month", lambda day: day.replace(day=1), 31, "{:%b %Y}".format),
    _Unit("quarter", lambda day: date(day.year, (day.month - 1) // 3 * 3 + 1, 1), 92, _quarter),
    _Unit("year", lambda day: date(day.year, 1, 1), 366, "{:%Y}".format),
)


class Period(NamedTuple):
    label: str
    rate: Rate | None  # None if nobody wrote


class Trend(NamedTuple):
    unit: str
    periods: list[Period]
    earlier: Rate
    later: Rate
    turn: str  # the day on which the later half starts

    @property
    def direction(self) -> str:
        if self.earlier.is_above(self.later):
            return "Getting better"
        return "Getting worse" if self.later.is_above(self.earlier) else "No clear change"


def find_trend(days: Mapping[int, date], rates: Rates) -> Trend | None:
    """Of rows with their days. The halves meet where the messages divide most evenly."""
    distinct = set(days.values())
    if len(distinct) < 2:
        return None
    unit, starts = _periods(min(distinct), max(distinct), len(days))
    start_of = {day: unit.start(day) for day in distinct}
    rows = defaultdict[date, list[int]](list)
    for row, day in days.items():
        rows[start_of[day]].append(row)
    filled = sorted(rows)
    before = dict(zip(filled[1:], accumulate(len(rows[start]) for start in filled), strict=False))
    turn = min(before, key=lambda start: abs(2 * before[start] - len(days)))
    earlier, later = (
        rates.of([row for start in filled if (start >= turn) == is_later for row in rows[start]])
        for is_later in (False, True)
    )
    shown = starts if len(starts) <= _MOST_PERIODS else filled
    periods = [Period(unit.label(s), rates.of(rows[s]) if s in rows else None) for s in shown]
    return Trend(unit.name, periods, earlier, later, day_text(turn))


def _periods(first: date, last: date, messages: int) -> tuple[_Unit, list[date]]:
    """The shortest unit whose periods are few and full enough, with their first days."""
    options = []
    for unit in _UNITS:
        starts = [unit.start(first)]
        while (after := unit.start(starts[-1] + timedelta(unit.days))) <= last:
            starts.append(after)
        if len(starts) <= _MOST_PERIODS or unit is _UNITS[-1]:
            options.append((unit, starts))
    options = [option for option in options if len(option[1]) >= _FEW_PERIODS] or options[:1]
    return next((o for o in options if messages >= _ENOUGH_MESSAGES * len(o[1])), options[-1])
