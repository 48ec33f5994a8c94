"""Suites' results in words and as JSON, the same for the command and the page."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from emo_demo.formatting import percent, points
from emo_demo.inspection.checking import Result, difference
from emo_demo.inspection.suites import ACCEPTABLE, CHANGED, Case
from emo_demo.metrics import Share

GUIDED_DEVELOPMENT = (
    "The built-in suite is model-labelled, and it guided the development of the shipped "
    "checkpoints. They never trained on it, but expect lower rates on your own messages."
)


def all_passed(results: Sequence[Result]) -> bool | None:
    """None if no case could be run."""
    verdicts = [result.passed for result in results if result.passed is not None]
    return all(verdicts) if verdicts else None


def conclusion(results: Sequence[Result]) -> str:
    name = results[0].model
    if all_passed(results) is None:
        why = " ".join(dict.fromkeys(remark for result in results for remark in result.remarks))
        return f"Nothing could be checked: choose another checkpoint or suite. {why}"
    if missed := [result.suite.name for result in results if result.passed is False]:
        return f"{name} is below the floor of: {', '.join(missed)}."
    return f"{name} meets every floor that applies to it."


def expected(case: Case) -> str:
    if case.expectation == CHANGED:
        return "the same verdict"
    return (" " if case.expectation == ACCEPTABLE else " or ").join(case.answers)


def rate(share: Share, floor: float | None = None) -> str:
    """A rate just under its floor must not be rounded up to it."""
    is_just_under = floor is not None and share.value < floor <= round(share.value, 2)
    return (
        percent(1000 * share.hits // share.rows / 1000, 1)
        if is_just_under
        else percent(share.value)
    )


def floor(result: Result) -> str:
    return f"{100 * result.suite.pass_rate:g}%"


def remarks(run: Sequence[Result]) -> list[str]:
    """What to say under one suite's rates."""
    own = dict.fromkeys(remark for result in run for remark in result.remarks)
    return [*_differences(run), *run[0].suite.notes, *own]


def _differences(run: Sequence[Result]) -> Iterator[str]:
    first, *others = run
    if context := first.context:
        least = first.suite.least_context_gain
        side = "meets" if context.meets_floor else "is below"
        yield (
            f"The earlier turns give {first.model} {context.gain}"
            + ("." if least is None else f", which {side} the floor of {points(least)}.")
        )
    for second in others:
        if (found := difference(first, second)).rows:
            ending = "." if found.is_clear else ", which may be chance."
            yield f"{second.model} against {first.model}: {found}{ending}"


def as_json(runs: Sequence[Sequence[Result]]) -> dict[str, Any]:
    """`runs` has, for each suite, the checkpoint's result and perhaps a second one's."""
    results = [first for first, *_ in runs]
    return {
        "model": results[0].model,
        "passed": all_passed(results),
        "suites": [
            _result(first) | ({"against": _against(first, *others)} if others else {})
            for first, *others in runs
        ],
    }


def _against(first: Result, second: Result) -> dict[str, Any]:
    found = difference(first, second)
    return {
        "model": second.model,
        **_result(second),
        "difference": asdict(found.estimate) if found.rows else None,
    }


def _result(result: Result) -> dict[str, Any]:
    context = result.context
    return {
        "name": result.suite.name,
        "passed": result.passed,
        "floor": result.suite.pass_rate,
        **_share(result.share),
        "skipped": dict(result.skipped),
        "ignored_columns": result.suite.ignored_columns,
        "notes": result.notes,
        "trained_on": result.trained_on,
        "capabilities": {name: _share(share) for name, share in result.capabilities.items()},
        "context": context
        and {
            "hidden": _share(context.hidden),
            "gain": asdict(context.gain.estimate),
            "floor": result.suite.least_context_gain,
        },
        "failures": [
            asdict(case) | {"capability": found.group, "said": found.said}
            for case, found in result.failures
        ],
    }


def _share(share: Share) -> dict[str, Any]:
    return {
        "cases": share.rows,
        "passes": share.hits,
        "rate": round(share.value, 5) if share.rows else None,
        "interval": [round(end, 5) for end in share.interval] if share.rows else None,
    }
