"""What is judged for each row: its message, after the turns that came before it."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator

from emo_demo.files.columns import Columns
from emo_demo.files.rows import Row
from emo_demo.limits import MAX_TURNS

Turns = tuple[str, ...]

# Conversations may be interleaved. Past this many, the one silent for longest starts afresh.
MOST_OPEN_CONVERSATIONS = 50_000


def with_turns(rows: Iterable[Row], columns: Columns) -> Iterator[tuple[Row, Turns]]:
    latest: OrderedDict[str, Turns] = OrderedDict()
    for row in rows:
        turns = without_leading_blanks(tuple(row.cells[place] for place in columns.turns))
        chat = columns.conversation_of(row)
        if columns.is_chat and chat and turns[-1].strip():
            turns = latest.pop(chat, ()) + turns
            latest[chat] = turns[1 - MAX_TURNS :]
            if len(latest) > MOST_OPEN_CONVERSATIONS:
                latest.popitem(last=False)
        yield row, turns


def without_leading_blanks(turns: Turns) -> Turns:
    while len(turns) > 1 and not turns[0].strip():
        turns = turns[1:]
    return turns
