"""Which columns of a table hold the text, the speaker and so on."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass

from emo_demo.errors import InputError
from emo_demo.files import headers
from emo_demo.files.formulas import is_guarded
from emo_demo.files.rows import Row
from emo_demo.limits import MAX_TURNS

SAMPLE_ROWS = 500
_MOST_NAMED = 12
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(frozen=True)
class ColumnChoices:
    """What the user named. Whatever is left out is proposed from the file; `""` means none."""

    text: str | None = None
    turns: tuple[str, ...] = ()
    speaker: str | None = None
    conversation: str | None = None
    label: str | None = None


@dataclass(frozen=True)
class Columns:
    """Places in a row. With one turn, a speaker or a conversation makes the rows a chat."""

    turns: tuple[int, ...]
    speaker: int | None = None
    conversation: int | None = None
    label: int | None = None

    @property
    def is_chat(self) -> bool:
        return len(self.turns) == 1 and (self.speaker, self.conversation) != (None, None)


class AmbiguousTextError(InputError):
    """Several columns could hold the messages."""

    def __init__(self, file: str, candidates: Sequence[str]) -> None:
        super().__init__(
            f"It is not clear which column of {file} holds the messages: "
            f"choose {_listed(candidates)} with --text."
        )
        self.candidates = candidates  # the likeliest first


def choose_columns(
    file: str, header: Sequence[str], rows: Sequence[Row], choices: ColumnChoices | None = None
) -> Columns:
    """`rows` need only be the first `SAMPLE_ROWS`."""
    choices = choices or ColumnChoices()
    found = _Header(file, header, rows[:SAMPLE_ROWS])
    if choices.text and choices.turns:
        raise InputError("Give --text or --turn, not both.")
    if len(choices.turns) > MAX_TURNS:
        raise InputError(f"Give at most {MAX_TURNS} turn columns, not {len(choices.turns)}.")
    named = choices.turns or ((choices.text,) if choices.text else ())
    turns = tuple(map(found.take, named))
    speaker, conversation, label = (
        found.take(name) if name else None
        for name in (choices.speaker, choices.conversation, choices.label)
    )
    turns = turns or found.propose_turns()
    if choices.label is None:
        label = found.first(headers.LABEL_NAMES, headers.FEELING_NAMES)
    if choices.conversation is None and len(turns) == 1:
        conversation = found.first(headers.CONVERSATION_NAMES)
    if choices.speaker is None and len(turns) == 1:
        speaker = found.propose_speaker(conversation is not None)
    return Columns(turns, speaker, conversation, label)


def describe_columns(header: Sequence[str], columns: Columns) -> str:
    names = headers.distinct_names(header)
    kind = "turns" if len(columns.turns) > 1 else "messages"
    parts = [f"{kind} in {', '.join(f'“{names[place]}”' for place in columns.turns)}"]
    roles = {"speakers": columns.speaker, "chats": columns.conversation, "labels": columns.label}
    parts += [f"{role} in “{names[place]}”" for role, place in roles.items() if place is not None]
    return "; ".join(parts)


class _Header:
    def __init__(self, file: str, header: Sequence[str], rows: Sequence[Row]) -> None:
        self.file, self.rows = file, rows
        self.names = headers.distinct_names(header)
        self.free = {place: headers.plain_name(name) for place, name in enumerate(self.names)}
        # In a results file, `emotion` is our guess and must not pass for the right answer.
        starts = [p for p, name in enumerate(header) if re.fullmatch("(emo_)*status", name)]
        if starts and is_guarded(header):
            self.free = {place: name for place, name in self.free.items() if place < starts[-1]}

    def take(self, name: str) -> int:
        plain = headers.plain_name(name)
        places = [place for place, own in enumerate(self.names) if own == name] or [
            place for place, own in enumerate(self.names) if headers.plain_name(own) == plain
        ]
        if not places:
            raise InputError(f"{self.file} has no column “{name}”: choose {_listed(self.names)}.")
        self.free.pop(places[0], None)
        return places[0]

    def first(self, *kinds: Set[str]) -> int | None:
        places = (place for kind in kinds for place in self._called(kind))
        return next((place for place in places if any(self._values(place))), None)

    def propose_turns(self) -> tuple[int, ...]:
        places = [place for name in headers.TURN_NAMES for place in self._called({name})[:1]]
        if not places:
            called = self._called(headers.TEXT_NAMES)
            called = [place for place in called if any(self._values(place))] or called
            # `Review` may be a number of stars, with the words in another column.
            worded = [place for place in called if self._wordiness(place)]
            places = worded or self._prose() or called or list(self.free or range(len(self.names)))
            if len(places) > 1:
                places.sort(key=self._wordiness, reverse=True)
                raise AmbiguousTextError(self.file, [self.names[place] for place in places])
        for place in places:
            self.free.pop(place, None)
        return tuple(places)

    def propose_speaker(self, has_conversations: bool) -> int | None:
        if has_conversations:
            return self.first(headers.SPEAKER_NAMES, headers.AUTHOR_NAMES)
        if (place := self.first(headers.SPEAKER_NAMES)) is None:
            return None
        # Senders who each write once are an inbox, not a chat.
        values = self._values(place)
        return place if len(set(values)) <= max(2, len(values) * 2 / 3) else None

    def _prose(self) -> list[int]:
        other_roles = headers.SPEAKER_NAMES | headers.AUTHOR_NAMES | headers.LABEL_NAMES
        words = {p: self._wordiness(p) for p, name in self.free.items() if name not in other_roles}
        most = max(words.values(), default=0)
        enough = min(most, 3, max(1.5, most / 2))
        return [place for place, count in words.items() if count and count >= enough]

    def _called(self, kind: Set[str]) -> list[int]:
        return [place for place, name in self.free.items() if name in kind]

    def _values(self, place: int) -> list[str]:
        return [row.cells[place].strip() for row in self.rows]

    def _wordiness(self, place: int) -> float:
        """Words in a cell, on average. An emoji counts as one."""
        filled = [value[:500] for value in self._values(place) if value]
        counts = [len(_WORD.findall(value)) or not value.isascii() for value in filled]
        return sum(counts) / max(len(counts), 1)


def _listed(names: Sequence[str]) -> str:
    shown = [f"“{name[:60]}”" for name in names[:_MOST_NAMED]]
    shown += ["another"] * (len(names) > _MOST_NAMED)
    return " or ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))
