"""What a caption takes for granted, in a form that can be checked against a live reading."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.heads.declared import HEADS
from emo_demo.heads.kinds import Flags
from emo_demo.inspection.importance import most_attended, word_importance
from emo_demo.inspection.matching import NO_READING, Mark, Reading, Yardstick
from emo_demo.text.featuriser import plain_spelling


def _flags(_: Analyzer, analysis: Analysis) -> list[str]:
    head = analysis.heads.get("toxicity")
    if not isinstance(head, Flags) or analysis.toxicity is None:
        return []
    return head.flagged(analysis.toxicity) or ["none"]


def _emoji(_: Analyzer, analysis: Analysis) -> list[str]:
    return [found.emoji for found in analysis.emoji or ()]


def _tokens(_: Analyzer, analysis: Analysis) -> list[str]:
    return list(analysis.turns[-1].tokens)


def _most_attended(_: Analyzer, analysis: Analysis) -> list[str]:
    return most_attended(analysis.turns[-1])


def _most_important(analyzer: Analyzer, analysis: Analysis) -> list[str]:
    if analysis.status != "ok":
        return []
    return [effect.text for effect in word_importance(analyzer, analysis).ranking[:1]]


# Beside the heads' verdicts: each kind's name in a sentence, and how to find it in a reading.
_DETAILS: dict[str, tuple[str, Callable[[Analyzer, Analysis], list[str]]]] = {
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
        kinds = dict.fromkeys([*(head.name for head in HEADS), "alone", *_DETAILS])
        if kind not in kinds or not words:
            raise InputError(
                f"An expectation is one of {', '.join(kinds)}, and then the answer: "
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
        if expected.kind in _DETAILS:
            name, find = _DETAILS[expected.kind]
            found = find(analyzer, analysis)
            is_met = bool(_comparable(found) & _comparable(expected.answers))
        else:
            name = "the last turn alone" if expected.kind == "alone" else f"the {expected.kind}"
            mark = _mark(expected, analysis)
            found = [mark.said] if mark and mark.said != NO_READING else []
            is_met = bool(mark and mark.is_right)
        if not found or is_met == expected.negated:
            sentences.append(
                f"The caption expects {name} {'not ' * expected.negated}to be "
                f"{' or '.join(expected.answers)}, but this checkpoint gives "
                f"{', '.join(found[:12]) or 'no such result'}."
            )
    return sentences


def _mark(expected: Expectation, analysis: Analysis) -> Mark | None:
    head = "emotion" if expected.kind == "alone" else expected.kind
    if expected.kind == "alone" and analysis.emotion_alone:
        analysis = analysis.with_emotion(analysis.emotion_alone)
    return Yardstick(analysis.heads, head=head).mark(expected.answers, Reading.of(analysis))


def _comparable(answers: Iterable[str]) -> set[str]:
    return {plain_spelling(answer).lower() for answer in answers}
