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
