"""The checkpoints that can be picked, with the reason beside any that is broken."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from emo_demo.errors import CheckpointError
from emo_demo.models.checkpoint import check_folder
from emo_demo.models.folder import checkpoint_folders, last_change


@dataclass(frozen=True)
class Listing:
    name: str
    folder: Path
    summary: str = ""
    heads: tuple[str, ...] = ()
    megabytes: float = 0.0
    problem: str | None = None


def list_checkpoints() -> list[Listing]:
    """Looks at the folders anew each time, so that a new checkpoint needs no restart."""
    return [_listing(folder, last_change(folder)) for folder in checkpoint_folders().values()]


@lru_cache(maxsize=256)
def _listing(folder: Path, _last_change: object) -> Listing:
    try:
        config = check_folder(folder)
    except CheckpointError as error:
        return Listing(folder.name, folder, problem=str(error))
    size = sum(file.stat().st_size for file in folder.iterdir() if file.is_file())
    return Listing(folder.name, folder, config.summary, tuple(config.heads), round(size / 1e6, 1))
