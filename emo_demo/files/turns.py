"""What is judged for each row: its message, after the turns that came before it."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator

from emo_demo.files.columns import Columns
from emo_demo.files.headers import distinct_names
from emo_demo.files.rows import Row, Stream, Table
from emo_demo.files.scratch import SpooledRows
from emo_demo.files.time_order import TimeOrder
from emo_demo.formatting import shortened
from emo_demo.limits import MAX_TURNS

Turns = tuple[str, ...]

# Conversations may be interleaved. Past this many, the one silent for longest starts afresh.
MOST_OPEN_CONVERSATIONS = 50_000
_BETWEEN_TURNS = " || "


class Context:
    """Gives each row with its turns, in the file's order."""

    def __init__(self, table: Table | Stream, columns: Columns, is_suite: bool = False) -> None:
        self.notes: list[str] = []
        self.order: TimeOrder | None = None  # None if it is the file's
        self._columns = columns
        is_lone = len(columns.turns) == 1 and not columns.is_chat
        self._may_hold_a_chat = is_lone and (is_suite or columns.label is not None)
        self._rows: Iterable[Row] = table.rows
        if columns.is_chat and columns.time is not None and not columns.is_in_order:
            rows = table.rows if isinstance(table, Table) else SpooledRows(table.rows)
            order = TimeOrder(rows, columns)
            self._rows, self._row = rows, rows.__getitem__
            self.order = None if order.is_the_files else order
            self.notes += order.notes(shortened(distinct_names(table.header)[columns.time], 40))

    def __iter__(self) -> Iterator[tuple[Row, Turns]]:
        if self.order:
            return self._by_time(self.order)
        if self._columns.is_chat:
            return self._as_they_come()
        return ((row, self._own_turns(row)) for row in self._rows)

    def _by_time(self, order: TimeOrder) -> Iterator[tuple[Row, Turns]]:
        place = self._columns.turns[0]
        for row, earlier in zip(self._rows, order.earlier(), strict=True):
            yield row, tuple(turn.cells[place] for turn in (*map(self._row, earlier), row))

    def _as_they_come(self) -> Iterator[tuple[Row, Turns]]:
        latest: OrderedDict[str, Turns] = OrderedDict()
        for row in self._rows:
            turns = self._own_turns(row)
            if (chat := self._columns.conversation_of(row)) and turns[-1].strip():
                turns = latest.pop(chat, ()) + turns
                latest[chat] = turns[1 - MAX_TURNS :]
                if len(latest) > MOST_OPEN_CONVERSATIONS:
                    latest.popitem(last=False)
            yield row, turns

    def _own_turns(self, row: Row) -> Turns:
        turns = without_leading_blanks(tuple(row.cells[place] for place in self._columns.turns))
        if self._may_hold_a_chat:
            return tuple(turns[0].rsplit(_BETWEEN_TURNS, MAX_TURNS - 1))
        return turns


def without_leading_blanks(turns: Turns) -> Turns:
    while len(turns) > 1 and not turns[0].strip():
        turns = turns[1:]
    return turns
