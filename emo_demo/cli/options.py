"""Options that several commands take."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from emo_demo.files.columns import ColumnChoices
from emo_demo.files.dates import DateOrder

Model = Annotated[
    str,
    typer.Option("--model", metavar="NAME_OR_FOLDER", help="A checkpoint; see `emo-demo models`."),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, help="The most processes to score in. By default one for each core."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Data = Annotated[
    Path, typer.Option("--data", exists=True, help="A folder of corpora, or one labelled file.")
]
SemEval2018 = Annotated[
    Path | None,
    typer.Option(
        "--semeval2018",
        exists=True,
        file_okay=False,
        envvar="EMO_DEMO_SEMEVAL2018",
        help="The SemEval-2018 Task 1 folder, if it is not DATA/semeval2018.",
    ),
]

_PANEL = "Columns of the file, where they cannot be guessed"
_COLUMNS = {
    "text": "The messages.",
    "turn": "A turn of a chat; repeat it, in order.",
    "speaker": "Who wrote each.",
    "conversation": "Which chat each is in.",
    "time": "When each was written.",
    "dates": "How to read 03/04, if the file does not tell.",
    "label": "The right answers.",
    "one_chat": "The rows are one chat: judge each after the two before it.",
}
_KINDS: dict[str, tuple[Any, Any]] = {
    "turn": (list[str] | None, None),
    "dates": (DateOrder | None, None),
    "one_chat": (bool, False),
}


def with_columns(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the column options, which it gets together as `columns`."""

    @wraps(command)
    def run(**given: Any) -> None:
        chosen = {name: given.pop(name) for name in _COLUMNS}
        turns = tuple(chosen.pop("turn") or ())
        command(columns=ColumnChoices(turns=turns, **chosen), **given)

    parameters = [own for own in signature(command).parameters.values() if own.name != "columns"]
    for name, about in _COLUMNS.items():
        kind, default = _KINDS.get(name, (str | None, None))
        flag = "--" + name.replace("_", "-")
        option: Any = Annotated[kind, typer.Option(flag, help=about, rich_help_panel=_PANEL)]
        parameters.append(
            Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=option)
        )
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
