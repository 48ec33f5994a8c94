"""Corpora labelled with emotions, mapped to our seven."""

import re
from collections import defaultdict
from pathlib import Path

from emo_demo.labels import EMOTIONS, TOXICITIES
from emo_demo.training.corpora.rows import as_typed, csv_rows, lines, tab_rows, unquoted
from emo_demo.training.examples import Example, Split, Target, evenly, fingerprint, split_of


def _by_source_label(**sources: str) -> dict[str, list[str]]:
    """A source label listed under two emotions is shared between them."""
    mapping = defaultdict(list)
    for emotion, labels in sources.items():
        for label in labels.split():
            mapping[label].append(emotion)
    return dict(mapping)


# The official Ekman grouping counts curiosity and confusion as surprise and approval as joy,
# which would teach that a plain question is surprise.
_GOEMOTIONS = _by_source_label(
    anger="anger annoyance disapproval",
    disgust="disgust",
    fear="fear nervousness",
    joy="joy amusement excitement gratitude love optimism relief pride admiration "
    "approval caring desire",
    neutral="neutral curiosity confusion realization approval caring desire disapproval",
    sadness="sadness disappointment grief remorse embarrassment",
    surprise="surprise realization",
)
_SITUATIONS = _by_source_label(
    anger="angry furious annoyed",
    disgust="disgusted",
    fear="afraid terrified anxious apprehensive",
    joy="joyful excited proud grateful content",
    neutral="questioning agreeing acknowledging suggesting neutral",
    sadness="sad lonely devastated disappointed guilty ashamed",
    surprise="surprised",
)
_SITUATION_VALENCES = _by_source_label(
    **{
        "-3": "devastated furious terrified",
        "-2": "devastated furious terrified sad lonely angry afraid disgusted ashamed guilty "
        "disappointed annoyed anxious embarrassed jealous",
        "-1": "annoyed anxious apprehensive embarrassed jealous guilty disappointed",
        "1": "content hopeful confident prepared anticipating impressed trusting",
        "2": "joyful excited proud grateful content hopeful confident impressed",
        "3": "joyful excited",
    }
)
_XED_SIGNS = {"1": -1, "3": -1, "4": -1, "6": -1, "5": 1, "8": 1}
_DAILYDIALOG = ("neutral", "anger", "disgust", "fear", "joy", "sadness", "surprise")
_SHORT_SPLIT = {"train": "train", "validation": "dev", "test": "test"}


def _goemotions_rows(folder: Path, split: Split) -> list[tuple[str, list[str]]]:
    names = lines(folder / "labels.txt")
    return [
        (unquoted(text), [names[int(index)] for index in indexes.split(",")])
        for text, indexes, _ in tab_rows(folder / f"{_SHORT_SPLIT[split]}.tsv")
    ]


def goemotions(folder: Path, split: Split) -> list[Example]:
    return [
        Example(
            (re.sub(r"\[(NAME|RELIGION)\]", lambda mask: mask[1].lower(), text),),
            {
                "emotion": evenly(emotion for label in labels for emotion in _GOEMOTIONS[label]),
                "feeling": evenly(labels),
            },
        )
        for text, labels in _goemotions_rows(folder / "original", split)
    ]


def goemotions_ekman(folder: Path, split: Split) -> list[Example]:
    """With the official grouping, for scoring."""
    return [
        Example((text,), {"emotion": evenly(labels)})
        for text, labels in _goemotions_rows(folder / "ekman", split)
    ]


def empathetic_dialogues(folder: Path, split: Split) -> list[Example]:
    """Each situation, its first turn, and its first three turns.

    The label describes the situation. A third turn is often neutral, so it gets no emotion.
    """
    examples = []
    for path in sorted(folder.glob("*.csv")):
        situation: dict[str, Target] = {"situation": {path.stem: 1.0}}
        felt = situation | {"toxicity": dict.fromkeys(TOXICITIES, 0.0)}
        if path.stem in _SITUATIONS:
            felt["emotion"] = evenly(_SITUATIONS[path.stem])
        if path.stem in _SITUATION_VALENCES:
            felt["valence"] = evenly(_SITUATION_VALENCES[path.stem])
        dialogues = defaultdict(list)
        for row in csv_rows(path):
            dialogues[row["Dialog_ID"]].append(row["Text"])
        for dialogue, (described, *turns) in dialogues.items():
            if split_of(dialogue) == split:
                examples += [
                    Example((text,), felt) for text in dict.fromkeys([described, *turns[:1]])
                ]
                if len(turns) > 2:
                    examples.append(Example(tuple(turns[:3]), situation))
    return examples


def edos(folder: Path, split: Split) -> list[Example]:
    examples = []
    for row in csv_rows(folder / "MTurk_groundtruth_labels_9K.csv"):
        emotions = _SITUATIONS.get(row["Agreed emotion (2/3 vote)"].lower())
        turns = tuple(as_typed(turn) for turn in row["Dialog"].strip().split("\n"))[-3:]
        if emotions and split_of(fingerprint(turns[-1])) == split:
            examples.append(Example(turns, {"emotion": evenly(emotions)}))
    return examples


def meld(folder: Path, split: Split) -> list[Example]:
    """Each line after the two before it. Sentiment becomes a rough valence."""
    valences = {"negative": ("-2", "-1"), "neutral": ("0",), "positive": ("1", "2")}
    dialogues: dict[str, list[str]] = defaultdict(list)
    examples = []
    for row in csv_rows(folder / f"{_SHORT_SPLIT[split]}_sent_emo.csv"):
        said = dialogues[row["Dialogue_ID"]]
        said.append(row["Utterance"])
        targets = {"emotion": {row["Emotion"]: 1.0}, "valence": evenly(valences[row["Sentiment"]])}
        examples.append(Example(tuple(said[-3:]), targets))
    return examples


def dailydialog(folder: Path, split: Split) -> list[Example]:
    texts = lines(folder / split / f"dialogues_{split}.txt")
    labels = lines(folder / split / f"dialogues_emotion_{split}.txt")
    examples = []
    for text, indexes in zip(texts, labels, strict=True):
        turns = [as_typed(turn) for turn in text.split("__eou__")]
        for end, index in enumerate(indexes.split(), start=1):
            emotion = {_DAILYDIALOG[int(index)]: 1.0}
            examples.append(Example(tuple(turns[max(0, end - 3) : end]), {"emotion": emotion}))
    return examples


def tweet_emotions(folder: Path, split: Split) -> list[Example]:
    """SemEval-2018 E-c: eleven emotions, any number of them a tweet."""
    name = {"train": "train", "validation": "dev", "test": "test-gold"}[split]
    (path,) = folder.rglob(f"*E-c-En-{name}.txt")
    header, *rows = tab_rows(path)
    examples = []
    for _, text, *flags in rows:
        felt = dict(zip(header[2:], map(float, flags), strict=True))
        targets = {"tweet_emotion": felt}
        if ours := [emotion for emotion in EMOTIONS if felt.get(emotion)]:
            # Its raters add disgust to most anger.
            targets["emotion"] = dict(
                evenly(e for e in ours if e != "disgust" or "anger" not in ours)
            )
        examples.append(Example((text.replace("\\n", " "),), targets))
    return examples


def tweet_intensities(folder: Path, split: Split) -> list[Example]:
    """SemEval-2018 EI-reg: how strongly a tweet shows anger, fear, joy or sadness."""
    name = {"train": "train", "validation": "dev", "test": "test-gold"}[split]
    felt: dict[str, dict[str, float]] = defaultdict(dict)
    for path in sorted(folder.rglob(f"*EI-reg-En-*-{name}.txt")):
        for tweet, text, emotion, score in tab_rows(path)[1:]:
            if "mystery" not in tweet:
                felt[text.replace("\\n", " ")][emotion] = float(score)
    return [Example((text,), {"intensity": scores}) for text, scores in felt.items()]


def xed(folder: Path, split: Split) -> list[Example]:
    """Film lines whose emotions are all pleasant or all unpleasant. Only ever used for scoring."""
    examples = []
    for text, codes in tab_rows(folder / "en-annotated.tsv"):
        signs = {_XED_SIGNS.get(code.strip()) for code in codes.split(",")} - {None}
        if len(signs) == 1 and split_of(fingerprint(text), 0.25, 0.25) == split:
            examples.append(Example((as_typed(text),), {"valence": {str(signs.pop()): 1.0}}))
    return examples
