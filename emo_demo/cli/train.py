from pathlib import Path
from typing import Annotated, Any

import typer

from emo_demo.cli import options
from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices
from emo_demo.terminal import printable


def _vectors(text: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Word vectors", **settings)


def _toxic(text: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Toxicity recipes", **settings)


@options.with_columns
def train(
    recipe: Annotated[
        str,
        typer.Argument(
            help="default, fast, finetune, emosense, "
            "valence-transfer, toxic-tfidf, "
            "toxic-lstm-gru, emojify-average, emojify-lstm, or dialogue- and one of cnn, "
            "textcnn, lstm, bilstm, cnn-lstm and lstm-cnn."
        ),
    ],
    data: options.Data,
    out: Annotated[Path, typer.Option(help="A new folder for the checkpoint.")],
    semeval2018: options.SemEval2018 = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**31, help="The same seed and data give the same weights.")
    ] = 0,
    steps: Annotated[
        int | None, typer.Option(min=1, help="In place of the recipe's own number.")
    ] = None,
    model: Annotated[
        str,
        typer.Option(
            metavar="NAME_OR_FOLDER",
            help="What `finetune` starts from, and whose table `--vectors default` takes.",
        ),
    ] = "default",
    start: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_FOLDER",
            help="A plain BiLSTM for `default` or `fast` to start from, in place of training one.",
        ),
    ] = None,
    teacher: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FOLDER", help="Whom `fast` copies, in place of `default`."),
    ] = None,
    *,
    columns: ColumnChoices,
    vectors: Annotated[
        list[str] | None,
        _vectors(
            "default, skip-gram, fasttext, or a GloVe, fastText or word2vec text file. "
            "Repeat it to set tables side by side.",
            metavar="SOURCE",
        ),
    ] = None,
    vector_text: Annotated[
        Path | None,
        _vectors(
            "What skip-gram and fasttext learn from, one text a line.", exists=True, dir_okay=False
        ),
    ] = None,
    width: Annotated[int | None, _vectors("Of each table.", min=2, max=1024)] = None,
    words: Annotated[int | None, _vectors("How many words get a vector.", min=10)] = None,
    skip: Annotated[
        list[str] | None,
        _vectors("Leave out a stage: distant (emosense); cnn, transfer (valence-transfer)."),
    ] = None,
    clean: Annotated[
        str | None,
        _toxic(
            "none, or any of lower, urls, numbers, join, disguises, spelling, letters, lemmatise "
            "and stem, with commas between.",
            metavar="SWITCHES",
        ),
    ] = None,
    counts: Annotated[bool, _toxic("Counts in place of TF-IDF.", "--counts")] = False,
    words_only: Annotated[bool, _toxic("No character n-grams.", "--words-only")] = False,
    svm: Annotated[bool, _toxic("A linear SVM in place of logistic regression.", "--svm")] = False,
    back_translate: Annotated[
        int, _toxic("Add translations of this many rows with rare labels.", min=0, metavar="ROWS")
    ] = 0,
    translator: Annotated[
        str | None, _toxic("A T5 model in place of the Marian ones.", metavar="NAME_OR_FOLDER")
    ] = None,
) -> None:
    """Train a checkpoint. If it is interrupted, the same command resumes it."""
    from emo_demo.training.recipes import RECIPES
    from emo_demo.training.request import Request, Variant

    if recipe not in RECIPES:
        raise InputError(
            f"There is no recipe called {recipe}. Choose one of: {', '.join(RECIPES)}."
        )
    variant = Variant(
        start=start,
        teacher=teacher,
        vectors=tuple(vectors or ()),
        vector_text=vector_text,
        width=width,
        words=words,
        skip=tuple(skip or ()),
        clean=tuple((clean or "").replace(",", " ").split()),
        counts=counts,
        words_only=words_only,
        svm=svm,
        back_translate=back_translate,
        translator=translator,
    )
    RECIPES[recipe](Request(recipe, data, out, semeval2018, seed, steps, columns, model, variant))
    typer.echo(printable(f"Saved {out}"))
