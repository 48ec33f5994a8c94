"""What fine-tuning gained on the held-out rows, and what it left as it was."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from emo_demo import metrics
from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.heads.declared import TOXICITY
from emo_demo.heads.results import Emotion
from emo_demo.inspection.matching import Yardstick, suggests
from emo_demo.labels import EMOTIONS
from emo_demo.models.scores import Score
from emo_demo.training.corpora import written
from emo_demo.training.evaluation.labelled_file import label_scores
from emo_demo.training.evaluation.measures import VALENCE_SCORE, Measure, label_measure
from emo_demo.training.examples import Example
from emo_demo.training.recipes.finetune.splits import Splits

COMMONEST = "always the commonest label, before fine-tuning"
_EVERYDAY = "Everyday chats, model-labelled"
_MOST_EVERYDAY_ROWS = 1_000


@dataclass(frozen=True)
class Change:
    before: Score
    after: Score


def _toxicity_right(example: Example, analysis: Analysis) -> tuple[bool]:
    is_flagged = bool(analysis.toxicity and TOXICITY.flagged(analysis.toxicity))
    return (is_flagged == any(example.targets["toxicity"].values()),)


def _emoji_fits(example: Example, analysis: Analysis) -> tuple[bool] | None:
    symbols = example.targets.get("emoji")
    return (suggests(analysis, symbols),) if symbols else None


_OTHER_HEADS: Mapping[str, Measure] = {
    "valence": VALENCE_SCORE,
    "toxicity": Measure("toxicity accuracy", metrics.mean, _toxicity_right),
    "emoji": Measure("a fitting emoji in the top three", metrics.mean, _emoji_fits),
}


def on_held_out(base: Analyzer, tuned: Analyzer, splits: Splits, file: str) -> list[Change]:
    """Where the base cannot give these labels, the score before is that of the commonest label."""
    test, start = f"Held-out rows of {file}", f"{base.name}, before fine-tuning"
    labels = [tuple(example.targets["emotion"]) for example in splits.held_out]
    chats = [example.turns for example in splits.held_out]
    heads = [base.declarations, tuned.declarations]
    old, new = (Yardstick(own, labels, heads) for own in heads)
    after = tuned.analyze_many(chats)
    if all(map(old.expected, labels)):
        before = base.analyze_many(chats)
    else:
        old, start = new, COMMONEST
        [(label, count)] = Counter(e.label("emotion") for e in splits.training).most_common(1)
        guess = Emotion(label, False, {label: count / len(splits.training)})
        before = [found.with_emotion(guess) for found in after]
    first = label_scores(f"{test} ({start})", old, labels, before)
    return list(map(_change, first, label_scores(test, new, labels, after)))


def on_everyday_chats(base: Analyzer, tuned: Analyzer) -> list[Change]:
    """On our held-back rows, which neither checkpoint was trained on."""
    measures = [measure for head, measure in _OTHER_HEADS.items() if head in base.heads]
    examples = written.written(written.FOLDER, "validation")
    examples = examples[:: len(examples) // _MOST_EVERYDAY_ROWS + 1]
    if set(tuned.heads["emotion"].labels) == set(EMOTIONS) == set(base.heads["emotion"].labels):
        measures.append(replace(label_measure("accuracy"), name="emotion accuracy"))
    chats = [example.turns for example in examples] if measures else []
    before, after = base.analyze_many(chats), tuned.analyze_many(chats)
    start = f"{_EVERYDAY} ({base.name}, before fine-tuning)"
    return [
        _change(measure.score(start, examples, before), measure.score(_EVERYDAY, examples, after))
        for measure in measures
    ]


def _change(before: Score, after: Score) -> Change:
    # The Models page would draw the base's plots as if they were this checkpoint's.
    return Change(replace(before, labels=[], confusion=[], reliability=[]), after)
