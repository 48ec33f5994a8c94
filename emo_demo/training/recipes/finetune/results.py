"""What fine-tuning gained on the held-out rows, and what it left as it was."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from emo_demo import metrics
from emo_demo.analysis import Analysis, Emotion
from emo_demo.analyzer import Analyzer
from emo_demo.labels import EMOCONTEXT, EMOTIONS, TOXIC_FROM
from emo_demo.scores import Score
from emo_demo.text.featuriser import plain_spelling
from emo_demo.training.corpora import written
from emo_demo.training.examples import Example
from emo_demo.training.recipes.finetune.splits import Splits
from emo_demo.training.scoring import VALENCE_SCORE, Measure, label_measure

_EVERYDAY = "Everyday chats, model-labelled"
_MOST_EVERYDAY_ROWS = 1_000


@dataclass(frozen=True)
class Change:
    before: Score
    after: Score


def _toxicity_right(example: Example, analysis: Analysis) -> tuple[bool]:
    flagged = max((analysis.toxicity or {"": 0.0}).values()) >= TOXIC_FROM
    return (flagged == any(example.targets["toxicity"].values()),)


def _emoji_fits(example: Example, analysis: Analysis) -> tuple[bool]:
    top = (plain_spelling(found.emoji) for found in (analysis.emoji or ())[:3])
    return (any(symbol in example.targets["emoji"] for symbol in top),)


_OTHER_HEADS: Mapping[str, Measure] = {
    "valence": VALENCE_SCORE,
    "toxicity": Measure("toxicity accuracy", metrics.mean, _toxicity_right),
    "emoji": Measure("a fitting emoji in the top three", metrics.mean, _emoji_fits),
}


def on_held_out(
    base: Analyzer, tuned: Analyzer, splits: Splits, file: str, base_knows_labels: bool
) -> list[Change]:
    """Where the base cannot give these labels, the score before is that of the commonest label."""
    labels, examples = tuned.heads["emotion"].labels, splits.held_out
    chats = [example.turns for example in examples]
    after = tuned.analyze_many(chats)
    if base_knows_labels:
        start = f"{base.name}, before fine-tuning"
        before = base.analyze_many(chats)
        if labels != base.heads["emotion"].labels:
            before = [replace(found, emotion=found.emocontext) for found in before]
    else:
        start = "always the commonest label, before fine-tuning"
        [(label, count)] = Counter(e.label("emotion") for e in splits.training).most_common(1)
        guess = Emotion(label, False, {label: count / len(splits.training)})
        before = [replace(found, emotion=guess) for found in after]
    measures = [label_measure("accuracy", labels), label_measure("macro", labels)]
    if labels == EMOCONTEXT:
        measures.append(label_measure("micro", labels, leave_out="others"))
    return _changes(f"Held-out rows of {file}", start, measures, examples, before, after)


def on_everyday_chats(base: Analyzer, tuned: Analyzer) -> list[Change]:
    """On our held-back rows, which neither checkpoint was trained on."""
    measures = [measure for head, measure in _OTHER_HEADS.items() if head in base.heads]
    examples = written.written(written.FOLDER, "validation")
    examples = examples[:: len(examples) // _MOST_EVERYDAY_ROWS + 1]
    if set(tuned.heads["emotion"].labels) == set(EMOTIONS) == set(base.heads["emotion"].labels):
        measures.append(replace(label_measure("accuracy"), name="emotion accuracy"))
    chats = [example.turns for example in examples] if measures else []
    before, after = base.analyze_many(chats), tuned.analyze_many(chats)
    start = f"{base.name}, before fine-tuning"
    return _changes(_EVERYDAY, start, measures, examples, before, after)


def _changes(
    test: str,
    start: str,
    measures: Sequence[Measure],
    examples: Sequence[Example],
    before: Sequence[Analysis],
    after: Sequence[Analysis],
) -> list[Change]:
    return [
        Change(
            # The Models page would draw the base's plots as if they were this checkpoint's.
            replace(
                measure.score(f"{test} ({start})", examples, before),
                labels=[],
                confusion=[],
                reliability=[],
            ),
            measure.score(test, examples, after),
        )
        for measure in measures
    ]
