"""Run a behaviour suite on checkpoints, and count what passed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from emo_demo import metrics
from emo_demo.analyzer import Analyzer
from emo_demo.files.scoring import chunks
from emo_demo.inspection.comparison import Comparison, Share, compare
from emo_demo.inspection.seen import row_hash, training_hashes
from emo_demo.inspection.suites import Case, Suite
from emo_demo.inspection.verdicts import Judge

_CASES_AT_ONCE = 256
_CHARACTERS_AT_ONCE = 100_000
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Outcome:
    passed: bool
    said: str
    passed_alone: bool | None  # for a chat with a label: with the earlier turns hidden


@dataclass(frozen=True)
class ContextEffect:
    hidden: Share  # of the suite's chats, with their earlier turns hidden
    gain: metrics.Estimate  # from reading them, paired
    meets_floor: bool


@dataclass(frozen=True)
class Result:
    """One checkpoint on one suite."""

    suite: Suite
    model: str
    outcomes: dict[int, Outcome]  # by the case's place in the suite, for those that were run
    skipped: Counter[str]  # cases by reason
    trained_on: int  # cases left out, since a checkpoint of this run was fine-tuned on them
    folds_labels: bool

    @cached_property
    def share(self) -> Share:
        return _share(outcome.passed for outcome in self.outcomes.values())

    @cached_property
    def capabilities(self) -> dict[str, Share]:
        passes = defaultdict(list)
        for place, outcome in self.outcomes.items():
            passes[self.suite.cases[place].capability].append(outcome.passed)
        return {name: _share(passes[name]) for name in sorted(passes)}

    @cached_property
    def context(self) -> ContextEffect | None:
        chats = [outcome for outcome in self.outcomes.values() if outcome.passed_alone is not None]
        if not chats:
            return None
        gain = metrics.estimate(metrics.mean, [o.passed - bool(o.passed_alone) for o in chats])
        floor = self.suite.least_context_gain
        hidden = _share(bool(outcome.passed_alone) for outcome in chats)
        return ContextEffect(hidden, gain, floor is None or gain.value >= floor)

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
        remarks = [f"Skipped {_cases(count)}: {why}." for why, count in self.skipped.items()]
        if self.trained_on:
            remarks.append(f"Left out {_cases(self.trained_on)} that fine-tuning has seen.")
        if self.folds_labels and self.outcomes:
            remarks.append(f"For {self.model}, labels count as happy, sad, angry or others.")
        return remarks


def run_suite(
    suite: Suite, analyzers: Sequence[Analyzer], advance: Callable[[int], object] = lambda _: None
) -> list[Result]:
    """A result for each checkpoint. What one was fine-tuned on is left out for all, to be fair.

    `advance` is told how many more cases are done.
    """
    seen = frozenset().union(*(training_hashes(analyzer.folder) for analyzer in analyzers))
    fair = [
        (place, case)
        for place, case in enumerate(suite.cases)
        if not seen or seen.isdisjoint(map(row_hash, _wordings(case)))
    ]
    labels = {
        label for case in suite.cases if case.expectation == "label" for label in case.answers
    }
    results = []
    for analyzer in analyzers:
        judge = Judge(analyzer, labels)
        reasons = [judge.reason_to_skip(case.expectation) for _, case in fair]
        runnable = [pair for pair, reason in zip(fair, reasons, strict=True) if not reason]
        advance(len(suite.cases) - len(runnable))
        outcomes: dict[int, Outcome] = {}
        for part in _parts(runnable):
            outcomes.update(zip(part, _outcomes(judge, list(part.values())), strict=True))
            advance(len(part))
        skipped, left_out = Counter(filter(None, reasons)), len(suite.cases) - len(fair)
        results.append(
            Result(suite, analyzer.name, outcomes, skipped, left_out, judge.folds_labels)
        )
    return results


def difference(first: Result, second: Result) -> Comparison:
    """On the cases that both ran."""
    shared = [place for place in first.outcomes if place in second.outcomes]
    passes = ([str(result.outcomes[p].passed) for p in shared] for result in (first, second))
    return compare(next(passes), next(passes), [("True",)] * len(shared), [False] * len(shared))


def _wordings(case: Case) -> list[tuple[str, ...]]:
    changed = [case.turns[:-1] + case.answers] if case.expectation == "changed" else []
    return [case.turns, *changed]


def _outcomes(judge: Judge, cases: Sequence[Case]) -> Iterator[Outcome]:
    def last_alone(case: Case) -> list[tuple[str, ...]]:
        is_chat = case.expectation == "label" and len(case.turns) > 1
        return [case.turns[-1:]] if is_chat and judge.analyzer.reads_context else []

    chats = list(dict.fromkeys(chain(*(_wordings(case) + last_alone(case) for case in cases))))
    read = dict(zip(chats, judge.analyzer.analyze_many(chats), strict=True))
    for case in cases:
        alone = next((judge.verdict(case, read[chat]).passed for chat in last_alone(case)), None)
        yield Outcome(*judge.verdict(case, *(read[chat] for chat in _wordings(case))), alone)


def _parts(cases: Iterable[tuple[int, Case]]) -> Iterator[dict[int, Case]]:
    located = ((pair, pair[1].turns) for pair in cases)
    for chunk in chunks(located, _CASES_AT_ONCE, _CHARACTERS_AT_ONCE):
        yield dict(pair for pair, _ in chunk)


def _share(passes: Iterable[bool]) -> Share:
    counts = Counter(passes)
    return Share(counts[True], counts.total())


def _cases(count: int) -> str:
    return f"{count:,} case{'s' * (count != 1)}"
