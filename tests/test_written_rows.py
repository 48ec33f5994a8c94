"""The project's own model-labelled training text."""

from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from emo_demo import inspection
from emo_demo.labels import EMOTIONS, FEELINGS, VALENCES
from emo_demo.text.tokenizer import tokenize
from emo_demo.training.corpora import written
from emo_demo.training.corpora.rows import tab_rows

TRAINING, HELD_BACK = (written.written(written.FOLDER, split) for split in ("train", "validation"))
CHECKS = ("chats", "context_pairs", "messages", "emoji", "toxicity", "audience", "reported")


def check_texts():
    for name in CHECKS:
        header, *rows = tab_rows(Path(inspection.__file__).parent / "builtin" / f"{name}.tsv")
        columns = [
            place for place, title in enumerate(header) if title.startswith(("turn", "text"))
        ]
        yield from (" ".join(row[place] for place in columns).replace(" || ", " ") for row in rows)


def near_copies(texts, originals):
    """Those whose tokens and token pairs are nearly those of an original, by cosine."""

    def tokens_and_pairs(text):
        words = [word for word in tokenize(text).words if word not in ".,!?"]
        return words + [" ".join(words[start : start + 2]) for start in range(len(words) - 1)]

    counts = CountVectorizer(analyzer=tokens_and_pairs, binary=True).fit_transform(
        texts + originals
    )
    vectors = normalize(counts)
    closest = (vectors[: len(texts)] @ vectors[len(texts) :].T).max(axis=1).toarray().ravel()
    return [texts[index] for index in np.flatnonzero(closest >= 0.75)]


def test_a_tenth_of_many_rows_is_held_back():
    assert len(TRAINING) >= 12_000
    assert 0.08 < len(HELD_BACK) / (len(TRAINING) + len(HELD_BACK)) < 0.14


def test_every_row_has_known_labels():
    for example in TRAINING + HELD_BACK:
        assert set(example.targets["emotion"]) <= set(EMOTIONS), example
        assert set(example.targets["valence"]) <= set(VALENCES), example
        assert set(example.targets.get("feeling", ())) <= set(FEELINGS), example
        assert 1 <= len(example.turns) <= 3, example


def test_no_row_is_a_near_copy_of_a_check():
    checks = list(check_texts())
    planted = f"{checks[0].capitalize()} lol"
    rows = [" ".join(example.turns) for example in TRAINING + HELD_BACK]
    assert near_copies([*rows, planted], checks) == [planted]
