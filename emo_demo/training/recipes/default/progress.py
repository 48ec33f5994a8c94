"""The validation scores that the stages of the default and of `fast` record as they train."""

from collections.abc import Callable

from emo_demo import metrics
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.training.recipes.default.material import Material
from emo_demo.training.validation import of_levels, of_top_labels, truth_and_chances

_MOST_ROWS = 3_000  # these scores only show progress
# The corpus, the head and the scorer of each.
_SCORES = {
    "real text macro F1": ("more-real-text", "emotion", of_top_labels(metrics.f1("macro"))),
    "real text Pearson": ("real-text", "valence", of_levels(metrics.pearson)),
    "GoEmotions macro F1": ("goemotions", "feeling", of_top_labels(metrics.f1("macro"))),
    "Jigsaw AUC": ("jigsaw", "toxicity", metrics.mean_auc),
}


def validator(material: Material) -> Callable[[Checkpoint], dict[str, float]]:
    rows = {corpus: material.validation(corpus)[:_MOST_ROWS] for corpus, _, _ in _SCORES.values()}
    return lambda checkpoint: {
        title: score(*truth_and_chances(checkpoint, rows[corpus], head))
        for title, (corpus, head, score) in _SCORES.items()
    }
