import sys
from pathlib import Path
from typing import Annotated

import typer

from emo_demo.cli import options
from emo_demo.cli.batch import tidy_when_stopped
from emo_demo.files.columns import ColumnChoices
from emo_demo.files.dates import DateOrder
from emo_demo.review.questions import Questions, Whose
from emo_demo.terminal import print_table, printable


@options.with_columns
def report(
    file: Annotated[Path, typer.Argument(help="Any file that batch reads.")],
    out: Annotated[
        Path,
        typer.Option(
            "--out", "-o", help=".html: one page of findings. .csv or .xlsx: each conversation."
        ),
    ],
    model: options.Model = "default",
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="A column to group by, such as channel; repeat it."),
    ] = None,
    whose: Annotated[Whose, typer.Option(help="Whose messages count.")] = Whose.CUSTOMERS,
    agent: Annotated[
        list[str] | None,
        typer.Option(metavar="SPEAKER", help="An agent, if no column tells; repeat it."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file even if it may hold your work.")
    ] = False,
    jobs: options.Jobs = None,
    *,
    columns: ColumnChoices,
) -> None:
    """Say which conversations went bad, what about, and whether it is getting better."""
    from joblib import cpu_count
    from rich.console import Console

    from emo_demo.reports.saving import report_file
    from emo_demo.review.findings import summary

    with tidy_when_stopped(), Console(stderr=True).status("Reading") as status:

        def ask_order(date: str) -> DateOrder | None:
            if not (sys.stdin.isatty() and sys.stdout.isatty()):
                return None
            status.stop()
            is_day = typer.confirm(printable(f"In {date}, does the day come first?"), default=None)
            status.start()
            return DateOrder.DAY_FIRST if is_day else DateOrder.MONTH_FIRST

        findings, notes = report_file(
            file,
            out,
            model,
            columns,
            Questions(whose, tuple(agent or ()), tuple(by) if by else None),
            ask_order=ask_order,
            on_progress=lambda rows: status.update(f"Scored {rows:,} rows"),
            force=force,
            jobs=jobs or cpu_count(),
        )
    outline = findings.outline
    if outline.open_question:
        notes.append("For the trend, give --dates day-first or --dates month-first.")
    if not outline.sides and findings.document.has_chats:
        notes.append("To leave agents out, name each with --agent.")
    typer.echo("\n".join(map(printable, [*notes, f"Saved {out}: {summary.scope(findings)}"])))
    print_table(None, summary.figures(findings))
