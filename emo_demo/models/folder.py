"""Find checkpoint folders and read their small files, without loading PyTorch."""

import hashlib
import json
import os
import re
import shlex
from pathlib import Path
from typing import Any

from emo_demo.errors import CheckpointError
from emo_demo.locations import HOME

FORMAT_VERSION = 1
DEFAULT = "default"

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
CHECKSUM = "model.safetensors.sha256"
VOCABULARY = "vocabulary.json"
TOKENIZER = "tokenizer.json"  # an imported model has it in place of a vocabulary
SCORES = "scores.json"
HISTORY = "history.json"
CARD = "README.md"


def checkpoint_folders() -> dict[str, Path]:
    """By name, `default` first. The user's own folders win over the shipped ones."""
    roots = [HOME / "weights", Path("weights")]
    if own := os.environ.get("EMO_DEMO_WEIGHTS"):
        roots.append(Path(own).expanduser())
    found = {
        folder.name: folder.absolute()
        for root in roots
        for folder in root.glob("[!.]*/")
        if any(os.path.exists(folder / name) for name in (CONFIG, WEIGHTS, VOCABULARY))
    }
    return {name: found[name] for name in sorted(found, key=lambda name: (name != DEFAULT, name))}


def find_checkpoint(name_or_folder: str | os.PathLike[str]) -> Path:
    folders = checkpoint_folders()
    if isinstance(name_or_folder, str) and name_or_folder in folders:
        return folders[name_or_folder]
    if (folder := Path(name_or_folder).expanduser()).is_dir():
        return folder.resolve()
    problem = (
        f"There is no checkpoint called {name_or_folder}. "
        f"Give a checkpoint's folder, or one of: {', '.join(folders) or 'none found'}."
    )
    if re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", name := str(name_or_folder)):
        problem += f" If it is on Hugging Face, first run: {_import_command(name)}"
    raise CheckpointError(problem)


def is_hugging_face(folder: Path) -> bool:
    try:
        return "model_type" in json.loads((folder / CONFIG).read_bytes())
    except (OSError, ValueError, TypeError):
        return False


def _import_command(source: str) -> str:
    out = f"weights/{Path(source).name}"
    out += "-imported" * os.path.exists(out)
    return shlex.join(["emo-demo", "import", source, "--out", out])


def read_config(folder: Path) -> dict[str, Any]:
    try:
        config: dict[str, Any] = json.loads((folder / CONFIG).read_bytes())
        is_newer = config["format_version"] > FORMAT_VERSION
    except (OSError, ValueError, KeyError, TypeError) as error:
        if is_hugging_face(folder):
            raise CheckpointError(
                f"{folder.name} is a Hugging Face model. To make a checkpoint of it, run: "
                + _import_command(str(folder))
            ) from error
        raise CheckpointError(
            f"The checkpoint {folder.name} is broken: {CONFIG} is missing or damaged. "
            "Copy the folder again or retrain it."
        ) from error
    if is_newer:
        raise CheckpointError(
            f"The checkpoint {folder.name} has format {config['format_version']}, and this version "
            f"reads up to format {FORMAT_VERSION}. Upgrade Emo Demo."
        )
    return config


def write_checksum(folder: Path) -> None:
    """In the form that `sha256sum --check` reads."""
    (folder / CHECKSUM).write_bytes(f"{_digest(folder)}  {WEIGHTS}\n".encode())


def verify_checksum(folder: Path) -> None:
    """Damage that keeps the file's length would load, and change verdicts unnoticed."""
    saved = folder / CHECKSUM
    if saved.exists() and not saved.read_bytes().startswith(_digest(folder).encode()):
        raise CheckpointError(
            f"The checkpoint {folder.name} is broken: {WEIGHTS} is cut short or damaged, as it "
            f"does not match its checksum. Copy the folder again, or remove {CHECKSUM} if you "
            "changed the weights yourself."
        )


def _digest(folder: Path) -> str:
    with (folder / WEIGHTS).open("rb") as weights:
        return hashlib.file_digest(weights, "sha256").hexdigest()


def read_card(folder: Path) -> str:
    card = folder / CARD
    return card.read_text(encoding="utf-8", errors="replace") if card.is_file() else ""


def read_history(folder: Path) -> dict[str, list[dict[str, Any]]]:
    """The records of each stage of training. A checkpoint works without them."""
    stages: dict[str, list[dict[str, Any]]] = {}
    try:
        for record in json.loads((folder / HISTORY).read_bytes()):
            stages.setdefault(record["stage"], []).append(record)
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    return stages


def last_change(folder: Path) -> tuple[tuple[int, int], ...]:
    """Differs whenever the model in the folder has been replaced."""
    files = (folder / name for name in (CONFIG, WEIGHTS, CHECKSUM, VOCABULARY))
    states = (file.stat() for file in files if os.path.exists(file))
    return tuple((state.st_mtime_ns, state.st_size) for state in states)
