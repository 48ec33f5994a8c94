"""Score a checkpoint on a user's labelled file, and time it."""

import time
from collections.abc import Iterator
from pathlib import Path

from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices
from emo_demo.files.labelled import read_labelled
from emo_demo.inspection.seen import row_hash, training_hashes
from emo_demo.labels import EMOCONTEXT, EMOTIONS, TO_EMOCONTEXT
from emo_demo.scores import Score
from emo_demo.training.corpora import written
from emo_demo.training.examples import Example, evenly
from emo_demo.training.scoring import label_measure


def evaluate_file(
    analyzer: Analyzer, path: Path, columns: ColumnChoices | None = None
) -> Iterator[Score]:
    """Rows that the checkpoint was fine-tuned on are left out, and the test's name says so."""
    if "emotion" not in analyzer.heads:
        raise InputError(f"{analyzer.name} has no emotion head. Choose another with --model.")
    rows, seen = read_labelled(path, columns), training_hashes(analyzer.folder)
    examples = [
        Example(row.turns, {"emotion": evenly(row.labels)})
        for row in rows
        if row_hash(row.turns) not in seen
    ]
    if not examples:
        raise InputError(
            f"{path.name} has no labelled row that is new to {analyzer.name}. Add some."
        )
    found = {label for example in examples for label in example.targets["emotion"]}
    labels = analyzer.heads["emotion"].labels
    is_ours = set(labels) <= set(EMOTIONS) or set(labels) <= set(EMOCONTEXT)
    if found <= set(labels) and not found <= set(EMOCONTEXT):
        measures = [label_measure("accuracy", labels), label_measure("macro", labels)]
    elif is_ours and found <= set(TO_EMOCONTEXT):
        measures = [label_measure("micro", EMOCONTEXT, leave_out="others", field="emocontext")]
    elif found <= set(labels):
        measures = [label_measure("accuracy", labels)]
    else:
        raise InputError(
            f"{path.name} has labels that {analyzer.name} does not know: "
            f"{', '.join(sorted(found - set(labels))[:10])}. Use {', '.join(labels)}."
        )
    left_out = len(rows) - len(examples)
    name = path.name + (f", without {left_out:,} rows that it trained on" if left_out else "")
    analyses = analyzer.analyze_many(example.turns for example in examples)
    return (measure.score(name, examples, analyses) for measure in measures)


def messages_per_second(analyzer: Analyzer) -> float:
    """In a batch of short messages, by processor time, so that a busy machine matters less."""
    messages = [example.turns[-1] for example in written.written(written.FOLDER, "validation")]
    analyzer.analyze_many(messages[:100])
    started = time.process_time()
    analyzer.analyze_many(messages[100:])
    return round((len(messages) - 100) / (time.process_time() - started), -1)
