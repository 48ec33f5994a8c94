"""Adapt a checkpoint's emotion head to the user's labelled file, and keep its other heads."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.inspection.label_sets import in_terms_of, label_set
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.folder import SCORES
from emo_demo.models.scores import Report, read_report, save_report
from emo_demo.models.trained_on import TRAINED_ON, row_hash, training_hashes
from emo_demo.terminal import print_table, printable
from emo_demo.training.card import model_card
from emo_demo.training.examples import Example, evenly
from emo_demo.training.recipes.finetune import results
from emo_demo.training.recipes.finetune.adaptation import adapt
from emo_demo.training.recipes.finetune.rehearsal import Teacher
from emo_demo.training.recipes.finetune.splits import Splits, divide, labelled_texts
from emo_demo.training.request import Request
from emo_demo.training.trainer import Trainer

_COMMAND = "emo-demo train finetune --data FILE --out FOLDER --model BASE"
_FEW_HELD_OUT = 50


def train(request: Request) -> None:
    trainer = Trainer(request.out, request.seed)
    base = Analyzer(request.base)
    if base.is_imported:
        raise InputError(f"{base.name} is imported: train it in transformers, and import it again.")
    if "emotion" not in base.heads:
        raise InputError(f"{base.name} has no emotion head to adapt: choose another with --model.")
    file = request.data.name
    examples, unreadable = _read(request, base)
    labels = label_set(file, labelled_texts(file, examples), base.heads["emotion"].labels)
    seen = training_hashes(base.folder)
    speed = read_report(base.folder).messages_per_second  # the layers keep their sizes
    splits = divide(file, examples, seen, request.seed)
    print(printable(f"Labels: {', '.join(labels)}"))
    print(_describe(splits, unreadable), flush=True)

    teacher = Teacher(Checkpoint.load(base.folder), labels)
    checkpoint = adapt(trainer, teacher, splits, request.steps)
    checkpoint.config = replace(checkpoint.config, summary=f"{base.name}, fine-tuned on {file}")

    # Scored as saved, with rounded weights, and before the folder appears: it comes whole or not.
    with trainer.console.status("Scoring"), TemporaryDirectory() as scratch:
        checkpoint.save(draft := Path(scratch, "draft"))
        tuned = Analyzer(draft)
        changes = results.on_held_out(base, tuned, splits, file)
        changes += results.on_everyday_chats(base, tuned)
        scores = [change.after for change in changes] + [change.before for change in changes]
        save_report(draft, Report(scores, speed))
        report = (draft / SCORES).read_text(encoding="utf-8")
    hashes = seen | {row_hash(example.turns) for example in splits.training + splits.calibration}
    files = {SCORES: report, TRAINED_ON: json.dumps(sorted(hashes))}
    trainer.save(checkpoint, _card(request.out.name, base.name, splits, unreadable), files)

    _print_changes(changes)
    if results.COMMONEST in changes[0].before.test:
        print(printable(f"{base.name} has other labels, so “before” guesses the commonest."))
    if len(splits.held_out) < _FEW_HELD_OUT:
        print("So few held-out rows say little: label more for a score that you can trust.")


def _read(request: Request, base: Analyzer) -> tuple[list[Example], int]:
    """The rows as the analyzer would read them, and how many it would not."""
    if request.data.is_dir():
        raise InputError(f"{request.data} is a folder: give finetune one labelled file.")
    rows, notes = in_terms_of(base.declarations["emotion"], base.name, request.labelled_rows())
    for note in notes:
        print(printable(note))
    examples = []
    for start in range(0, len(rows), 1_000):
        part = rows[start : start + 1_000]
        for row, found in zip(part, base.analyze_many(row.turns for row in part), strict=True):
            if found.status == "ok":
                turns = tuple(turn.text if turn.status == "ok" else "" for turn in found.turns)
                examples.append(Example(turns, {"emotion": evenly(row.labels)}))
    return examples, len(rows) - len(examples)


def _describe(splits: Splits, unreadable: int) -> str:
    counts = {
        "to train on": len(splits.training),
        "to calibrate confidence": len(splits.calibration),
        "held out": len(splits.held_out),
        "left out as empty, too long or not English": unreadable,
    }
    return f"Rows: {', '.join(f'{count:,} {use}' for use, count in counts.items() if count)}."


def _print_changes(changes: Sequence[results.Change]) -> None:
    for test in dict.fromkeys(change.after.test for change in changes):
        own = [change for change in changes if change.after.test == test]
        print(f"\n{printable(test)}: {own[0].after.rows:,} rows, with 95% intervals")
        print_table(
            ("Metric", "Before", "After"),
            ((c.after.metric, c.before.estimate, c.after.estimate) for c in own),
        )
    print()


def _card(name: str, base: str, splits: Splits, unreadable: int) -> str:
    confidence = (
        "Its confidence was calibrated on rows of that file."
        if splits.calibration
        else "The file was too small to calibrate on, so its confidence may be too high."
    )
    about = f"""
`{base}`, with its emotion head fine-tuned on a labelled file. {_describe(splits, unreadable)}
{confidence}

Its other heads were trained to keep the answers of `{base}`, whose limits and terms also hold
here. `{SCORES}` has the scores before and after. The folder holds none of the file's text;
`{TRAINED_ON}` lists hashes of the rows that it learned from, so that tests can leave them out.
"""
    credits = {
        f"The checkpoint `{base}`": "see its card",
        "The labelled file": "its owner's",
        "Emo Demo's own model-labelled chats, as texts to rehearse on": "MIT",
    }
    return model_card(name, about, _COMMAND, credits)
