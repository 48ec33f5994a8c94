"""Signed word importance: how far a label's probability falls when a word is left out.

The words are cut from the typed text and the model reads what remains. That needs no gradients, so
it works with any checkpoint, and anyone can check a figure by deleting the word.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from emo_demo.analysis import STATUS_SENTENCES, Analysis, Turn
from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.heads.kinds import Choice, Scale
from emo_demo.labels import EMOCONTEXT, TO_EMOCONTEXT

Span = tuple[int, int]

# The tokens read for one answer. Past this, neighbouring words are left out together.
TOKEN_BUDGET = 60_000
_WORK_BUDGET = 180e9  # tokens times weights, which leaves a larger network fewer tokens
_FEWEST_PASSAGES = 8
_VARIANTS_AT_ONCE = 16
# A model cannot judge an empty turn, so a turn's only word gives way to one with no feeling.
STAND_IN = "it"


@dataclass(frozen=True)
class Target:
    """A label of one head. `emocontext` counts as a head here, as it does in `Analysis`."""

    head: str
    label: str


@dataclass(frozen=True)
class Effect:
    turn: int
    span: Span  # characters of that turn's text
    text: str
    change: float  # positive when these words speak for the label, negative when against
    is_replaced: bool = False  # by `STAND_IN`, since nothing else was left


@dataclass(frozen=True)
class Importance:
    target: Target
    probability: float  # with nothing left out
    effects: tuple[Effect, ...]  # in reading order
    words_at_a_time: int

    @property
    def ranking(self) -> list[Effect]:
        """From the most for the label to the most against it."""
        return sorted(self.effects, key=lambda effect: -effect.change)


def word_importance(
    analyzer: Analyzer,
    analysis: Analysis,
    target: Target | None = None,
    on_progress: Callable[[float], object] = lambda _: None,
) -> Importance:
    """Weigh the words of every turn that was read, for `target` or else for the verdict.

    `on_progress` is told the share that is done, and may raise to stop the work.
    """
    if analysis.status != "ok":
        raise InputError(STATUS_SENTENCES[analysis.status])
    target = target or verdict_target(analyzer, analysis)
    if target not in targets(analyzer, analysis):
        raise InputError(
            f"This checkpoint has no {target.head} label {target.label!r}. Pick one that it has."
        )
    words = max(len(word_spans(turn)) for turn in _weighed_turns(analyzer, analysis))
    size = min(ceil(share_of_budget(analyzer, analysis)), ceil(words / _FEWEST_PASSAGES))
    # An unread turn may be of any length, so it is not handed over again for every variant.
    texts = [turn.text if turn.status == "ok" else "" for turn in analysis.turns]
    first = 0 if analyzer.reads_context else len(texts) - 1
    places = [
        (index, span)
        for index in range(first, len(texts))
        for span in _grouped(word_spans(analysis.turns[index]), size)
    ]
    variants = [texts]
    for index, span in places:
        rest = without(texts[index], [span]) or (STAND_IN if index == len(texts) - 1 else "")
        variants.append([*texts[:index], rest, *texts[index + 1 :]])
    found: list[float] = []
    for start in range(0, len(variants), _VARIANTS_AT_ONCE):
        on_progress(start / len(variants))
        found += chances(analyzer, variants[start : start + _VARIANTS_AT_ONCE], target).tolist()
    whole, *reduced = found
    effects = tuple(
        Effect(
            index,
            span,
            texts[index][slice(*span)],
            whole - chance,
            is_replaced=index == len(texts) - 1 and not without(texts[index], [span]),
        )
        for (index, span), chance in zip(places, reduced, strict=True)
        if not np.isnan(chance)
    )
    return Importance(target, whole, effects, size)


def share_of_budget(analyzer: Analyzer, analysis: Analysis) -> float:
    """What it takes to leave out each word alone. Over 1, words are left out together."""
    # Only the changed turn is read anew. Spaces and links make few tokens, but take time too.
    tokens = sum(
        max(len(turn.tokens), len(turn.text) // 8) * len(word_spans(turn))
        for turn in _weighed_turns(analyzer, analysis)
    )
    return tokens * max(1 / TOKEN_BUDGET, analyzer.weights_per_token / _WORK_BUDGET)


def _weighed_turns(analyzer: Analyzer, analysis: Analysis) -> Sequence[Turn]:
    return analysis.turns if analyzer.reads_context else analysis.turns[-1:]


def targets(analyzer: Analyzer, analysis: Analysis) -> list[Target]:
    """Every label whose words can be weighed."""
    found = []
    for name, head in analyzer.heads.items():
        found += [Target(name, label) for label in head.labels]
        if name == "emotion" and analysis.emocontext and set(head.labels) != set(EMOCONTEXT):
            found += [Target("emocontext", label) for label in EMOCONTEXT]
    return found


def verdict_target(analyzer: Analyzer, analysis: Analysis) -> Target:
    """The label that the checkpoint's verdict names."""
    head, result = analysis.answers[0]
    if isinstance(head, Choice | Scale):
        return Target(head.name, head.verdict(result))
    chat = [turn.text for turn in analysis.turns]
    scores = analyzer.probabilities([chat], head.name, head.labels)
    return Target(head.name, head.labels[int(scores.argmax())])


def chances(
    analyzer: Analyzer, chats: Sequence[Sequence[str]], target: Target
) -> NDArray[np.float64]:
    """The target's probability in each chat, or NaN where the model reads nothing."""
    is_group = target.head == "emocontext"
    head = "emotion" if is_group else target.head
    labels = analyzer.heads[head].labels
    counted = [(TO_EMOCONTEXT[label] if is_group else label) == target.label for label in labels]
    table = analyzer.probabilities(chats, head, labels)
    return np.where(table.any(axis=1), table[:, counted].sum(axis=1), np.nan)


def word_spans(turn: Turn) -> list[Span]:
    """The typed words. One may have become several tokens, as `can't` and `sooo` do."""
    spans: list[Span] = []
    for start, end in sorted(turn.spans) if turn.status == "ok" else ():
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def word_attention(turn: Turn) -> list[float]:
    """For each of `word_spans`, the attention of its tokens together."""
    starts = [start for start, _ in word_spans(turn)]
    if not turn.attention:
        return [0.0] * len(starts)
    words = np.searchsorted(starts, [start for start, _ in turn.spans], side="right") - 1
    shares: list[float] = np.bincount(words, turn.attention).tolist()
    return shares


def most_attended(turn: Turn) -> list[str]:
    """One word, or none if the network has no attention."""
    if not turn.attention:
        return []
    _share, span = max(zip(word_attention(turn), word_spans(turn), strict=True))
    return [turn.text[slice(*span)]]


def without(text: str, spans: Iterable[Span]) -> str:
    """A space takes the place of each span, so that its neighbours do not join."""
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start].rstrip()} {text[end:].lstrip()}"
    return text.strip()


def _grouped(spans: list[Span], size: int) -> list[Span]:
    groups = (spans[start : start + size] for start in range(0, len(spans), size))
    return [(group[0][0], group[-1][1]) for group in groups]
