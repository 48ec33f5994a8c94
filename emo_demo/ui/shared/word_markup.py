"""The typed words of a chat as HTML, shaded by attention or by importance."""

from collections.abc import Iterable
from html import escape
from math import inf
from typing import NamedTuple

from emo_demo.analysis import Analysis, Turn
from emo_demo.formatting import probability, shortened, signed, whole_percent
from emo_demo.heads.kinds import Scale
from emo_demo.inspection.importance import (
    STAND_IN,
    Effect,
    Importance,
    Span,
    Target,
    word_attention,
    word_spans,
)
from emo_demo.ui.shared import markup

_NOTICEABLE = 0.005  # less is no effect, even if it tips the rounding
_FULL_SHADE = 0.1  # so that effects which are all small do not look strong
_MOST_WORDS_SHADED = 1500


class _Mark(NamedTuple):
    span: Span
    kind: str
    heat: float
    figure: str


def attended_words(turn: Turn, with_figures: bool = False) -> str:
    shares = word_attention(turn)
    if not any(shares):
        return escape(turn.text)
    strongest = max(shares)
    least = 0.02 if with_figures else inf
    marks = [
        _Mark(span, "", share / strongest, probability(share) if share >= least else "")
        for span, share in zip(word_spans(turn), shares, strict=True)
    ]
    return _marked(turn.text, marks[:_MOST_WORDS_SHADED])


def weighed_words(turn: Turn, index: int, importance: Importance) -> str:
    strongest = max([_FULL_SHADE, *(abs(effect.change) for effect in importance.effects)])
    marks = [
        _Mark(
            effect.span,
            "emo-for" if effect.change > 0 else "emo-against",
            abs(effect.change) / strongest,
            signed(_points(importance, effect)),
        )
        for effect in importance.effects
        if effect.turn == index and _points(importance, effect)
    ]
    return _marked(turn.text, marks)


def importance_chat(analysis: Analysis, importance: Importance) -> str:
    rows = "".join(
        markup.bubble(side, weighed_words(turn, index, importance), markup.left_out(analysis, turn))
        for index, (side, turn) in enumerate(markup.sides(analysis.turns))
        if turn.status == "ok"
    )
    is_long = sum(len(turn.text) for turn in analysis.turns) > 600
    return markup.scrolling("emo-chat", "Word importance", rows, is_long=is_long)


def importance_key(analysis: Analysis, importance: Importance) -> str:
    """What the figures mean, with the strongest one worked out."""
    name = escape(target_name(analysis, importance.target))
    unit = "word" if importance.words_at_a_time == 1 else "passage"
    whole = probability(importance.probability)
    moving = [effect for effect in importance.effects if _points(importance, effect)]
    if strongest := max(moving, key=lambda effect: abs(effect.change), default=None):
        left = probability(importance.probability - strongest.change)
        outcome = f"Without {_quoted(analysis, strongest)} it goes from {whole} to {left}."
    else:
        outcome = f"No {unit} alone moves it from {whole}."
    if any(effect.is_replaced for effect in importance.effects):
        outcome += f" An empty message has no reading, so “{STAND_IN}” stands in for its one word."
    if unit == "passage":
        outcome += f" Long text is weighed {importance.words_at_a_time} words at a time."
    return (
        '<p class="emo-key"><span class="emo-word emo-for">+ for</span> and '
        f'<span class="emo-word emo-against">− against</span> <b>{name}</b>, in points. '
        f"{outcome}</p>"
    )


def target_name(analysis: Analysis, target: Target) -> str:
    match target.head:
        case "emotion":
            return target.label
        case "emocontext":
            return f"{target.label} (of four)"
        case _:
            head = analysis.heads[target.head]
            word = head.words.get(target.label, target.label).lower()
            if isinstance(head, Scale):
                return f"{head.name} {target.label}"
            return word if word == head.name else f"{head.name}: {word}"


def _points(importance: Importance, effect: Effect) -> int:
    """The difference of the two percentages as they are shown, so that a reader's sum works out."""
    if abs(effect.change) < _NOTICEABLE:
        return 0
    whole = importance.probability
    return whole_percent(whole) - whole_percent(whole - effect.change)


def _marked(text: str, marks: Iterable[_Mark]) -> str:
    pieces = []
    done = 0
    for (start, end), kind, heat, figure in marks:
        note = f"<sup>&NoBreak;{figure}</sup>" if figure else ""
        pieces += [
            escape(text[done:start]),
            f'<span class="emo-word {kind}" style="--heat:{heat:.0%}">'
            f"{escape(text[start:end])}{note}</span>",
        ]
        done = end
    return "".join(pieces) + escape(text[done:])


def _quoted(analysis: Analysis, effect: Effect) -> str:
    """From the analysis and not from the effect, since a stage may have masked it."""
    words = analysis.turns[effect.turn].text[slice(*effect.span)]
    return f"“{escape(shortened(words, 40))}”"
