import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from emo_demo.cli import options
from emo_demo.files.columns import ColumnChoices
from emo_demo.terminal import print_table, printable


@options.with_columns
def batch(
    file: Annotated[
        Path,
        typer.Argument(
            help="A table, JSON, a chat's or survey's export, subtitles, or plain text."
        ),
    ],
    out: Annotated[Path, typer.Option("--out", "-o", help="A .csv, .xlsx or .jsonl file.")],
    model: options.Model = "default",
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file even if it may hold your work.")
    ] = False,
    jobs: options.Jobs = None,
    *,
    columns: ColumnChoices,
) -> None:
    """Score every row of a file. The result has the input's columns, then ours."""
    from joblib import cpu_count  # it knows a container's share of the machine
    from rich.console import Console

    from emo_demo.review.batch import score_file

    # PyTorch keeps a compiled kernel for each shape of batch, which makes memory creep up.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")
    with tidy_when_stopped(), Console(stderr=True).status("Reading") as status:

        def show(rows: int) -> None:
            status.update(f"Scored {rows:,} rows")

        summary = score_file(file, out, model, columns, show, force, jobs or cpu_count())
    scored, total = summary.statuses["ok"], summary.statuses.total()
    lines = [
        f"Read {summary.columns}.",
        *summary.notes,
        f"Scored {scored:,} of {total:,} rows, and saved {out}",
    ]
    typer.echo("\n".join(map(printable, lines)))
    counts = summary.emotions.most_common() + [
        (f"not scored: {kind}", count) for kind, count in summary.statuses.items() if kind != "ok"
    ]
    print_table(None, ((name, f"{count:,} ({count / total:.0%})") for name, count in counts))


@contextmanager
def tidy_when_stopped() -> Iterator[None]:
    """`kill` and a closed terminal then unwind as Ctrl+C does, and remove the unfinished file."""
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {
        stop: signal.signal(stop, lambda number, _: sys.exit(128 + number))
        for stop in stops
        if signal.getsignal(stop) != signal.SIG_IGN  # as under `nohup`
    }
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)
