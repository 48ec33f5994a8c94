"""What the user asked a recipe for."""

from dataclasses import dataclass, field
from pathlib import Path

from emo_demo.files.columns import ColumnChoices
from emo_demo.files.labelled import LabelledRow, read_labelled
from emo_demo.terminal import printable


@dataclass(frozen=True)
class Variant:
    """Departures from a recipe as shipped. Each field is the command's option of that name."""

    start: str | None = None
    teacher: str | None = None
    vectors: tuple[str, ...] = ()
    vector_text: Path | None = None
    width: int | None = None
    words: int | None = None
    skip: tuple[str, ...] = ()
    clean: tuple[str, ...] = ()
    counts: bool = False
    words_only: bool = False
    svm: bool = False
    back_translate: int = 0
    translator: str | None = None

    def changes(self) -> dict[str, object]:
        """The options that were given, spelled as on the command line."""
        return {f"--{name.replace('_', '-')}": value for name, value in vars(self).items() if value}


@dataclass(frozen=True)
class Request:
    recipe: str
    data: Path  # a folder of corpora, or one labelled file
    out: Path
    semeval2018: Path | None = None
    seed: int = 0
    steps: int | None = None  # in place of the recipe's own number
    columns: ColumnChoices | None = None  # of a labelled file
    base: str = "default"  # the checkpoint that `finetune` starts from
    variant: Variant = field(default_factory=Variant)

    def labelled_rows(self) -> list[LabelledRow]:
        """Prints how the file was read."""
        rows, notes = read_labelled(self.data, self.columns)
        for note in notes:
            print(printable(note))
        return rows
