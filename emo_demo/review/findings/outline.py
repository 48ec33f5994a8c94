"""What a file tells before it is scored: its dates, conversations, sides and groups."""

from functools import cached_property

import numpy as np

from emo_demo.errors import InputError
from emo_demo.files.dates import read_dates
from emo_demo.files.headers import distinct_names, plain_name
from emo_demo.formatting import shortened
from emo_demo.review.document import Document
from emo_demo.review.findings.conversations import find_chats
from emo_demo.review.findings.groups import filled_in, promise
from emo_demo.review.findings.sides import find_sides
from emo_demo.review.questions import Questions, Whose

MOST_GROUPINGS = 4  # as many as fit on the sheets
_MOST_PROPOSED = 2
_SAMPLE_ROWS = 5_000


class Outline:
    """Raises `InputError` if the questions name what the file does not have."""

    def __init__(self, document: Document, questions: Questions) -> None:
        self.document, self.questions = document, questions
        self.times, self.doubt = read_dates(document.times(), document.columns.date_order)
        self.chats = find_chats(document)
        self.sides = find_sides(document, [chat.rows for chat in self.chats], questions.agents)
        self.whose = questions.whose if self.sides else Whose.EVERYONE
        self.included = np.ones(len(document.turns), dtype=bool)
        if self.sides and self.whose != Whose.EVERYONE:
            self.included = np.array(self.sides.is_agent) == (self.whose == Whose.AGENTS)
        by = self._proposed() if questions.by is None else map(self._column, questions.by)
        self.by = list(dict.fromkeys(by))
        if len(self.by) > MOST_GROUPINGS:
            raise InputError(f"Group by at most {MOST_GROUPINGS} columns, not {len(self.by)}.")

    @property
    def open_question(self) -> str:
        """A date that keeps the trend from being drawn."""
        return "" if self.document.columns.date_order else self.doubt

    @cached_property
    def groupable(self) -> dict[str, int]:
        names = enumerate(distinct_names(self.document.table.header))
        return {name: place for place, name in names if place not in self.document.columns.turns}

    def values(self, column: str) -> list[str]:
        return filled_in(self.document.column(self.groupable[column]), self.chats)

    def _column(self, typed: str) -> str:
        same = (name for name in self.groupable if plain_name(name) == plain_name(typed))
        if found := typed if typed in self.groupable else next(same, ""):
            return found
        names = shortened(", ".join(f"“{name}”" for name in self.groupable), 300)
        remedy = f"choose among {names}" if names else "leave out --by"
        raise InputError(
            f"{self.document.table.name} has no column “{typed}” to group by: {remedy}."
        )

    def _proposed(self) -> list[str]:
        table, columns = self.document.table, self.document.columns
        places = set(columns.others(table.header).values())
        if self.whose != Whose.CUSTOMERS and columns.speaker is not None:
            places.add(columns.speaker)
        sample = table.rows[:: len(table.rows) // _SAMPLE_ROWS + 1]
        ranks = {
            name: promise(name, [row.cells[place].strip() for row in sample])
            for name, place in self.groupable.items()
            if place in places and not self._is_one_side(place)
        }
        return sorted(filter(ranks.get, ranks), key=lambda name: -ranks[name])[:_MOST_PROPOSED]

    def _is_one_side(self, place: int) -> bool:
        return bool(self.sides and self.sides.place == place and self.whose == Whose.CUSTOMERS)
