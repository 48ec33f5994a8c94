"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

Model = Annotated[
    str,
    typer.Option("--model", metavar="NAME_OR_FOLDER", help="A checkpoint; see `emo-demo models`."),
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

_COLUMNS = "Columns of the file, where they cannot be guessed"
TextColumn = Annotated[
    str | None, typer.Option("--text", help="The messages.", rich_help_panel=_COLUMNS)
]
TurnColumns = Annotated[
    list[str] | None,
    typer.Option("--turn", help="A turn of a chat; repeat it, in order.", rich_help_panel=_COLUMNS),
]
SpeakerColumn = Annotated[
    str | None, typer.Option("--speaker", help="Who wrote each.", rich_help_panel=_COLUMNS)
]
ConversationColumn = Annotated[
    str | None,
    typer.Option("--conversation", help="Which chat each is in.", rich_help_panel=_COLUMNS),
]
LabelColumn = Annotated[
    str | None, typer.Option("--label", help="The right answers.", rich_help_panel=_COLUMNS)
]
