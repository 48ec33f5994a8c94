"""An analysis as pieces of HTML. Whatever came from a user is escaped here."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from emo_demo.analysis import STATUS_SENTENCES, Analysis, Emoji, Emotion, Turn, Valence
from emo_demo.labels import TOXIC_FROM
from emo_demo.text.tokenizer import is_tag
from emo_demo.ui import glossary
from emo_demo.ui.palette import colour, face

_STYLES = sorted(Path(__file__).with_name("styles").glob("*.css"))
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


class Headline(NamedTuple):
    """The parts of a `banner`."""

    symbol: str
    title: str
    detail: str
    tint: str


def verdict(emotion: Emotion) -> str:
    return banner(*_emotion_headline(emotion))


def headline(analysis: Analysis) -> Headline:
    """The verdict of the checkpoint's foremost head."""
    if analysis.emotion:
        return _emotion_headline(analysis.emotion)
    if analysis.valence:
        level, score = analysis.valence.label, analysis.valence.score
        mood = "joy" if level > 0 else "sadness" if level < 0 else "neutral"
        detail = f"{score:+.1f} on a scale of −3 to +3."
        return Headline("🌡️", glossary.VALENCE_LEVELS[level], detail, colour(mood))
    if analysis.toxicity:
        highest = max(analysis.toxicity.values())
        symbol, title, mood = (
            ("🚫", "Toxic", "anger") if highest >= TOXIC_FROM else ("✅", "Not toxic", "neutral")
        )
        return Headline(symbol, title, f"The highest score is {percent(highest)}.", colour(mood))
    if analysis.emoji:
        best = analysis.emoji[0]
        detail = f"The model gives it {percent(best.score)}."
        return Headline(best.emoji, "This emoji fits best", detail, colour("neutral"))
    detail = STATUS_SENTENCES.get(analysis.status, "This checkpoint has no head that can be shown.")
    return Headline("🤷", "No reading", detail, colour("neutral"))


def _emotion_headline(emotion: Emotion) -> Headline:
    first, second = emotion.ranking[:2]
    shares = emotion.probabilities
    if emotion.sure:
        title = _PLAIN_TITLES.get(first, f"This reads as {first}")
        detail = f"The model gives it {percent(shares[first])}."
    else:
        title = f"Not sure: {first} or {second}"
        detail = f"{percent(shares[first])} against {percent(shares[second])} is not a safe lead."
    symbol = face(first) if emotion.sure else "🤔"
    return Headline(symbol, title, detail, colour(first, list(shares)))


def banner(symbol: str, title: str, detail: str, tint: str) -> str:
    return (
        f'<div class="emo-verdict" role="status" style="--tint:{tint}">'
        f'<span class="emo-face" aria-hidden="true">{escape(symbol)}</span>'
        f"<div><strong>{escape(title)}</strong><span>{escape(detail)}</span></div></div>"
    )


def emoji_row(suggestions: Sequence[Emoji]) -> str:
    buttons = "".join(
        f'<button type="button" data-copy="{escape(found.emoji)}" '
        f'aria-label="Copy {escape(found.emoji)} {percent(found.score)}">'
        f"<span>{escape(found.emoji)}</span> <small>{percent(found.score)}</small></button>"
        for found in suggestions
    )
    return f'<div class="emo-emoji">{buttons}</div>'


def attention_chat(analysis: Analysis) -> str:
    """The turns as chat bubbles, each token shaded by its attention."""
    rows = []
    for side, turn in sides(analysis.turns):
        if turn.status == "ok":
            share = f"weighs {turn.weight:.0%}" if len(analysis.turns) > 1 else ""
        else:
            share = glossary.LEFT_OUT[turn.status]
        rows.append(bubble(side, tokens(turn, shaded=True), share))
    return scrolling("emo-chat", "Attention", "".join(rows), f"--tint:{headline(analysis).tint}")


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


def valence_scale(valence: Valence) -> str:
    ticks = "".join(f"<span>{_signed(level)}</span>" for level in glossary.VALENCE_LEVELS)
    return (
        f'<p class="emo-outcome">{valence_sentence(valence)}</p>'
        f'<div class="emo-scale"><i style="left:{(valence.score + 3) / 6:.1%}"></i></div>'
        f'<div class="emo-ticks" aria-hidden="true">{ticks}</div>'
    )


def valence_sentence(valence: Valence) -> str:
    return f"{glossary.VALENCE_LEVELS[valence.label]} ({_signed(round(valence.score, 1))})"


def toxicity_bars(scores: Mapping[str, float]) -> str:
    return f'<p class="emo-outcome">{escape(toxicity_sentence(scores))}</p>' + bars(
        (_toxicity_name(kind), score, "#D55E00" if score >= TOXIC_FROM else "#8C939D")
        for kind, score in scores.items()
    )


def toxicity_sentence(scores: Mapping[str, float]) -> str:
    flagged = [_toxicity_name(kind).lower() for kind in scores if scores[kind] >= TOXIC_FROM]
    return f"Flagged: {', '.join(flagged)}" if flagged else "Nothing flagged"


def _toxicity_name(kind: str) -> str:
    return glossary.TOXICITY_KINDS.get(kind, kind)


def bars(rows: Iterable[tuple[str, float, str]]) -> str:
    """Each row is a name, a share and a colour."""
    cells = "".join(
        f'<span>{escape(name)}</span><div><i style="width:{share:.1%};background:{tint}"></i></div>'
        f"<b>{percent(share)}</b>"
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
            tips.append(f"{attention[index]:.0%} of this turn's attention")
            style = f' style="--heat:{attention[index] / strongest:.0%}"'
        tip = f' data-tip="{escape(" · ".join(tips))}"' if tips else ""
        kind = "emo-token emo-tag" if is_tag(token) else "emo-token"
        spans.append(f'<span class="{kind}"{style}{tip}>{escape(token)}</span>')
    if (more := len(turn.tokens) - len(spans)) > 0:
        spans.append(f"<em>and {more:,} more tokens, read but not shown</em>")
    return " ".join(spans)


def scrolling(kind: str, name: str, content: str, style: str = "", is_long: bool = False) -> str:
    """Long text scrolls in its own box. Short text does not, since a box would clip the tips."""
    if len(content) < 9000 and not is_long:
        return f'<div class="{kind}" style="{style}">{content}</div>'
    return (
        f'<div class="{kind} emo-long" style="{style}" role="region" aria-label="{escape(name)}" '
        f'tabindex="0">{content}</div>'
    )


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def percent(share: float) -> str:
    """A model is never certain, so it is not rounded up to that."""
    return f"{min(share, 0.99):.0%}"


def _signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"
