"""The findings in words, the same on the page, on paper and in the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from emo_demo.files.dates import day_text
from emo_demo.files.headers import distinct_names
from emo_demo.files.results import Value
from emo_demo.formatting import counted, percent, shortened
from emo_demo.review.findings.answers import Findings
from emo_demo.review.findings.conversations import Conversation
from emo_demo.review.findings.groups import Grouping
from emo_demo.review.findings.outline import Outline
from emo_demo.review.questions import Whose

UPSET_MEANS = "Upset means anger, disgust or sadness."
_OPENING = (
    *("conversation", "outcome", "got_worse", "ended_upset"),
    *("first_mood", "lowest_mood", "last_mood", "first_emotion", "lowest_emotion", "last_emotion"),
    *("quote", "quote_line"),
)
_ENDING = ("started", "ended", "messages", "counted_messages", "upset_messages")


class Figure(NamedTuple):
    title: str
    value: str
    detail: str


def scope(findings: Findings) -> str:
    outline, days = findings.outline, set(findings.days.values())
    parts = [counted(len(findings.rows), "message")]
    if outline.whose != Whose.EVERYONE:
        parts.append(f" from {outline.whose}")
    if findings.document.has_chats:
        parts.append(f" in {counted(len(outline.chats), 'conversation')}")
    if days:
        parts.append(", " + " to ".join(map(day_text, sorted({min(days), max(days)}))))
    only = f" Only the file's first {len(findings.document.turns):,} rows are scored so far."
    return "".join(parts) + "." + only * findings.is_partial


def whose_note(outline: Outline) -> str:
    if outline.sides:
        return outline.sides.reason
    is_needed = outline.document.has_chats
    return "Nothing tells customers from agents, so everyone's messages count." * is_needed


def date_note(findings: Findings) -> str:
    outline = findings.outline
    if doubt := outline.open_question:
        return f"There is no trend, since the file does not tell whether {doubt} has the day first."
    if (place := findings.document.columns.time) is None:
        return ""
    column = shortened(distinct_names(findings.document.table.header)[place], 40)
    if not findings.days:
        return f"There is no trend, since “{column}” holds no date that can be read."
    undated = len(findings.rows) - len(findings.days)
    left_out = f" Left out of the trend: {counted(undated, 'message')} with none that can be read."
    return f"Dates are from “{column}”." + left_out * bool(undated)


def figures(findings: Findings) -> Iterator[Figure]:
    rate = findings.rate
    of_all = f"{rate.upset:,} of {counted(rate.messages, 'message')}"
    yield Figure("Upset", percent(rate.value), f"{of_all}; 95% interval {rate.interval_text}")
    if findings.document.has_chats and len(findings.conversations) > 1:
        courses = [found.course for found in findings.conversations if found.course]
        ended = f"{sum(course.ended_upset for course in courses):,} of {len(courses):,}"
        worse = counted(sum(course.got_worse for course in courses), "conversation")
        yield Figure("Ended upset", ended, f"{worse} got worse")
    if trend := findings.trend:
        earlier, later = percent(trend.earlier.value), percent(trend.later.value)
        yield Figure(
            "Trend", trend.direction, f"{earlier} upset before {trend.turn}, {later} since"
        )
    for theme in findings.themes[:1]:
        detail = f"{len(theme.rows):,} of {counted(rate.upset, 'upset message')}"
        yield Figure("Largest theme", theme.name, detail)
    unsure = f"{findings.unsure:,} of {counted(rate.messages, 'verdict')}"
    yield Figure("Unsure", percent(findings.unsure / rate.messages), f"{unsure} had a close second")


def standout(grouping: Grouping) -> str:
    if not grouping.standout:
        return "No group is clearly more upset than the rest." * (len(grouping.groups) > 1)
    group, rest = grouping.standout
    return (
        f"“{shortened(group.name, 40)}” stands out: {percent(group.rate.value)} upset, "
        f"against {percent(rest.value)} for the rest."
    )


def conversation_table(findings: Findings) -> tuple[list[str], Iterator[list[Value]]]:
    """A row for each, worst first. The columns grouped by are as on its last row."""
    document, moods, outline = findings.document, findings.moods, findings.outline
    times = document.times()
    groups = list(map(outline.values, outline.by))
    theirs = [f"by_{name}" if name in _OPENING + _ENDING else name for name in outline.by]

    def cells(conversation: Conversation) -> list[Value]:
        name, rows, counted_rows, course = conversation
        told: list[Value] = [None] * 10
        if course:
            moments = (course.first, course.lowest, course.last)
            told = [
                *(course.got_worse, course.ended_upset),
                *(round(moods.valences[row], 2) for row in moments),
                *(moods.labels[row] for row in moments),
                shortened(findings.text(course.telling), 1_000),
                document.table.rows[course.telling].line,
            ]
        return [
            *(name, conversation.outcome, *told),
            *(values[rows[-1]] for values in groups),
            *(times[rows[0]], times[rows[-1]], len(rows), counted_rows),
            course.upset if course else 0,
        ]

    return [*_OPENING, *theirs, *_ENDING], map(cells, findings.conversations)
