import json
from dataclasses import asdict
from typing import Annotated, Literal

import typer

import emo_demo
from emo_demo.cli.options import AsJson, Data, Model, SemEval2018
from emo_demo.cli.terminal import print_json, print_table
from emo_demo.models.folder import SCORES


def evaluate(
    data: Data,
    model: Model = "default",
    semeval2018: SemEval2018 = None,
    split: Annotated[
        Literal["test", "validation"], typer.Option(help="Use validation to choose between models.")
    ] = "test",
    save: Annotated[
        bool, typer.Option(help=f"Keep the results in the checkpoint's {SCORES}.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Score a checkpoint by the official metrics, with 95% intervals."""
    from emo_demo.training.corpora.library import Library
    from emo_demo.training.evaluation import evaluate_corpora, evaluate_file

    analyzer = emo_demo.load(model)
    if data.is_dir():
        scores = list(evaluate_corpora(analyzer, Library(data, semeval2018), split))
    else:
        scores = list(evaluate_file(analyzer, data))
    records = [asdict(score) for score in scores]
    if as_json:
        print_json(records)
    else:
        rows = ((score.test, score.metric, f"{score.rows:,}", score.estimate) for score in scores)
        print_table(("Test", "Metric", "Rows", "Score (95% interval)"), rows)
    if save:
        (analyzer.folder / SCORES).write_text(
            json.dumps(records, indent=1) + "\n", encoding="utf-8"
        )
