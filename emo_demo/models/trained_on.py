"""Which rows a fine-tuned checkpoint was trained on, kept as hashes rather than as text."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from emo_demo.errors import CheckpointError

TRAINED_ON = "trained_on.json"


def row_hash(turns: Sequence[str]) -> str:
    """Of the judged turn, in any case and spacing: once seen in any context, it is no fair test."""
    plain = " ".join(turns[-1].casefold().split())
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:16]


def training_hashes(folder: Path) -> frozenset[str]:
    if not (folder / TRAINED_ON).exists():
        return frozenset()
    try:
        return frozenset(json.loads((folder / TRAINED_ON).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise CheckpointError(
            f"The checkpoint {folder.name} has a damaged {TRAINED_ON}. Copy it again or retrain it."
        ) from error
