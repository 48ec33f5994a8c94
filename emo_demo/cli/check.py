from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import emo_demo
from emo_demo.cli import options
from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices
from emo_demo.files.headers import distinct_names
from emo_demo.models.folder import CONFIG, checkpoint_folders
from emo_demo.terminal import print_json, print_table, printable

if TYPE_CHECKING:
    from emo_demo.files.rows import Table
    from emo_demo.inspection.checking import Result
    from emo_demo.metrics import Share

_COLUMN = "column:"  # for a column that is called like a checkpoint


@options.with_columns
def check(
    suite: Annotated[
        Path | None,
        typer.Argument(
            help="A table of cases, or any labelled file. By default, the built-in one."
        ),
    ] = None,
    model: options.Model = "default",
    against: Annotated[
        str | None,
        typer.Option(
            metavar="CHECKPOINT_OR_COLUMN",
            help="A second checkpoint to show beside it, or a column of predictions.",
        ),
    ] = None,
    pass_rate: Annotated[
        str | None,
        typer.Option(metavar="RATE", help="As 0.9 or 90%. By default the suite's own, or 80%."),
    ] = None,
    failures: Annotated[
        int, typer.Option(min=0, help="How many failing cases to print for each table.")
    ] = 3,
    as_json: options.AsJson = False,
    *,
    columns: ColumnChoices,
) -> None:
    """Run a behaviour suite. Exits with 1 below its pass rate, and with 2 if it cannot run."""
    from emo_demo.files.tables import read_table
    from emo_demo.inspection.suites import built_in_suites, parse_pass_rate, read_suite

    table = read_table(suite) if suite else None
    if predictor := _predictor(against, table):
        against = None
    suites = [read_suite(table, columns, predictor)] if table else list(built_in_suites())
    if pass_rate is not None:
        rate = parse_pass_rate(pass_rate)
        suites = [replace(one, pass_rate=rate, least_context_gain=None) for one in suites]

    from emo_demo.inspection import check_report, checking  # after the quick refusals

    analyzers = [emo_demo.load(name) for name in (model, against) if name is not None]
    runs = [checking.run_suite(one, analyzers) for one in suites]
    results = [first for first, *_ in runs]
    if (passed := check_report.all_passed(results)) is None:
        raise InputError(check_report.conclusion(results))
    if as_json:
        print_json(check_report.as_json(runs))
    else:
        for run in runs:
            _print_run(run, failures)
        if suite is None:
            typer.echo(check_report.GUIDED_DEVELOPMENT)
        typer.echo(printable(check_report.conclusion(results)))
    raise typer.Exit(0 if passed else 1)


def _predictor(against: str | None, table: "Table | None") -> str:
    """The column that `--against` names, if it names no checkpoint."""
    from emo_demo.inspection.suites import column_place

    if against is None:
        return ""
    name = against.removeprefix(_COLUMN)
    if name == against and (name in checkpoint_folders() or Path(name, CONFIG).exists()):
        return ""
    if table and column_place(table, name) is not None:
        return name
    if name != against:
        raise InputError(f"The suite has no column “{name}”: give a file that has its predictions.")
    if table and Path(name).name == name:  # a path is more likely a mistyped checkpoint
        known = [*distinct_names(table.header), *checkpoint_folders()]
        near = "".join(f" Did you mean “{close}”?" for close in get_close_matches(name, known, 1))
        raise InputError(
            f"“{name}” is no column of {table.name} and no checkpoint: "
            f"check the file's header, or see `emo-demo models`.{near}"
        )
    return ""


def _print_run(run: Sequence["Result"], most_failures: int) -> None:
    from emo_demo.inspection import check_report

    first = run[0]
    status = {True: "PASS", False: "FAIL", None: "SKIP"}[first.passed]
    typer.echo(printable(f"{status}  {first.suite.name} (floor {check_report.floor(first)})"))
    if ran := [result for result in run if result.outcomes]:
        print_table(("Capability", *(f"{r.model} (95% interval)" for r in ran)), _rows(ran))
    lines = check_report.remarks(run)
    for case, outcome in first.failures[:most_failures]:
        typed = " / ".join(f"“{turn[:200]}”" for turn in case.turns)
        typed += f" changed to “{case.answers[0][:200]}”" * (case.expectation == "changed")
        lines.append(f"  Line {case.line}: {typed}")
        lines.append(f"    expected {check_report.expected(case)}; got {outcome.said}")
    if most_failures and (more := len(first.failures) - most_failures) > 0:
        lines.append(f"  And {more:,} more; see --failures.")
    typer.echo("".join(f"{printable(line)}\n" for line in lines))


def _rows(ran: Sequence["Result"]) -> Iterator[tuple[str, ...]]:
    from emo_demo.inspection.check_report import rate

    def cell(share: "Share | None", floor: float | None = None) -> str:
        if not share:
            return ""
        return f"{rate(share, floor):>4} ({share.interval_text}) {share.hits:,}/{share.rows:,}"

    yield "all", *(cell(result.share, result.suite.pass_rate) for result in ran)
    names = dict.fromkeys(name for result in ran for name in result.capabilities)
    for name in names if len(names) > 1 else ():
        yield f"  {name}", *(cell(result.capabilities.get(name)) for result in ran)
    if any(result.context for result in ran):
        yield "earlier turns hidden", *(cell(r.context.hidden if r.context else None) for r in ran)
