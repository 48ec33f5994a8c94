from pathlib import Path
from typing import Annotated

import typer

from emo_demo.cli.options import Data, SemEval2018
from emo_demo.cli.terminal import printable
from emo_demo.errors import InputError


def train(
    recipe: Annotated[str, typer.Argument(help="What to train, such as `default`.")],
    data: Data,
    out: Annotated[Path, typer.Option(help="A new folder for the checkpoint.")],
    semeval2018: SemEval2018 = None,
    seed: Annotated[int, typer.Option(help="The same seed and data give the same weights.")] = 0,
    steps: Annotated[
        int | None, typer.Option(min=1, help="In place of the recipe's own number.")
    ] = None,
) -> None:
    """Train a checkpoint. If it is interrupted, the same command resumes it."""
    from emo_demo.training.recipes import RECIPES
    from emo_demo.training.request import Request

    if recipe not in RECIPES:
        raise InputError(
            f"There is no recipe called {recipe}. Choose one of: {', '.join(RECIPES)}."
        )
    RECIPES[recipe](Request(recipe, data, out, semeval2018, seed, steps))
    typer.echo(printable(f"Saved {out}"))
