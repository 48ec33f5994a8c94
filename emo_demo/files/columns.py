"""Which columns of a table hold the text, the speaker and so on."""

from collections.abc import Sequence
from dataclasses import dataclass

from emo_demo.files import headers
from emo_demo.files.dates import DateOrder
from emo_demo.files.rows import ONE_CHAT, Row

# What exports write for a missing id. Strangers who share one are no chat.
NO_ID = frozenset(("-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "\\n"))


@dataclass(frozen=True)
class ColumnChoices:
    """What the user named. Whatever is left out is proposed from the file; `""` means none."""

    text: str | None = None
    turns: tuple[str, ...] = ()
    speaker: str | None = None
    conversation: str | None = None
    label: str | None = None
    time: str | None = None
    dates: DateOrder | None = None
    one_chat: bool = False


@dataclass(frozen=True)
class Columns:
    """Places in a row. Rows are context for each other only inside a conversation."""

    turns: tuple[int, ...]
    speaker: int | None = None
    conversation: int | None = None
    label: int | None = None
    time: int | None = None
    one_chat: bool = False  # the user says that the whole table is one conversation
    date_order: DateOrder | None = None  # the user's answer, where the file does not tell
    clock: int | None = None  # the times of day, where `time` has only dates
    is_in_order: bool = False  # a chat's export, whatever its times say
    doubted: int | None = None  # it is called like a conversation, and does not look like one

    @property
    def is_chat(self) -> bool:
        return len(self.turns) == 1 and (self.one_chat or self.conversation is not None)

    @property
    def taken(self) -> set[int | None]:
        return {*self.turns, self.speaker, self.conversation, self.label, self.time, self.clock}

    def speaker_of(self, row: Row) -> str:
        return _cell(row, self.speaker)

    def time_of(self, row: Row) -> str:
        """As typed, since only the reader can say whether 03/04 is in March."""
        return (day := _cell(row, self.time)) and f"{day} {_cell(row, self.clock)}".rstrip()

    def conversation_of(self, row: Row) -> str:
        """Blank for a row that stands alone."""
        name = ONE_CHAT if self.one_chat else _cell(row, self.conversation)
        return "" if name.lower() in NO_ID else name

    def others(self, header: Sequence[str]) -> dict[str, int]:
        """The names and places of the columns with no role, such as a channel or an assignee."""
        taken = self.taken | headers.result_places(header)
        names = enumerate(headers.distinct_names(header))
        return {name: place for place, name in names if place not in taken}


def describe_columns(header: Sequence[str], columns: Columns) -> str:
    names = headers.distinct_names(header)
    kind = "turns" if len(columns.turns) > 1 else "messages"
    parts = [f"{kind} in {', '.join(f'“{names[place]}”' for place in columns.turns)}"]
    roles = {"speakers": columns.speaker, "chats": columns.conversation, "labels": columns.label}
    parts += [f"{role} in “{names[place]}”" for role, place in roles.items() if place is not None]
    return "; ".join(parts + ["all as one chat"] * columns.one_chat)


def _cell(row: Row, place: int | None) -> str:
    return "" if place is None else row.cells[place].strip()
