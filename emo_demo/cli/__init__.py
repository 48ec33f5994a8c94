"""The `emo-demo` command. Each command imports what is slow only when it runs."""

import io
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from emo_demo.cli import analyze, batch, check, evaluate, importing, models, report, serve, train
from emo_demo.errors import EmoDemoError
from emo_demo.terminal import printable


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """What the user can mend is one sentence, not a traceback."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (EmoDemoError, OSError) as error:
            typer.echo(f"Error: {printable(str(error))}", err=True)
            raise typer.Exit(2) from error


app = typer.Typer(
    cls=_Commands,
    help="Read the feeling in a message or a short chat.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("app")(serve.serve)
app.command()(analyze.analyze)
app.command()(batch.batch)
app.command()(report.report)
app.command()(check.check)
app.command()(models.models)
app.command("import")(importing.import_model)
app.command()(train.train)
app.command()(evaluate.evaluate)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(
            stream, io.TextIOWrapper
        ):  # Windows pipes default to a code page without emoji
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app(windows_expand_args=False)  # or `~`, `$` and `?` in a quoted message would be expanded
