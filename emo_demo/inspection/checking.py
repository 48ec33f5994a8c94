"""Run a behaviour suite on checkpoints, and count what passed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from emo_demo.analysis import STATUS_WORDS, Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.chunks import chunks
from emo_demo.formatting import counted, probability
from emo_demo.heads.kinds import Flags
from emo_demo.inspection.matching import (
    TAKES_SIDES,
    TOP_EMOJI,
    Heads,
    Reading,
    Yardstick,
    gist,
    sign_head,
    suggests,
)
from emo_demo.inspection.predictions import Predictions
from emo_demo.inspection.suites import ACCEPTABLE, CHANGED, LABEL, Case, Suite, head_columns
from emo_demo.metrics import Difference, Share

_GROUPS = {"valence": "valence", ACCEPTABLE: "emoji", CHANGED: "invariance"}
_CASES_AT_ONCE = 256
_CHARACTERS_AT_ONCE = 100_000
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Outcome:
    passed: bool
    said: str
    group: str  # the capability, or else what the case expects
    passed_alone: bool | None  # for a chat with a label: with the earlier turns hidden


@dataclass(frozen=True)
class ContextEffect:
    hidden: Share  # of the suite's chats, with their earlier turns hidden
    gain: Difference  # from reading them
    meets_floor: bool


@dataclass(frozen=True)
class Result:
    """One checkpoint on one suite."""

    suite: Suite
    model: str
    outcomes: dict[int, Outcome]  # by the case's place in the suite, for those that were run
    skipped: Counter[str]  # cases by reason
    trained_on: int  # cases left out, since a checkpoint of this run was fine-tuned on them
    notes: list[str]

    @cached_property
    def share(self) -> Share:
        return Share.of(outcome.passed for outcome in self.outcomes.values())

    @cached_property
    def capabilities(self) -> dict[str, Share]:
        passes = defaultdict(list)
        for outcome in self.outcomes.values():
            passes[outcome.group].append(outcome.passed)
        return {name: Share.of(passes[name]) for name in sorted(passes)}

    @cached_property
    def context(self) -> ContextEffect | None:
        chats = [outcome for outcome in self.outcomes.values() if outcome.passed_alone is not None]
        if not chats:
            return None
        gain = Difference.of((bool(outcome.passed_alone), outcome.passed) for outcome in chats)
        floor = self.suite.least_context_gain
        hidden = Share.of(bool(outcome.passed_alone) for outcome in chats)
        return ContextEffect(hidden, gain, floor is None or gain.estimate.value >= floor)

    @property
    def meets_pass_rate(self) -> bool:
        return self.share.hits >= self.suite.pass_rate * self.share.rows - _ROUNDING

    @property
    def passed(self) -> bool | None:
        """None if no case could be run."""
        if not self.outcomes:
            return None
        return self.meets_pass_rate and (self.context is None or self.context.meets_floor)

    @property
    def failures(self) -> list[tuple[Case, Outcome]]:
        return [
            (self.suite.cases[p], found) for p, found in self.outcomes.items() if not found.passed
        ]

    @property
    def remarks(self) -> list[str]:
        remarks = [f"Skipped {counted(n, 'case')}: {why}." for why, n in self.skipped.items()]
        if self.trained_on:
            remarks.append(
                f"Left out {counted(self.trained_on, 'case')} that fine-tuning has seen."
            )
        return remarks + self.notes


def run_suite(
    suite: Suite, analyzers: Sequence[Analyzer], advance: Callable[[int], object] = lambda _: None
) -> list[Result]:
    """A result for each checkpoint. What one was fine-tuned on is left out for all, to be fair.

    The suite's column of predictions, if it has one, gets the last result. `advance` is told how
    many more cases are done.
    """
    fair = {
        place: case
        for place, case in enumerate(suite.cases)
        if not any(own.was_trained_on(turns) for own in analyzers for turns in _wordings(case))
    }
    everyone: list[Heads] = [analyzer.declarations for analyzer in analyzers]
    column = None
    if suite.predictor:
        column = Predictions.of(suite.predictor, suite.predicted, everyone[0])
        everyone.append(column.heads)
    results = []
    for analyzer in analyzers:
        judge = _Judge(analyzer, everyone, suite)
        reasons = {place: judge.reason_to_skip(case) for place, case in fair.items()}
        runnable = [(place, fair[place].turns) for place in fair if not reasons[place]]
        advance(len(suite.cases) - len(runnable))
        outcomes: dict[int, Outcome] = {}
        for chunk in chunks(runnable, _CASES_AT_ONCE, _CHARACTERS_AT_ONCE):
            places = [place for place, _ in chunk]
            outcomes.update(zip(places, judge.outcomes([fair[p] for p in places]), strict=True))
            advance(len(places))
        skipped, left_out = Counter(filter(None, reasons.values())), len(suite.cases) - len(fair)
        notes = judge.notes([case for case in fair.values() if case.expectation == LABEL])
        results.append(Result(suite, analyzer.name, outcomes, skipped, left_out, notes))
    if column:
        results.append(_run_column(suite, column, everyone, fair))
    return results


def _run_column(
    suite: Suite, column: Predictions, everyone: Sequence[Heads], fair: Mapping[int, Case]
) -> Result:
    marker = _Marker(column.name, column.heads, everyone, suite)
    outcomes, skipped = {}, Counter[str]()
    for place, case in fair.items():
        reading, yardstick = column.readings[place], marker.yardsticks.get(case.expectation)
        mark = yardstick.mark(case.answers, reading) if yardstick else None
        if reading.status != "ok":
            skipped[f"{column.name} is blank"] += 1
        elif not mark or case.expectation == ACCEPTABLE:
            skipped[f"{column.name} does not answer what is asked"] += 1
        else:
            outcomes[place] = Outcome(mark.is_right, mark.said, marker.group(case), None)
    left_out = len(suite.cases) - len(fair)
    return Result(suite, column.name, outcomes, skipped, left_out, [column.note])


def difference(first: Result, second: Result) -> Difference:
    """On the cases that both ran."""
    shared = first.outcomes.keys() & second.outcomes.keys()
    return Difference.of((first.outcomes[p].passed, second.outcomes[p].passed) for p in shared)


def _wordings(case: Case) -> list[tuple[str, ...]]:
    changed = [case.turns[:-1] + case.answers] if case.expectation == CHANGED else []
    return [case.turns, *changed]


class _Marker:
    """Which yardstick each case is marked by, for one side of a comparison."""

    def __init__(self, name: str, heads: Heads, everyone: Sequence[Heads], suite: Suite) -> None:
        self._name, self._own = name, heads
        labels = [case.answers for case in suite.cases if case.expectation == LABEL]
        self._heads = {column: head.name for column, head in head_columns().items()}
        if sign_head(heads) and "valence" not in heads:
            self._heads["valence"] = sign_head(heads)
        self._labels = Yardstick(heads, labels, everyone)
        self.yardsticks = {c: Yardstick(heads, head=name) for c, name in self._heads.items()}
        self.yardsticks["valence"] = Yardstick(heads, (), everyone, self._heads["valence"])
        self.yardsticks[LABEL] = self._labels

    def reason_to_skip(self, case: Case) -> str | None:
        if (head := self._heads.get(case.expectation)) and head not in self._own:
            return f"{self._name} has no {head} head"
        if case.expectation in (CHANGED, ACCEPTABLE):
            return None
        is_known = self.yardsticks[case.expectation].expected(case.answers)
        return None if is_known else f"{self._name} has other labels"

    def group(self, case: Case) -> str:
        group = case.capability or _GROUPS.get(case.expectation)
        return group or f"expects {self.yardsticks[case.expectation].expected(case.answers)}"

    def notes(self, labelled: Sequence[Case]) -> list[str]:
        cells = [(case.line, case.answers) for case in labelled]
        notes = self._labels.left_out(self._name, cells)
        notes += [TAKES_SIDES] * (self._labels.takes_sides and self._labels.head == "valence")
        is_folded = self._labels.folds_labels and bool(cells)
        return notes + ["Labels and verdicts count as happy, sad, angry or others."] * is_folded


class _Judge(_Marker):
    """Runs one checkpoint's cases, and puts what `matching` decides into words."""

    def __init__(self, analyzer: Analyzer, everyone: Sequence[Heads], suite: Suite) -> None:
        super().__init__(analyzer.name, analyzer.declarations, everyone, suite)
        self._analyzer = analyzer
        self._wording = Yardstick(analyzer.declarations, (), everyone)

    def outcomes(self, cases: Sequence[Case]) -> Iterator[Outcome]:
        def last_alone(case: Case) -> list[tuple[str, ...]]:
            is_chat = case.expectation == LABEL and len(case.turns) > 1
            return [case.turns[-1:]] if is_chat and self._analyzer.reads_context else []

        chats = list(dict.fromkeys(chain(*(_wordings(case) + last_alone(case) for case in cases))))
        read = dict(zip(chats, self._analyzer.analyze_many(chats), strict=True))
        for case in cases:
            alone = next((self._judge(case, read[chat])[0] for chat in last_alone(case)), None)
            passed, said = self._judge(case, *(read[chat] for chat in _wordings(case)))
            yield Outcome(passed, said, self.group(case), alone)

    def _judge(self, case: Case, *readings: Analysis) -> tuple[bool, str]:
        found = readings[0]
        yardstick = self.yardsticks.get(case.expectation)
        mark = yardstick.mark(case.answers, Reading.of(found)) if yardstick else None
        if unread := [analysis.status for analysis in readings if analysis.status != "ok"]:
            return bool(mark and mark.is_right), f"no reading: {STATUS_WORDS[unread[0]]}"
        if case.expectation == CHANGED:
            gists = dict.fromkeys(gist(analysis, self._wording) for analysis in readings)
            return len(gists) == 1, " → ".join(gists)
        if case.expectation == ACCEPTABLE or not mark:
            top = " ".join(suggestion.emoji for suggestion in (found.emoji or ())[:TOP_EMOJI])
            return suggests(found, case.answers), top or "no emoji"
        head, result = found.heads[mark.head], found.results[mark.head]
        said = head.sentence(result)
        if isinstance(head, Flags):
            said = f"{mark.said} (highest score {probability(head.highest(result))})"
        elif mark.head == "emotion" and mark.said != head.verdict(result):
            said = f"{mark.said}, from {said}"
        return mark.is_right, said
