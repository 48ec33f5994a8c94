"""Tweets labelled for sarcasm or irony."""

import re
from pathlib import Path

from emo_demo.training.corpora.rows import csv_rows, lines
from emo_demo.training.examples import Example, Split, fingerprint, split_of

# Every ironic test tweet still holds one, which would give its label away.
_GIVEAWAYS = re.compile(r"#(?:sarcasm|irony|not)\b", re.IGNORECASE)


def _example(text: str, label: str) -> Example:
    return Example((text,), {"sarcasm": {"sarcasm": float(label)}})


def isarcasm(folder: Path, split: Split) -> list[Example]:
    """Labelled by their own authors, whose plain rewordings are trained on too."""
    if split == "test":
        rows = csv_rows(folder / "task_A_En_test.csv")
        return [_example(row["text"], row["sarcastic"]) for row in rows]
    rows = csv_rows(folder / "train.En.csv")
    rows = [row for row in rows if split_of(fingerprint(row["tweet"]), 0.1) == split]
    plain = [_example(row["rephrase"], "0") for row in rows if row["rephrase"] and split == "train"]
    return [_example(row["tweet"], row["sarcastic"]) for row in rows] + plain


def irony(folder: Path, split: Split) -> list[Example]:
    name = "val" if split == "validation" else split
    texts, labels = (lines(folder / f"irony/{name}_{part}.txt") for part in ("text", "labels"))
    return [
        _example(_GIVEAWAYS.sub("", text), label) for text, label in zip(texts, labels, strict=True)
    ]
