"""Texts labelled with an emoji: for tweets, the one that the author chose."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

import emoji

from emo_demo.labels import EMOJIFY
from emo_demo.text.featuriser import plain_spelling
from emo_demo.training.corpora.rows import csv_rows, lines, tab_rows
from emo_demo.training.examples import Example, Split, evenly, fingerprint, split_of

# Left behind when the emoji was cut out; they give the label away.
_LEFTOVERS = re.compile("[\ufe0f\u200d\U0001f3fb-\U0001f3ff]")


def _example(text: str, symbols: Iterable[str]) -> Example:
    if not text.isascii():
        text = _LEFTOVERS.sub("", emoji.replace_emoji(text, " "))
    return Example((text,), {"emoji": evenly(dict.fromkeys(map(plain_spelling, symbols)))})


def _distinct(examples: Iterable[Example], split: Split) -> list[Example]:
    by_text = {fingerprint(example.turns[0]): example for example in examples}
    return [example for key, example in by_text.items() if key and split_of(key, 0.02) == split]


def tweeteval(folder: Path, split: Split) -> list[Example]:
    symbols = {index: symbol for index, symbol, *_ in tab_rows(folder / "emoji/mapping.txt")}
    name = "val" if split == "validation" else split
    texts, labels = (lines(folder / f"emoji/{name}_{part}.txt") for part in ("text", "labels"))
    return [_example(text, [symbols[label]]) for text, label in zip(texts, labels, strict=True)]


def csr16(folder: Path, split: Split) -> list[Example]:
    examples = (
        _example(text, [emoji.emojize(name)])
        for part in ("train", "val")
        for text, name in zip(
            lines(folder / f"{part}_sents.txt"), lines(folder / f"{part}_emojis.txt"), strict=True
        )
        if "male_sign" not in name and emoji.is_emoji(emoji.emojize(name))
    )
    return _distinct(examples, split)


def killiango(folder: Path, split: Split) -> list[Example]:
    rows = (row for path in sorted(folder.glob("*.csv")) for row in csv_rows(path))
    return _distinct((_example(row["text"], [row["label"]]) for row in rows), split)


def rockinbinbin(folder: Path, split: Split) -> list[Example]:
    examples = []
    for line in lines(folder / "tweets.csv"):
        text = line.split(",", 1)[1][1:-1].encode().decode("unicode_escape")
        if symbols := [found["emoji"] for found in emoji.emoji_list(text)]:
            examples.append(_example(text, symbols))
    return _distinct(examples, split)


def emojify(folder: Path, split: Split) -> list[Example]:
    """The test sentences that are also in training are left out. It has no validation split."""

    def sentences(name: str) -> dict[str, Example]:
        return {
            fingerprint(text): Example((text.strip(),), {"emoji": {EMOJIFY[int(label)]: 1.0}})
            for text, label, *_ in csv.reader(lines(folder / name))
        }

    training = sentences("train_emoji.csv")
    if split != "test":
        return list(training.values()) if split == "train" else []
    return [example for key, example in sentences("tesss.csv").items() if key not in training]
