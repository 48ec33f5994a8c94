"""What a caption takes for granted, in a form that can be checked against a live reading."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.inspection.importance import word_attention, word_importance, word_spans
from emo_demo.labels import TOXIC_FROM
from emo_demo.text.featuriser import plain_spelling


def _emotion(_: Analyzer, analysis: Analysis) -> list[str]:
    return [analysis.emotion.label] if analysis.emotion else []


def _alone(_: Analyzer, analysis: Analysis) -> list[str]:
    emotion = analysis.emotion_alone or analysis.emotion
    return [emotion.label] if emotion else []


def _valence(_: Analyzer, analysis: Analysis) -> list[str]:
    if not analysis.valence:
        return []
    level = analysis.valence.label
    return ["positive" if level > 0 else "negative" if level < 0 else "neutral"]


def _flags(_: Analyzer, analysis: Analysis) -> list[str]:
    if not analysis.toxicity:
        return []
    return [kind for kind, score in analysis.toxicity.items() if score >= TOXIC_FROM] or ["none"]


def _emoji(_: Analyzer, analysis: Analysis) -> list[str]:
    return [found.emoji for found in analysis.emoji or ()]


def _tokens(_: Analyzer, analysis: Analysis) -> list[str]:
    return list(analysis.turns[-1].tokens)


def _most_attended(_: Analyzer, analysis: Analysis) -> list[str]:
    turn = analysis.turns[-1]
    if not turn.attention:
        return []
    _share, span = max(zip(word_attention(turn), word_spans(turn), strict=True))
    return [turn.text[slice(*span)]]


def _most_important(analyzer: Analyzer, analysis: Analysis) -> list[str]:
    if analysis.status != "ok":
        return []
    return [effect.text for effect in word_importance(analyzer, analysis).ranking[:1]]


# Each kind's name in a sentence, and how to find it in a reading.
_KINDS: dict[str, tuple[str, Callable[[Analyzer, Analysis], list[str]]]] = {
    "emotion": ("the emotion", _emotion),
    "alone": ("the last turn alone", _alone),
    "valence": ("the valence", _valence),
    "flag": ("a flag", _flags),
    "emoji": ("an emoji", _emoji),
    "token": ("a token", _tokens),
    "attention": ("the most attended word", _most_attended),
    "importance": ("the most important word", _most_important),
}


@dataclass(frozen=True)
class Expectation:
    """Written as `emotion joy`, `emotion anger or disgust`, or `emotion not fear`."""

    kind: str
    answers: tuple[str, ...]
    negated: bool = False

    @classmethod
    def parse(cls, written: str) -> Self:
        kind, *words = written.lower().split() or [""]
        negated = len(words) > 1 and words[0] == "not"
        if kind not in _KINDS or not words:
            raise InputError(
                f"An expectation is one of {', '.join(_KINDS)}, and then the answer: "
                "write it like “emotion joy”."
            )
        return cls(kind, tuple(" ".join(words[negated:]).split(" or ")), negated)

    def __str__(self) -> str:
        return f"{self.kind} {'not ' * self.negated}{' or '.join(self.answers)}"


def contradictions(
    expectations: Iterable[Expectation], analyzer: Analyzer, analysis: Analysis
) -> list[str]:
    """One sentence for each expectation that this reading does not meet."""
    sentences = []
    for expected in expectations:
        name, find = _KINDS[expected.kind]
        found = find(analyzer, analysis)
        shared = _comparable(found) & _comparable(expected.answers)
        if not found or bool(shared) == expected.negated:
            sentences.append(
                f"The caption expects {name} {'not ' * expected.negated}to be "
                f"{' or '.join(expected.answers)}, but this checkpoint gives "
                f"{', '.join(found[:12]) or 'no such result'}."
            )
    return sentences


def _comparable(answers: Iterable[str]) -> set[str]:
    return {plain_spelling(answer).lower() for answer in answers}
