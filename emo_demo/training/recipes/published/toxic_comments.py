"""What the two toxicity recipes share: cleaned comments, back-translation and calibration."""

import csv
from pathlib import Path

from emo_demo import metrics
from emo_demo.errors import InputError
from emo_demo.labels import TOXICITIES
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.text.cleaning import Cleaner
from emo_demo.training import augment, calibration
from emo_demo.training.batches import TokenRow
from emo_demo.training.corpora import written
from emo_demo.training.corpora.library import Library
from emo_demo.training.corpora.rows import csv_rows
from emo_demo.training.examples import Example
from emo_demo.training.recipes.published.back_translation import BackTranslator, rare_and_short
from emo_demo.training.recipes.published.run import Run
from emo_demo.training.request import Variant
from emo_demo.training.validation import Scorer

HEADS = {"toxicity": Head("multi", TOXICITIES)}
SCORES: dict[str, Scorer] = {"mean AUC": metrics.mean_auc}
ON_CORPORA = """
It learned from a partial copy of Jigsaw's Wikipedia comments, so its scores are not comparable
with the thesis or the leaderboard. Beyond the thesis, it also learned from sentences that name a
group of people, since the comments do that mostly in abuse. It can still take such a mention, or
friendly swearing, for abuse, and miss abuse in polite words.
"""

_CLEAN = ("lower", "urls", "numbers", "join", "disguises")
_REPEATS = 3
_FEWEST_TO_CALIBRATE = 1_000


def chosen_cleaner(variant: Variant) -> Cleaner:
    cleaner = Cleaner(() if variant.clean == ("none",) else variant.clean or _CLEAN)
    cleaner.form("words")  # a missing library shows now, and not after the corpus is read
    return cleaner


def read_comments(run: Run, cleaner: Cleaner) -> tuple[list[TokenRow], list[TokenRow]]:
    """The training and validation rows."""
    variant, library = run.variant, run.library
    if variant.translator and not variant.back_translate:
        raise InputError("--translator has nothing to translate. Add --back-translate ROWS.")
    translator = BackTranslator(variant.translator) if variant.back_translate else None
    if run.rows.from_file:
        training, validation = run.rows.split(_kaggle_file(run.request.data))
    else:
        training, validation = library.training("jigsaw"), library.read("jigsaw", "validation")
        training += _harmless_mentions(library)
    if translator:
        with run.trainer.console.status("Translating there and back"):
            chosen = rare_and_short(training, "toxicity", variant.back_translate)
            added = translator.paraphrases(chosen)
        run.trainer.console.print(f"{len(added)} of {len(chosen)} translations are usable")
        library.credits[f"Back-translations by {translator.credit}"] = "the translator's own"
        training += added
    return run.rows.tokenized(training, validation, cleaner.tokenize)


def _harmless_mentions(library: Library) -> list[Example]:
    """In Jigsaw a group is named mostly in abuse, so its name alone would count as abuse."""
    library.credit(["written"])
    ours = written.of_kinds(["people", "civility", "civilityplain"], "train")
    harmless = [example for example in ours if not any(example.targets["toxicity"].values())]
    mentions = [e for e in harmless if augment.names_a_group(e.turns[-1].lower().split())]
    return _REPEATS * mentions + (library.training("identity") if library.has("identity") else [])


def calibrate(checkpoint: Checkpoint, validation: list[TokenRow]) -> None:
    """The training rows may be more toxic than comments are, and an SVM gives no probabilities."""
    if len(validation) >= _FEWEST_TO_CALIBRATE:
        calibration.calibrate(checkpoint, "toxicity", validation)


def _kaggle_file(path: Path) -> list[Example]:
    try:
        return [
            Example(
                (row["comment_text"],),
                {"toxicity": {kind: float(("0", "1").index(row[kind])) for kind in TOXICITIES}},
            )
            for row in csv_rows(path)
        ]
    except (KeyError, ValueError, csv.Error) as error:
        raise InputError(
            f"{path.name} is not laid out as Kaggle's train.csv is. Save it as CSV in UTF-8, "
            f"with comment_text and a 0 or 1 under each of {', '.join(TOXICITIES)}."
        ) from error
