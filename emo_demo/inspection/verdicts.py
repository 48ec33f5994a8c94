"""Whether one reading meets one case of a suite."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from emo_demo.analysis import Analysis, Emotion
from emo_demo.analyzer import Analyzer
from emo_demo.inspection.suites import NOT_TOXIC, TOXIC, VALENCE_SIGNS, Case, Expectation
from emo_demo.labels import EMOCONTEXT, EMOTIONS, TO_EMOCONTEXT, TOXIC_FROM
from emo_demo.text.featuriser import plain_spelling

_TOP_EMOJI = 3
_HEADS: Mapping[Expectation, str] = {
    "label": "emotion",
    "toxic": "toxicity",
    "valence": "valence",
    "acceptable": "emoji",
}
_UNREAD = {"empty": "empty", "too_long": "too long", "not_english": "not English"}


class Verdict(NamedTuple):
    passed: bool
    said: str


@dataclass(frozen=True)
class Judge:
    """For one checkpoint on one suite, whose label cases use `labels`."""

    analyzer: Analyzer
    labels: Set[str]

    @property
    def _known(self) -> set[str]:
        head = self.analyzer.heads.get("emotion")
        return set(head.labels) if head else set()

    @property
    def folds_labels(self) -> bool:
        """Whether both sides are compared in EmoContext's four labels, since one has only those."""
        known = self._known
        is_ours = known == set(EMOTIONS) or known == set(EMOCONTEXT)
        return is_ours and self.labels <= set(TO_EMOCONTEXT) and not self.labels <= known

    def reason_to_skip(self, expectation: Expectation) -> str | None:
        name, head = self.analyzer.name, _HEADS.get(expectation)
        if head and head not in self.analyzer.heads:
            return f"{name} has no {head} head"
        if expectation != "label" or self.labels <= self._known or self.folds_labels:
            return None
        # A stray label among known ones is likelier a typo, and must fail rather than vanish.
        if self.labels <= set(TO_EMOCONTEXT) or self.labels.isdisjoint(self._known):
            return f"{name} has other labels than this suite"
        return None

    def verdict(self, case: Case, found: Analysis, changed: Analysis | None = None) -> Verdict:
        """A text that gets no reading fails."""
        for analysis in (found, changed or found):
            if analysis.status != "ok":
                return Verdict(False, f"no reading: {_UNREAD[analysis.status]}")
        if changed:
            before, after = _gist(found), _gist(changed)
            return Verdict(before == after, before if before == after else f"{before} → {after}")
        if case.expectation == "label" and found.emotion:
            return self._emotion(case.answers, found.emotion, found.emocontext)
        if case.expectation == "toxic" and found.toxicity:
            highest = max(found.toxicity.values())
            said = TOXIC if highest >= TOXIC_FROM else NOT_TOXIC
            return Verdict(said in case.answers, f"{said} (highest score {_percent(highest)})")
        if case.expectation == "valence" and found.valence:
            level = found.valence.label
            names = {str(level), _sign(level)}
            return Verdict(not names.isdisjoint(case.answers), f"{_sign(level)} ({level})")
        top = [suggestion.emoji for suggestion in (found.emoji or ())[:_TOP_EMOJI]]
        listed = set(map(plain_spelling, case.answers))
        return Verdict(not listed.isdisjoint(map(plain_spelling, top)), " ".join(top))

    def _emotion(self, right: Sequence[str], own: Emotion, folded: Emotion | None) -> Verdict:
        if self.folds_labels and folded:
            own, right = folded, [TO_EMOCONTEXT[label] for label in right]
        said = f"{own.label} ({_percent(own.probabilities[own.label])})"
        if own.probabilities.keys().isdisjoint(right):
            said += "; it has no such label as the expected one"
        return Verdict(own.label in right, said)


def _gist(analysis: Analysis) -> str:
    """What a change of wording must leave alone: the top emotion, and the toxic flag."""
    parts = [analysis.emotion.label] if analysis.emotion else []
    if analysis.toxicity:
        parts.append(TOXIC if max(analysis.toxicity.values()) >= TOXIC_FROM else NOT_TOXIC)
    if not parts and analysis.valence:
        return _sign(analysis.valence.label)
    return ", ".join(parts or [suggestion.emoji for suggestion in (analysis.emoji or ())[:1]])


def _sign(level: int) -> str:
    return VALENCE_SIGNS[(level > 0) - (level < 0)]


def _percent(share: float) -> str:
    return f"{min(share, 0.99):.0%}"
