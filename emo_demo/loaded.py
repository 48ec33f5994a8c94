"""The checkpoints in use, loaded once for all visitors and for the API."""

from functools import lru_cache
from pathlib import Path
from threading import Lock

from emo_demo.analyzer import Analyzer
from emo_demo.models.folder import find_checkpoint, last_change

_loading = Lock()


def shared_analyzer(name: str) -> Analyzer:
    """Raises `CheckpointError` for one that is missing or broken."""
    folder = find_checkpoint(name)
    with _loading:  # visitors who arrive together wait for one load
        return _load(folder, last_change(folder))


@lru_cache(maxsize=16)
def _load(folder: Path, _last_change: object) -> Analyzer:
    return Analyzer(folder)
