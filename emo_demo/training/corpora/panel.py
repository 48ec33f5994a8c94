"""Samples of five corpora that people wrote and labelled. They are scored, and never trained on."""

from collections.abc import Mapping
from pathlib import Path

from emo_demo.training.corpora.rows import named_tab_rows
from emo_demo.training.corpora.valence import between_levels
from emo_demo.training.examples import Example, Split, Target, evenly

_RATINGS = ("Hutto and Gilbert (2014)", "MIT")
CREDITS = {
    "brighter": ("BRIGHTER (Muhammad et al., 2025)", "CC BY 4.0"),
    "complaints": ("Complaint tweets (Preoţiuc-Pietro et al., 2019)", "no licence stated"),
    "reviews": _RATINGS,
    "editorials": _RATINGS,
    "offensive": ("OLID (Zampieri et al., 2019)", "no licence stated; Twitter content"),
}
_LEVELS_A_RATING = 3 / 4


def read(name: str, folder: Path, split: Split) -> list[Example]:
    rows = [] if split == "train" else named_tab_rows(folder / f"{name}.tsv")
    return [Example((row["text"],), _targets(row)) for row in rows]


def _targets(row: Mapping[str, str]) -> dict[str, Target]:
    if "rating" in row:
        return {"valence": between_levels(float(row["rating"]) * _LEVELS_A_RATING)}
    if "toxic" in row:
        return {"toxicity": {"toxic": float(row["toxic"])}}
    if "complaint" in row:
        return {"emotion": {"anger" if int(row["complaint"]) else "neutral": 1.0}}
    return {"emotion": evenly(row["label"].split("|"))}
