"""Propose a table's columns from their names and its first rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain

from emo_demo.errors import InputError
from emo_demo.files import headers
from emo_demo.files.columns import NO_ID, ColumnChoices, Columns
from emo_demo.files.dates import DateOrder, clock_of, moment_of
from emo_demo.files.rows import OrderedTimes, Question, Row, Table, TypedCell
from emo_demo.formatting import shortened
from emo_demo.limits import MAX_TURNS

SAMPLE_ROWS = 500
_MOST_NAMED, _LONGEST_NAME = 12, 60
_YES_OR_NO = frozenset(("yes", "no", "true", "false"))
_CLOCK = re.compile(r"\d:\d")
_WORDED_TIME = re.compile(r"\d:\d|\d\W?[^\W\d]{3}|[^\W\d]{3}\W+\d|\d/\d")
_WORD = re.compile(r"[^\W\d_]{2}\S*")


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
    if choices.one_chat and (choices.conversation or len(choices.turns) > 1):
        raise InputError("Give --one-chat without --conversation or several --turn columns.")
    if len(choices.turns) > MAX_TURNS:
        raise InputError(f"Give at most {MAX_TURNS} turn columns, not {len(choices.turns)}.")
    named = choices.turns or ((choices.text,) if choices.text else ())
    turns = tuple(map(found.take, named))
    speaker, conversation, label, time = (
        found.take(name) if name else None
        for name in (choices.speaker, choices.conversation, choices.label, choices.time)
    )
    turns = turns or found.propose_turns()
    found.refuse_nested(turns)
    if choices.label is None:
        label = found.first(headers.LABEL_NAMES, headers.FEELING_NAMES)
    doubted = None
    if choices.conversation is None and len(turns) == 1 and not choices.one_chat:
        conversation, doubted = found.propose_conversation(turns[0], speaker)
    if choices.speaker is None and len(turns) == 1:
        speaker = found.propose_speaker(choices.one_chat or conversation is not None)
    if choices.time is None:
        time = found.propose_time(conversation)
    return Columns(
        *(turns, speaker, conversation, label, time, choices.one_chat, choices.dates),
        clock=None if time is None else found.propose_clock(time),
        is_in_order=any(isinstance(name, OrderedTimes) for name in header),
        doubted=doubted,
    )


def looks_like_one_chat(rows: Sequence[Row], columns: Columns) -> bool:
    """Whether to offer `one_chat`: a few people take turns, and each row is judged alone."""
    if columns.is_chat or len(columns.turns) > 1 or columns.doubted is not None:
        return False
    return _take_turns(list(map(columns.speaker_of, rows[:SAMPLE_ROWS])))


def doubted_name(header: Sequence[str], columns: Columns) -> str:
    """The column to offer as the conversation, if each row is judged alone."""
    if columns.is_chat or len(columns.turns) > 1 or columns.doubted is None:
        return ""
    return shortened(headers.distinct_names(header)[columns.doubted], _LONGEST_NAME)


def chat_hints(table: Table, columns: Columns) -> list[str]:
    if name := doubted_name(table.header, columns):
        remedy = f"If those that share a “{name}” are a chat, choose it with --conversation."
    elif looks_like_one_chat(table.rows, columns):
        remedy = "If they are one chat, give --one-chat or add a chat column."
    else:
        return []
    return [f"Each row was judged alone. {remedy}"]


class _Header:
    def __init__(self, file: str, header: Sequence[str], rows: Sequence[Row]) -> None:
        self.file, self.rows = file, rows
        self.questions = {p: name for p, name in enumerate(header) if isinstance(name, Question)}
        self.names = headers.distinct_names(header)
        # In a results file, `emotion` is our guess and must not pass for the right answer.
        ours = headers.result_places(header)
        self.free = {p: headers.plain_name(n) for p, n in enumerate(self.names) if p not in ours}

    def take(self, name: str) -> int:
        plain = headers.plain_name(name)
        spellings = [*enumerate(self.names), *((p, q.wording) for p, q in self.questions.items())]
        spellings += [(place, shortened(own, _LONGEST_NAME)) for place, own in spellings]
        places = [place for place, own in spellings if own == name] or [
            place for place, own in spellings if headers.plain_name(own) == plain
        ]
        if not places:
            raise InputError(f"{self.file} has no column “{name}”: choose {_listed(self.names)}.")
        self.free.pop(places[0], None)
        return places[0]

    def first(self, *kinds: Set[str]) -> int | None:
        return next(self._filled(*kinds), None)

    def propose_turns(self) -> tuple[int, ...]:
        places = [place for name in headers.TURN_NAMES for place in self._called({name})[:1]]
        if not places:
            called = self._called(headers.TEXT_NAMES)
            blank = [place for place in called if not any(self._values(place))]
            called = [place for place in called if place not in blank]
            # `Review` may be a number of stars, with the words in another column.
            worded = [place for place in called if self._wordiness(place)]
            # A column named for messages may only start late, so no other wins over it unasked.
            unnamed = self._prose(self.free) + ([] if called else blank)
            places = self._answers() or worded or unnamed or called
            nested = list(filter(self._is_nested, self.free))  # to be refused for what it is
            places = places or nested[:1] or list(self.free or range(len(self.names)))
            if len(places) > 1:
                places.sort(key=self._wordiness, reverse=True)
                raise AmbiguousTextError(self.file, list(map(self._shown, places)))
        for place in places:
            self.free.pop(place, None)
        return tuple(places)

    def refuse_nested(self, turns: Sequence[int]) -> None:
        for place in turns:
            if self._is_nested(place):
                raise InputError(
                    f"“{self.names[place][:60]}” in {self.file} holds nested JSON, not messages: "
                    'write each row as {"text": "..."}, or choose another key with --text.'
                )

    def propose_speaker(self, is_chat: bool) -> int | None:
        if (place := self.first(headers.SPEAKER_NAMES)) is not None:
            return place
        place = self.first(headers.AUTHOR_NAMES)
        return place if place is None or is_chat or _repeat(self._values(place)) else None

    def propose_conversation(self, text: int, speaker: int | None) -> tuple[int | None, int | None]:
        """With a column that only has the name for it, if there is no better."""
        if speaker is None:
            speaker = self.first(headers.SPEAKER_NAMES, headers.AUTHOR_NAMES)
        places = list(self._filled(headers.CONVERSATION_NAMES))
        clear = next((p for p in places if self._holds_conversations(p, text, speaker)), None)
        shared = (p for p in places if clear is None and self._shared(text, p))
        return clear, next(shared, None)

    def propose_time(self, conversation: int | None) -> int | None:
        """`Time` may be minutes spent or the clock beside a `Date`, and `Created` the ticket's."""
        named = self._called(headers.TIME_NAMES)
        named += [p for p, name in self.free.items() if headers.may_name_a_time(name)]
        places = [p for p in named if self._holds_dates(p)] or list(filter(self._is_timely, named))
        moving = (p for p in places if self._varies_within(p, conversation))
        return next(chain(moving, places), None)

    def propose_clock(self, time: int) -> int | None:
        if any(":" in value for value in self._first_values(time)):
            return None
        clocks = filter(self._holds_clocks, self._called(headers.TIME_NAMES))
        return next((place for place in clocks if place != time), None)

    def _holds_dates(self, place: int) -> bool:
        values = self._first_values(place)
        return 2 * sum(bool(moment_of(v, DateOrder.DAY_FIRST)) for v in values) > len(values)

    def _is_timely(self, place: int) -> bool:
        """A clock, `5 March` or `2 days ago`: no date can be read, and the user is told so."""
        form = _WORDED_TIME if self.free[place] in headers.TIME_NAMES else _CLOCK
        return any(map(form.search, self._first_values(place)))

    def _holds_clocks(self, place: int) -> bool:
        values = self._first_values(place)
        return 2 * sum(map(bool, map(clock_of, values))) > len(values)

    def _varies_within(self, place: int, conversation: int | None) -> bool:
        groups = () if conversation is None else self._shared(place, conversation)
        return any(len(set(values) - {""}) > 1 for values in groups)

    def _holds_conversations(self, place: int, text: int, speaker: int | None) -> bool:
        """A `session` may be a talk that strangers rated, and a `ticket` their kind of seat."""
        name, values = self.free[place], set(map(str.lower, self._values(place))) - {"", *NO_ID}
        if values <= _YES_OR_NO:
            return False
        is_session = name.startswith("session")
        if not is_session and name.endswith(("id", "no", "number")):
            return True
        if self.questions or headers.names_respondents(self.names):
            return False
        if not is_session and (name != "ticket" or all(re.search(r"\d", v) for v in values)):
            return True
        if headers.names_answers(self.names[text]):
            return False
        if speaker is None:
            return name == "sessionid"
        groups = self._shared(speaker, place)
        return 2 * sum(map(_take_turns, groups)) >= len(groups)

    def _shared(self, place: int, by: int) -> list[list[str]]:
        """A column's values in each group of several rows."""
        groups = defaultdict(list)
        for name, value in zip(self._values(by), self._values(place), strict=True):
            groups[name].append(value)
        return [values for name, values in groups.items() if name and len(values) > 1]

    def _filled(self, *kinds: Set[str]) -> Iterator[int]:
        places = (place for kind in kinds for place in sorted(self._called(kind), key=self._is_id))
        return (place for place in places if any(self._values(place)))

    def _first_values(self, place: int) -> list[str]:
        return [value[:100] for value in self._values(place) if value][:20]

    def _answers(self) -> list[int]:
        """A survey's open questions, or else whichever of its questions got sentences."""
        answered = [p for p in self.questions if p in self.free and self._wordiness(p)]
        return self._prose([p for p in answered if self.questions[p].is_open] or answered)

    def _prose(self, places: Iterable[int]) -> list[int]:
        other_roles = headers.SPEAKER_NAMES | headers.AUTHOR_NAMES | headers.LABEL_NAMES
        places = (p for p in places if self.free[p] not in other_roles | headers.TIME_NAMES)
        words = {place: self._wordiness(place) for place in places}
        most = max(words.values(), default=0)
        enough = min(most, 3, max(1.5, most / 2))
        return [place for place, count in words.items() if count and count >= enough]

    def _shown(self, place: int) -> str:
        """`Q7` says less than its wording, if that is short enough to type and is its alone."""
        wordings = [question.wording for question in self.questions.values()]
        wording = self.questions[place].wording if place in self.questions else ""
        is_clear = 0 < len(wording) <= _LONGEST_NAME and wordings.count(wording) == 1
        return wording if is_clear else self.names[place]

    def _is_id(self, place: int) -> bool:
        """A name reads better than the id beside it, but only an id tells two chats apart."""
        name = self.free[place]
        return name.endswith("id") != (name in headers.CONVERSATION_NAMES)

    def _is_nested(self, place: int) -> bool:
        cells = [row.cells[place] for row in self.rows if row.cells[place]]
        nested = sum(isinstance(c, TypedCell) and isinstance(c.value, list | dict) for c in cells)
        return nested > len(cells) / 2

    def _called(self, kind: Set[str]) -> list[int]:
        return [place for place, name in self.free.items() if name in kind]

    def _values(self, place: int) -> list[str]:
        return [row.cells[place].strip() for row in self.rows]

    def _wordiness(self, place: int) -> float:
        """Words in a cell, on average. An emoji counts as one."""
        if self._is_nested(place):
            return 0
        filled = [value[:500] for value in self._values(place) if value]
        counts = [len(_WORD.findall(value)) or not value.isascii() for value in filled]
        return sum(counts) / max(len(counts), 1)


def _repeat(names: Sequence[str]) -> bool:
    """People who each write once are an inbox, not a chat."""
    return len(set(names)) <= max(2, len(names) * 2 / 3)


def _take_turns(speakers: Sequence[str]) -> bool:
    named = list(filter(None, speakers))
    return len(set(named)) > 1 and _repeat(named)


def _listed(names: Sequence[str]) -> str:
    shown = [f"“{shortened(name, _LONGEST_NAME)}”" for name in names[:_MOST_NAMED]]
    shown += ["another"] * (len(names) > _MOST_NAMED)
    return " or ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))
