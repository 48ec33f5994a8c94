from dataclasses import asdict
from typing import Annotated, Literal

import typer

import emo_demo
from emo_demo.cli import options
from emo_demo.files.columns import ColumnChoices
from emo_demo.terminal import print_json, print_table, printable


@options.with_columns
def evaluate(
    data: options.Data,
    model: options.Model = "default",
    semeval2018: options.SemEval2018 = None,
    split: Annotated[
        Literal["test", "validation"], typer.Option(help="Use validation to choose between models.")
    ] = "test",
    save: Annotated[bool, typer.Option(help="Keep the results for the Models page.")] = False,
    as_json: options.AsJson = False,
    *,
    columns: ColumnChoices,
) -> None:
    """Score a checkpoint by the official metrics, with 95% intervals."""
    from emo_demo.models.scores import Report, save_report
    from emo_demo.training.benchmarks import evaluate_corpora
    from emo_demo.training.corpora.library import Library
    from emo_demo.training.evaluation import evaluate_file, messages_per_second

    analyzer = emo_demo.load(model)
    if data.is_dir():
        scores = list(evaluate_corpora(analyzer, Library(data, semeval2018), split))
    else:
        scores, notes = evaluate_file(analyzer, data, columns)
        for note in notes:
            typer.echo(printable(note), err=True)
    if as_json:
        print_json([asdict(score) for score in scores])
    else:
        rows = ((score.test, score.metric, f"{score.rows:,}", score.estimate) for score in scores)
        print_table(("Test", "Metric", "Rows", "Score (95% interval)"), rows)
    if save:
        save_report(analyzer.folder, Report(scores, messages_per_second(analyzer)))
