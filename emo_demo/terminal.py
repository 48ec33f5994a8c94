"""Print users' text as text: no markup, emoji codes or terminal escapes take effect."""

import json
import re
from collections.abc import Iterable, Sequence

import typer
from rich.console import Console
from rich.table import Table

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters are spelled out, as in JSON."""
    return _CONTROLS.sub(
        lambda control: json.dumps(control[0])[1:-1].replace("\x7f", r"\u007f"), text
    )


def print_json(value: object) -> None:
    typer.echo(printable(json.dumps(value, ensure_ascii=False)))


def print_table(header: Sequence[str] | None, rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=None, show_header=header is not None, pad_edge=False)
    for name in header or ("", ""):
        table.add_column(printable(name), overflow="fold")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    Console(markup=False, emoji=False, highlight=False).print(table)
