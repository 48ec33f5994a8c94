"""Which rows of a conversation came first, in a table that may be sorted any way."""

from collections.abc import Iterable, Iterator
from datetime import UTC
from typing import NamedTuple

from emo_demo.files.columns import Columns
from emo_demo.files.dates import DateOrder, clock_of, moment_of, possible_orders
from emo_demo.files.rows import Row
from emo_demo.files.scratch import Scratch
from emo_demo.formatting import counted
from emo_demo.limits import MAX_TURNS


class TimeOrder:
    """It goes through the rows more than once, and holds none of them.

    If day and month could be either way round, it goes by what both readings agree on.
    """

    def __init__(self, rows: Iterable[Row], columns: Columns) -> None:
        orders, self._doubt = possible_orders(map(columns.time_of, rows), columns.date_order)
        self._readings = [_Reading(rows, columns, order) for order in orders]
        # One that finds the file in order goes first, as that is seldom a coincidence.
        self._first = min(self._readings, key=lambda reading: reading.steps.back > 0)

    @property
    def is_the_files(self) -> bool:
        """A clock with no date may pass midnight, so it shows only that a file runs backwards."""
        steps = self._first.steps
        return not steps.back or (not self._first.has_dates and steps.forward > 0)

    def oldest_first(self) -> Iterator[int]:
        """The rows' numbers. Those with no time come first, so that they end no conversation."""
        return self._first.oldest_first()

    def earlier(self) -> Iterator[tuple[int, ...]]:
        """For each row, the numbers of the messages just before it; none if they are in doubt."""
        return (own if others in ([], [own]) else () for own, *others in self._by_each_reading())

    def notes(self, column: str) -> Iterator[str]:
        """What was done, and what could not be known."""
        reading, steps = self._first, self._first.steps
        as_typed = "so context follows the file: if that is wrong, sort it oldest first."
        if self.is_the_files:
            if not any(steps) and reading.undated() and not reading.has_dates:
                yield f"“{column}” holds no date that can be read, {as_typed}"
            elif steps.back:
                yield f"The rows' times in “{column}” have no dates, {as_typed}"
            elif any(other.steps.back for other in self._readings):
                yield f"It is not clear whether {self._doubt} has the day first, {as_typed}"
            elif steps.none and not steps.forward and reading.runs_backwards():
                yield f"The file runs newest first, but a chat's rows share one time, {as_typed}"
            return
        yield f"The rows are not oldest first, so context follows “{column}”."
        if steps.none:
            way = "up" if steps.back > steps.forward else "down"
            yield f"Rows that share a time were taken as they stand, reading {way} the file."
        if undated := reading.undated():
            yield f"Judged alone, with no time that can be read: {counted(undated, 'row')}."
        if self._readings[1:] and (unclear := sum(a != b for a, b in self._by_each_reading())):
            yield (
                f"Judged alone until you say whether {self._doubt} has the day first (--dates): "
                f"{counted(unclear, 'row')}."
            )

    def _by_each_reading(self) -> Iterator[tuple[tuple[int, ...], ...]]:
        return zip(*(reading.earlier() for reading in self._readings), strict=True)


class _Steps(NamedTuple):
    """How often time goes each way, from one row to the next."""

    forward: int
    back: int
    none: int


class _Reading:
    """The times, with day and month one way round. No text goes into the database."""

    def __init__(self, rows: Iterable[Row], columns: Columns, order: DateOrder) -> None:
        self.has_dates = False
        self._times = Scratch()
        values = (
            (
                number,
                hash(chat) if (chat := columns.conversation_of(row)) else None,
                bool(chat and row.cells[columns.turns[-1]].strip()),
                self._seconds(columns.time_of(row), order),
            )
            for number, row in enumerate(rows)
        )
        self._times.fill("times", ("number", "chat", "is_turn", "time"), values)
        self.steps = self._steps("PARTITION BY chat")
        self._by_time = f"time, number {'DESC' * (self.steps.back > self.steps.forward)}"

    def runs_backwards(self) -> bool:
        steps = self._steps("")
        return steps.back > 0 and not steps.forward

    def undated(self) -> int:
        return int(next(self._times.ask("SELECT total(is_turn) FROM times WHERE time IS NULL"))[0])

    def oldest_first(self) -> Iterator[int]:
        found = self._times.ask(f"SELECT number FROM times ORDER BY {self._by_time}")
        return (number for (number,) in found)

    def earlier(self) -> Iterator[tuple[int, ...]]:
        before = ", ".join(f"lag(number, {back}) OVER turns" for back in range(1, MAX_TURNS))
        found = self._times.ask(
            f"SELECT has_place, {before} "
            "FROM (SELECT *, is_turn AND time IS NOT NULL AS has_place FROM times) "
            f"WINDOW turns AS (PARTITION BY chat, has_place ORDER BY {self._by_time}) "
            "ORDER BY number"
        )
        for has_place, *numbers in found:
            yield tuple(number for number in numbers[::-1] if has_place and number is not None)

    def _steps(self, within: str) -> _Steps:
        counts = self._times.ask(
            "SELECT total(step > 0), total(step < 0), total(step = 0) FROM ("
            f"SELECT time - lag(time) OVER ({within} ORDER BY number) AS step "
            "FROM times WHERE chat IS NOT NULL AND time IS NOT NULL)"
        )
        return _Steps(*map(int, next(counts)))

    def _seconds(self, cell: str, order: DateOrder) -> float | None:
        if moment := moment_of(cell, order):
            self.has_dates = True
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        clock = clock_of(cell)
        return None if clock is None else 3600 * clock.hour + 60 * clock.minute + clock.second
