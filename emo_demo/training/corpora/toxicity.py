"""Corpora labelled for toxicity, mapped to Jigsaw's six kinds."""

from pathlib import Path

from emo_demo.labels import TOXICITIES
from emo_demo.training.corpora.rows import csv_rows
from emo_demo.training.examples import Example, Split


def jigsaw(folder: Path, split: Split) -> list[Example]:
    return [
        Example(
            (row["comment_text"],),
            {"toxicity": {kind: float(row[kind]) for kind in TOXICITIES}},
            float(row.get("weight", 1)),
        )
        for row in csv_rows(folder / f"{split}.csv")
    ]
