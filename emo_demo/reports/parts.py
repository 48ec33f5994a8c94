"""Findings as pieces of HTML, with no script. Whatever came from a user is escaped here."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from emo_demo.files.dates import day_text
from emo_demo.formatting import counted, percent, shortened, signed
from emo_demo.review.findings.answers import Findings
from emo_demo.review.findings.conversations import Conversation
from emo_demo.review.findings.groups import Grouping
from emo_demo.review.findings.themes import FEWEST_MESSAGES, Theme
from emo_demo.review.findings.trends import Period, Trend

_MOST_TICKS = 6


class Heading(NamedTuple):
    title: str
    hint: str


def remark(sentence: str) -> str:
    return f'<p class="emo-remark">{escape(sentence)}</p>'


def figures(found: Iterable[tuple[str, str, str]]) -> str:
    """Each is a title, a value and a line of detail."""
    tiles = "".join(
        f"<div><dt>{escape(title)}</dt><dd><b>{escape(value)}</b>{escape(detail)}</dd></div>"
        for title, value, detail in found
    )
    return f'<dl class="emo-figures">{tiles}</dl>'


def interval_row(name: str, hits: int, rows: int, interval: tuple[float, float], rate: str) -> str:
    (low, high), shown = interval, escape(shortened(name, 60))
    return (
        f'<div class="emo-share"><span title="{shown}">{shown}</span>'
        f'<div aria-hidden="true"><i style="left:{low:.1%};right:{1 - high:.1%}"></i>'
        f'<s style="left:{hits / rows:.1%}"></s></div><b>{rate}</b>'
        f"<small>{hits:,} of {rows:,} · {percent(low)} to {percent(high)}</small></div>"
    )


def group_rows(grouping: Grouping) -> list[str]:
    return [
        interval_row(name, rate.upset, rate.messages, (rate.low, rate.high), percent(rate.value))
        for name, _, rate in grouping.groups
    ]


def group_heading(grouping: Grouping) -> Heading:
    return Heading(
        f"By {shortened(grouping.column, 40)}", "The share upset, with its 95% interval."
    )


def trend_heading(trend: Trend | None) -> Heading:
    hint = f"The share upset by {trend.unit}, with 95% intervals." if trend else ""
    return Heading("Is it getting better?", hint)


def trend_chart(trend: Trend) -> str:
    highest = max(period.rate.high for period in trend.periods if period.rate)
    top = math.ceil(highest * 5) / 5
    every = math.ceil(len(trend.periods) / _MOST_TICKS)

    def column(place: int, period: Period) -> str:
        tick = f"<span>{period.label}</span>" * (place % every == 0)
        if not (rate := period.rate):
            return f'<li title="{period.label}: no messages">{tick}</li>'
        told = (
            f"{period.label}: {percent(rate.value)} upset, {rate.upset:,} of {rate.messages:,}; "
            f"95% interval {rate.interval_text}"
        )
        figure = f"<b>{percent(rate.value)}</b>" * (len(trend.periods) <= 14)
        return (
            f'<li title="{told}" aria-label="{told}">'
            f'<i style="bottom:{rate.low / top:.1%};top:{1 - rate.high / top:.1%}"></i>{figure}'
            f'<s style="bottom:{rate.value / top:.1%}"></s>{tick}</li>'
        )

    axis = "".join(f"<span>{percent(top * part)}</span>" for part in (1, 0.5, 0))
    columns = "".join(column(place, period) for place, period in enumerate(trend.periods))
    return f'<div class="emo-trend"><div aria-hidden="true">{axis}</div><ol>{columns}</ol></div>'


def themes_heading(findings: Findings) -> Heading:
    named = len({row for theme in findings.themes for row in theme.rows})
    hint = f"{named:,} of {len(findings.upset_rows):,} upset messages name one or more of these."
    return Heading("What are people upset about?", hint * bool(named))


def no_themes(findings: Findings) -> str:
    if not findings.upset_rows:
        return remark("No message reads as upset.")
    return remark(f"No subject comes up in {FEWEST_MESSAGES} or more upset messages.")


def theme(found: Theme, largest: int, quotes: int) -> str:
    said = "".join(f"<q>{escape(quote)}</q>" for quote in found.quotes[:quotes])
    words = [word for word in found.words if word != found.name.lower()]
    return (
        f'<div class="emo-theme"><p><b>{escape(found.name)}</b>'
        f"<small>{escape(', '.join(words))}</small><b>{len(found.rows):,}</b></p>"
        f'<i style="width:{len(found.rows) / largest:.1%}"></i>{said}</div>'
    )


def worst(findings: Findings) -> tuple[Heading, Sequence[Conversation]]:
    """Messages that stand alone are listed only if they are upset."""
    if findings.document.has_chats:
        hint = "Worst ending first. Moods run from −3 to +3."
        return Heading("Which conversations went bad?", hint), findings.conversations
    upset = [found for found in findings.conversations if found.course and found.course.upset]
    return Heading("The most upset messages", "Moods run from −3 to +3."), upset


def mood(findings: Findings, row: int, before: str = "") -> str:
    moods = findings.moods
    valence = moods.valences[row]
    kind = "upset" if moods.upset[row] else "glad" if round(valence) > 0 else ""
    unsure = '<abbr title="Unsure: the second emotion was close">?</abbr>' * int(moods.unsure[row])
    return (
        f'<span class="emo-mood {kind}"><small>{before}</small> '
        f"{escape(moods.labels[row])}{unsure} {signed(valence, 1)}</span>"
    )


def conversation(findings: Findings, found: Conversation) -> str:
    started, is_chat = findings.outline.times[found.rows[0]], findings.document.has_chats
    about = [counted(len(found.rows), "message") * is_chat, day_text(started) if started else ""]
    facts, moods, quote = " · ".join(filter(None, about)), "", ""
    if course := found.course:
        moments = {"first": course.first, "lowest": course.lowest, "last": course.last}
        shown = moments if found.counted > 1 else {"": course.last}
        moods = "".join(mood(findings, row, when) for when, row in shown.items())
        quote = f"<q>{escape(shortened(' '.join(findings.text(course.telling).split()), 170))}</q>"
    return (
        f'<div class="emo-conversation"><p><b>{escape(shortened(found.name, 40))}</b>'
        f"<span>{found.outcome * is_chat}</span><small>{facts}</small></p>"
        f"<p>{moods}</p>{quote}</div>"
    )
