"""Text that people wrote, with a language model's labels. The project holds only the labels."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from emo_demo.labels import TOXICITIES
from emo_demo.training.corpora import written
from emo_demo.training.corpora.rows import lines, named_tab_rows
from emo_demo.training.examples import Example, Split, fingerprint, split_of

_HELD_BACK = 1_000


def first_labels(folder: Path, split: Split) -> list[Example]:
    """The folder's own `labelled.tsv`, whose first rows serve for both validation and test."""
    rows = named_tab_rows(folder / "labelled.tsv")
    return [
        Example(
            tuple(row["text"].split(" || ")),
            written.model_labels(row) | {"sarcasm": {"sarcasm": float(row["sarcastic"])}},
        )
        for row in (rows[_HELD_BACK:] if split == "train" else rows[:_HELD_BACK])
    ]


def further_labels(folder: Path, split: Split) -> list[Example]:
    return relabelled(example.turns for example in unlabelled(folder, split))


def unlabelled(folder: Path, split: Split) -> list[Example]:
    texts = (line for path in sorted(folder.glob("*.txt")) for line in lines(path))
    return [
        Example(turns, {})
        for turns in (tuple(text.split(" || ")) for text in texts)
        if (split_of(fingerprint(turns[-1])) == "train") == (split == "train")
    ]


def relabelled(chats: Iterable[tuple[str, ...]]) -> list[Example]:
    """Those of the chats that we have labels for."""
    labels = {row["key"]: row for row in named_tab_rows(written.FOLDER / "real_text_labels.tsv")}
    found = ((turns, labels.get(text_key(turns))) for turns in dict.fromkeys(chats))
    return [_example(turns, row) for turns, row in found if row]


def text_key(turns: Iterable[str]) -> str:
    return hashlib.sha256(" || ".join(turns).encode()).hexdigest()[:12]


def _example(turns: tuple[str, ...], row: Mapping[str, str]) -> Example:
    toxicity = {"toxic": 1.0} if "t" in row["marks"] else dict.fromkeys(TOXICITIES, 0.0)
    return Example(turns, written.model_labels(row) | {"toxicity": toxicity})
