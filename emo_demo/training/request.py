"""What the user asked a recipe for."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Request:
    recipe: str
    data: Path  # a folder of corpora, or one labelled file
    out: Path
    semeval2018: Path | None = None
    seed: int = 0
    steps: int | None = None  # in place of the recipe's own number
