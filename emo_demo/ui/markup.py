"""An analysis as pieces of HTML. Whatever came from a user is escaped here."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path

from emo_demo.analysis import Analysis, Emoji, Emotion, Turn, Valence
from emo_demo.labels import TOXIC_FROM
from emo_demo.text.tokenizer import is_tag
from emo_demo.ui import glossary
from emo_demo.ui.palette import colour, face

STYLESHEET = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"

_MOST_TOKENS_SHOWN = 1500


def heading(title: str, hint: str = "") -> str:
    return f'<div class="emo-heading"><h2>{escape(title)}</h2><span>{escape(hint)}</span></div>'


def notice(sentence: str) -> str:
    return f'<p class="emo-notice" role="status">{escape(sentence)}</p>'


def verdict(emotion: Emotion) -> str:
    first, second = emotion.ranking[:2]
    shares = emotion.probabilities
    if emotion.sure:
        title = "No strong feeling (neutral)" if first == "neutral" else f"This reads as {first}"
        detail = f"The model gives it {_percent(shares[first])}."
    else:
        title = f"Not sure: {first} or {second}"
        detail = (
            f"{_percent(shares[first])} against {_percent(shares[second])} is too close to call."
        )
    return banner(face(first) if emotion.sure else "🤔", title, detail, colour(first, list(shares)))


def banner(symbol: str, title: str, detail: str, tint: str) -> str:
    return (
        f'<div class="emo-verdict" role="status" style="--tint:{tint}">'
        f'<span class="emo-face" aria-hidden="true">{escape(symbol)}</span>'
        f"<div><strong>{escape(title)}</strong><span>{escape(detail)}</span></div></div>"
    )


def emoji_row(suggestions: Sequence[Emoji]) -> str:
    buttons = "".join(
        f'<button type="button" data-copy="{escape(found.emoji)}" '
        f'aria-label="Copy {escape(found.emoji)}">'
        f"<span>{escape(found.emoji)}</span><small>{_percent(found.score)}</small></button>"
        for found in suggestions
    )
    return f'<div class="emo-emoji">{buttons}</div>'


def attention_chat(analysis: Analysis) -> str:
    """The turns as chat bubbles, each token shaded by its attention."""
    tint = "#8C939D"
    if analysis.emotion:
        tint = colour(analysis.emotion.label, list(analysis.emotion.probabilities))
    rows = []
    for side, turn in _sides(analysis.turns):
        if turn.status == "ok":
            share = f"weighs {turn.weight:.0%}" if len(analysis.turns) > 1 else ""
        else:
            share = glossary.LEFT_OUT[turn.status]
        rows.append(
            f'<div class="emo-turn {side}">'
            f'<div class="emo-bubble">{_tokens(turn, shaded=True) or "…"}</div>'
            f'<span class="emo-weight">{share}</span></div>'
        )
    return _scrolling("emo-chat", "Attention", "".join(rows), f"--tint:{tint}")


def token_table(analysis: Analysis) -> str:
    rows = "".join(
        f'<tr><td class="emo-typed">{escape(turn.text)}</td>'
        f"<td>{_tokens(turn, shaded=False)}</td></tr>"
        for turn in analysis.turns
        if turn.tokens
    )
    table = f"<table><tr><th>As typed</th><th>As the model gets it</th></tr>{rows}</table>"
    return _scrolling("emo-tokens", "Tokens", table)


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
        f'<p class="emo-outcome">{glossary.VALENCE_LEVELS[valence.label]} '
        f"({_signed(round(valence.score, 1))})</p>"
        f'<div class="emo-scale"><i style="left:{(valence.score + 3) / 6:.1%}"></i></div>'
        f'<div class="emo-ticks" aria-hidden="true">{ticks}</div>'
    )


def toxicity_bars(scores: Mapping[str, float]) -> str:
    names = {kind: glossary.TOXICITY_KINDS.get(kind, kind) for kind in scores}
    flagged = [names[kind].lower() for kind, score in scores.items() if score >= TOXIC_FROM]
    outcome = f"Flagged: {', '.join(flagged)}" if flagged else "Nothing flagged"
    return f'<p class="emo-outcome">{escape(outcome)}</p>' + bars(
        (names[kind], score, "#B3261E" if score >= TOXIC_FROM else "#8C939D")
        for kind, score in scores.items()
    )


def bars(rows: Iterable[tuple[str, float, str]]) -> str:
    """Each row is a name, a share and a colour."""
    cells = "".join(
        f'<span>{escape(name)}</span><div><i style="width:{share:.1%};background:{tint}"></i></div>'
        f"<b>{_percent(share)}</b>"
        for name, share, tint in rows
    )
    return f'<div class="emo-bars">{cells}</div>'


def _sides(turns: Sequence[Turn]) -> list[tuple[str, Turn]]:
    """The judged speaker is on the right, as in a messaging app."""
    return list(zip(("mine", "theirs", "mine")[-len(turns) :], turns, strict=True))


def _tokens(turn: Turn, shaded: bool) -> str:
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


def _scrolling(kind: str, name: str, content: str, style: str = "") -> str:
    """Long text scrolls in its own box. Short text does not, since a box would clip the tips."""
    if len(content) < 9000:
        return f'<div class="{kind}" style="{style}">{content}</div>'
    return (
        f'<div class="{kind} emo-long" style="{style}" role="region" aria-label="{name}" '
        f'tabindex="0">{content}</div>'
    )


def _percent(share: float) -> str:
    """A model is never certain, so it is not rounded up to that."""
    return f"{min(share, 0.99):.0%}"


def _signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"
