"""Corpora labelled for toxicity, mapped to Jigsaw's six kinds."""

import random
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from emo_demo.labels import TOXICITIES
from emo_demo.training.corpora.rows import csv_rows
from emo_demo.training.examples import Example, Split, fingerprint, split_of


def jigsaw(folder: Path, split: Split) -> list[Example]:
    return [
        Example(
            (row["comment_text"],),
            {"toxicity": {kind: float(row[kind]) for kind in TOXICITIES}},
            float(row.get("weight", 1)),
        )
        for row in csv_rows(folder / f"{split}.csv")
    ]


def _plain(text: str, toxic: float, **kinds: float) -> Example:
    """A harmless text is none of the kinds. Of a toxic one, only those given are known."""
    target = {"toxic": toxic, **kinds} if toxic else dict.fromkeys(TOXICITIES, 0.0)
    return Example((text,), {"toxicity": target})


def convabuse(folder: Path, split: Split) -> list[Example]:
    """The share of ratings that call a message abusive. Its own splits overlap, so we split it."""
    votes = defaultdict(list)
    for row in csv_rows(folder / "ConvAbuseEMNLPfull.csv"):
        votes[row["user"]].append(1 - int(row["is_abuse.1"]) - int(row["is_abuse.0"]) / 2)
    return [
        _plain(text, fmean(ratings))
        for text, ratings in votes.items()
        if split_of(fingerprint(text), 0.1) == split
    ]


def hatemoji(folder: Path, split: Split) -> list[Example]:
    """Build for training and validation, Check for the test."""
    name = "HatemojiCheck/test.csv" if split == "test" else f"HatemojiBuild/{split}.csv"
    return [
        _plain(row["text"], 1.0, identity_hate=1.0)
        if row["label_gold"] == "1"
        # Not hate, but some are rude all the same.
        else _plain(row["text"], 0.15, identity_hate=0.0)
        for row in csv_rows(folder / name)
    ]


def surge(folder: Path, split: Split) -> list[Example]:
    return [
        _plain(row["text"], float(row["is_toxic"] == "Toxic"))
        for row in csv_rows(folder / "toxicity_en.csv")
        if split_of(fingerprint(row["text"]), 0.1) == split
    ]


def identity_templates(folder: Path, split: Split) -> list[Example]:
    """At most 800 sentences a template. A third of the groups serve both other splits."""
    groups = [row["word"] for row in csv_rows(folder / "words.csv") if row["type"] == "identity"]
    mention = re.compile(rf"\b(?:{'|'.join(sorted(groups, key=len, reverse=True))})\b")
    by_template = defaultdict(list)
    for row in csv_rows(folder / "en_sentence_templates.csv"):
        group = mention.search(row["phrase"])
        if group and (split_of(group[0], 1 / 3) == "train") == (split == "train"):
            toxic = float(row["toxicity"] == "toxic")
            by_template[row["template"]].append(_plain(row["phrase"], toxic, identity_hate=toxic))
    sample = random.Random(0).sample
    return [found for rows in by_template.values() for found in sample(rows, min(800, len(rows)))]
