"""What fine-tuning will make of some corrections, and the command that runs it."""

import os
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping
from itertools import count
from pathlib import Path

import emo_demo
from emo_demo.errors import InputError
from emo_demo.files.corrections import FILE_NAME, Correction
from emo_demo.files.labelled import LabelledRow
from emo_demo.files.turns import Turns
from emo_demo.formatting import counted
from emo_demo.heads.declared import EMOTION, HEADS
from emo_demo.heads.kinds import Choice
from emo_demo.inspection.label_sets import in_terms_of, label_set
from emo_demo.models.folder import DEFAULT, checkpoint_folders
from emo_demo.models.trained_on import row_hash
from emo_demo.review.run import Run


def teaching_problems(corrections: Mapping[Turns, Correction], run: Run) -> list[str]:
    """About the labels. That there are too few so far is no mistake."""
    rows = [
        LabelledRow(turns, tuple(found.label.split("|")), line)
        for line, (turns, found) in enumerate(list(corrections.items()), start=2)
        if found.label
    ]
    if not rows:
        return []
    if mixed := _other_heads(rows, run):
        return mixed
    head = run.heads.get("emotion", EMOTION)
    rows, notes = in_terms_of(head, _base(run), rows)
    pairs = {(label, row_hash(row.turns)) for row in rows for label in row.labels}
    try:
        label_set(FILE_NAME, pairs, head.labels)
    except InputError as error:
        return [f"Fine-tuning would refuse your corrections as they stand. {error}"]
    return [f"Fine-tuning would report: {note}" for note in notes]


def finetune_command(run: Run, is_here: bool) -> str:
    """On this computer it needs nothing on the path. Another has none of our paths."""
    folders = checkpoint_folders()
    name = next(name for number in count(1) if (name := f"tuned-{number}") not in folders)
    program, out, base = ["emo-demo"], Path("weights", name), _base(run)
    if is_here:
        program = [sys.executable, str(Path(emo_demo.__file__).parent)]
        out = Path(os.environ.get("EMO_DEMO_WEIGHTS") or "weights").expanduser().absolute() / name
        base = str(folders.get(base, base))
    words = [*program, "train", "finetune", "--data", FILE_NAME, "--out", str(out)]
    words += ["--model", base] * (is_here or base != DEFAULT)
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _base(run: Run) -> str:
    return run.name if "emotion" in run.heads else DEFAULT


def _other_heads(rows: list[LabelledRow], run: Run) -> list[str]:
    emotion = run.heads.get("emotion", EMOTION)
    heads = [head for head in (*HEADS, *run.heads.values()) if not isinstance(head, Choice)]
    titles = {label: head.title.lower() for head in heads for label in head.verdicts}
    labels = (row.labels[0] for row in rows if not emotion.accepts(row.labels[0]))
    counts = Counter(titles[label] for label in labels if label in titles)
    if not counts:
        return []
    named = " and ".join(counted(rows, f"{title} label") for title, rows in counts.items())
    if others := len(rows) - counts.total():
        return [
            f"Your corrections mix {named} with {counted(others, 'emotion label')}. Fine-tuning "
            "teaches only emotions: undo the others, or delete their rows from the download."
        ]
    return [f"Fine-tuning teaches only emotions, so your {named} will serve only for checking."]
