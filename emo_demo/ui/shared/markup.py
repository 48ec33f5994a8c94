"""An analysis as pieces of HTML. Whatever came from a user is escaped here."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from emo_demo.analysis import STATUS_SENTENCES, STATUS_WORDS, Analysis, Turn
from emo_demo.formatting import percent, probability, shortened, signed
from emo_demo.heads.kinds import Choice, Declaration, Flags, Scale
from emo_demo.heads.results import Emoji, Emotion
from emo_demo.reports.sheet import PARTS_STYLE
from emo_demo.text.tokenizer import is_tag
from emo_demo.ui.shared import glossary
from emo_demo.ui.shared.palette import colour, face

_STYLES = [PARTS_STYLE, *sorted(Path(__file__).with_name("styles").glob("*.css"))]
STYLESHEET = f"<style>{''.join(path.read_text(encoding='utf-8') for path in _STYLES)}</style>"

_PLAIN_TITLES = {
    "neutral": "No strong feeling (neutral)",
    "others": "Not happy, sad or angry (others)",
}
_MOST_TOKENS_SHOWN = 1500


def heading(title: str, hint: str = "") -> str:
    return f'<div class="emo-heading"><h2>{escape(title)}</h2><span>{escape(hint)}</span></div>'


def notice(sentence: str) -> str:
    return f'<p class="emo-notice" role="status">{escape(sentence)}</p>'


def literal(text: str) -> str:
    """For a widget's label, which is Markdown. Only a code span keeps every character as text."""
    text = shortened(" ".join(text.split()), 40)
    is_inert = re.fullmatch(r"-?[^!-/:-@\[-`{-~]*", text)
    return text if is_inert else f"`{text.replace('`', 'ˋ')}`"


class Headline(NamedTuple):
    """The parts of a `banner`."""

    symbol: str
    title: str
    detail: str
    tint: str
    finer: str = ""


def headline(analysis: Analysis) -> Headline:
    """For a visitor or a room: the verdict, unless a notice must stand in its place."""
    if analysis.notice:
        return Headline("💬", "This sounds serious", analysis.notice, colour("neutral"))
    return verdict_headline(analysis)


def verdict_headline(analysis: Analysis) -> Headline:
    """The verdict of the checkpoint's foremost head."""
    if not analysis.answers:
        return Headline("🤷", "No reading", STATUS_SENTENCES[analysis.status], colour("neutral"))
    head, result = analysis.answers[0]
    verdict = head.verdict(result)
    if isinstance(head, Choice):
        finer = analysis.finer_word
        return _choice_headline(result)._replace(finer=finer and f"{verdict}: {finer}")
    if isinstance(head, Scale):
        mood = {"positive": "joy", "negative": "sadness"}.get(head.group_of(verdict), "neutral")
        detail = f"{signed(result.score, 1)} on a scale of {head.span}."
        return Headline("🌡️", head.level_name(result.label), detail, colour(mood))
    highest = probability(max(head.shares(result).values(), default=0))
    if isinstance(head, Flags):
        symbol, mood = ("🚫", "anger") if head.flagged(result) else ("✅", "neutral")
        detail = f"The highest score is {highest}."
        return Headline(symbol, verdict.capitalize(), detail, colour(mood))
    symbol, title = (result[0].emoji, "This emoji fits best") if result else ("🤷", "No emoji fits")
    return Headline(symbol, title, f"The model gives it {highest}.", colour("neutral"))


def _choice_headline(emotion: Emotion) -> Headline:
    first, second = emotion.ranking[:2]
    lead, runner_up = (probability(emotion.probabilities[label]) for label in (first, second))
    tint = colour(first, list(emotion.probabilities))
    if emotion.sure:
        title = _PLAIN_TITLES.get(first, f"This reads as {first}")
        return Headline(face(first), title, f"The model gives it {lead}.", tint)
    detail = f"{lead} against {runner_up} is not a safe lead."
    return Headline("🤔", f"Not sure: {first} or {second}", detail, tint)


def banner(symbol: str, title: str, detail: str, tint: str, finer: str = "") -> str:
    word = f' <b class="emo-finer">{escape(finer)}</b>' if finer else ""
    return (
        f'<div class="emo-verdict" role="status" style="--tint:{tint}">'
        f'<span class="emo-face" aria-hidden="true">{escape(symbol)}</span>'
        f"<div><strong>{escape(title)}</strong><span>{escape(detail)}{word}</span></div></div>"
    )


def behind_a_click(figures: str) -> str:
    return f'<details class="emo-key"><summary>Show the figures</summary>{figures}</details>'


def side_answers(analysis: Analysis) -> list[tuple[Declaration, Any]]:
    """The heads that get a `panel`: all but the two that the answer card draws its own way."""
    return [answer for answer in analysis.answers if answer[0].name not in ("emotion", "emoji")]


def skips_earlier_turns(analysis: Analysis, head: Declaration | None = None) -> bool:
    """Whether there are some, and this head, or else the whole checkpoint, does not read them."""
    heads = [head] if head else analysis.heads.values()
    has_earlier = any(turn.status == "ok" for turn in analysis.turns[:-1])
    return has_earlier and not any(one.reads_context for one in heads)


def panel_heading(analysis: Analysis, head: Declaration) -> str:
    hints = [head.hint]
    if isinstance(head, Flags):
        hints.append(f"{percent(head.threshold)} or more is flagged.")
    if skips_earlier_turns(analysis, head):
        hints.append("Reads only the last turn.")
    return heading(head.title, " ".join(hints))


def context_note(analysis: Analysis) -> str:
    note = '<p class="emo-caveat">This checkpoint reads only the last turn.</p>'
    return note if skips_earlier_turns(analysis) else ""


def panel(head: Declaration, result: Any) -> str:
    """Any head's result, by its kind."""
    if head.name == "emotion":
        return emotion_bars(result)
    outcome = f'<p class="emo-outcome">{escape(head.sentence(result))}</p>'
    if isinstance(head, Scale):
        low, high = int(head.labels[0]), int(head.labels[-1])
        ticks = "".join(f"<span>{signed(int(level))}</span>" for level in head.labels)
        return (
            f'{outcome}<div class="emo-scale">'
            f'<i style="left:{(result.score - low) / (high - low):.1%}"></i></div>'
            f'<div class="emo-ticks" aria-hidden="true">{ticks}</div>'
        )
    shares, flagged = head.shares(result), head.flagged(result) if isinstance(head, Flags) else ()
    shown = (
        [top for top in result.ranking[:3] if shares[top]] if isinstance(head, Choice) else shares
    )
    return outcome + bars(
        (head.words.get(own, own), shares[own], colour("anger" if own in flagged else "neutral"))
        for own in shown
    )


def emoji_row(suggestions: Sequence[Emoji]) -> str:
    buttons = "".join(
        f'<button type="button" data-copy="{escape(found.emoji)}" '
        f'aria-label="Copy {escape(found.emoji)} {probability(found.score)}">'
        f"<span>{escape(found.emoji)}</span> <small>{probability(found.score)}</small></button>"
        for found in suggestions
    )
    return f'<div class="emo-emoji">{buttons}</div>'


def emoji_list(suggestions: Sequence[Emoji], kind: str = "") -> str:
    items = "".join(
        f"<div><span>{escape(found.emoji)}</span><small>{probability(found.score)}</small></div>"
        for found in suggestions
    )
    return f'<div class="emo-suggested {kind}">{items}</div>'


def attention_chat(analysis: Analysis) -> str:
    """The turns as chat bubbles, each token shaded by its attention."""
    rows = []
    for side, turn in sides(analysis.turns):
        share = left_out(analysis, turn)
        if turn.status == "ok" and len(analysis.turns) > 1 and not skips_earlier_turns(analysis):
            share = f"weighs {percent(turn.weight)}"
        rows.append(bubble(side, tokens(turn, shaded=True), share))
    return scrolling("emo-chat", "Attention", "".join(rows), f"--tint:{headline(analysis).tint}")


def left_out(analysis: Analysis, turn: Turn) -> str:
    if turn is not analysis.turns[-1] and turn.status == "ok" and skips_earlier_turns(analysis):
        return "not read"
    reason = STATUS_WORDS.get(turn.status, "")
    return reason if turn.status in ("ok", "empty") else f"left out: {reason}"


def bubble(side: str, content: str, note: str = "") -> str:
    """`content` is HTML already."""
    return (
        f'<div class="emo-turn {side}"><div class="emo-bubble">{content or "…"}</div>'
        f'<span class="emo-weight">{escape(note)}</span></div>'
    )


def token_table(analysis: Analysis) -> str:
    rows = "".join(
        f'<tr><td class="emo-typed">{escape(turn.text)}</td>'
        f"<td>{tokens(turn, shaded=False)}</td></tr>"
        for turn in analysis.turns
        if turn.tokens
    )
    table = f"<table><tr><th>As typed</th><th>As the model gets it</th></tr>{rows}</table>"
    return scrolling("emo-tokens", "Tokens", table)


def context_comparison(with_context: Emotion, alone: Emotion) -> str:
    sides = "".join(
        f"<div><h3>{title}</h3>{emotion_bars(emotion)}</div>"
        for title, emotion in (
            ("With the earlier turns", with_context),
            ("The last turn alone", alone),
        )
    )
    if with_context.label == alone.label:
        outcome = f"The earlier turns leave {alone.label} on top."
    else:
        outcome = (
            f"The earlier turns change the reading from {alone.label} to {with_context.label}."
        )
    return f'<p class="emo-outcome">{escape(outcome)}</p><div class="emo-pair">{sides}</div>'


def emotion_bars(emotion: Emotion, count: int = 3) -> str:
    labels = list(emotion.probabilities)
    return bars(
        (f"{face(label)} {label}", emotion.probabilities[label], colour(label, labels))
        for label in emotion.ranking[:count]
    )


def bars(rows: Iterable[tuple[str, float, str]]) -> str:
    """Each row is a name, a share and a colour."""
    cells = "".join(
        f'<span>{escape(name)}</span><div><i style="width:{share:.1%};background:{tint}"></i></div>'
        f"<b>{probability(share)}</b>"
        for name, share, tint in rows
    )
    return f'<div class="emo-bars">{cells}</div>'


def sides(turns: Sequence[Turn]) -> list[tuple[str, Turn]]:
    """The judged speaker is on the right, as in a messaging app."""
    return list(zip(("mine", "theirs", "mine")[-len(turns) :], turns, strict=True))


def tokens(turn: Turn, shaded: bool) -> str:
    attention = turn.attention if shaded else None
    strongest = max(attention or [1.0])
    spans = []
    for index, token in enumerate(turn.tokens[:_MOST_TOKENS_SHOWN]):
        tips = [glossary.TAGS.get(token.strip("</>"), "A tag")] if is_tag(token) else []
        style = ""
        if attention:
            tips.append(f"{percent(attention[index])} of this turn's attention")
            style = f' style="--heat:{attention[index] / strongest:.0%}"'
        tip = ""
        if words := escape(" · ".join(tips)):
            # Where every token has a tip, Tab stops at the first and the arrows reach the rest.
            stop = -1 if attention and index else 0
            tip = f' data-tip="{words}" aria-description="{words}" tabindex="{stop}"'
        kind = "emo-token emo-tag" if is_tag(token) else "emo-token"
        spans.append(f'<span class="{kind}"{style}{tip}>{escape(token)}</span>')
    if (more := len(turn.tokens) - len(spans)) > 0:
        spans.append(f"<em>and {more:,} more tokens, read but not shown</em>")
    return " ".join(spans)


def scrolling(kind: str, name: str, content: str, style: str = "", is_long: bool = False) -> str:
    """Long text scrolls in its own box. Short text does not, since a box would clip the tips."""
    if len(content) < 14_000 and not is_long:
        return f'<div class="{kind}" style="{style}">{content}</div>'
    return (
        f'<div class="{kind} emo-long" style="{style}" role="region" aria-label="{escape(name)}" '
        f'tabindex="0">{content}</div>'
    )
