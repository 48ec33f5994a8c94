"""The checkpoints that can be picked, with the reason beside any that is broken."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from emo_demo.errors import CheckpointError
from emo_demo.models.checkpoint import NETWORKS, check_folder
from emo_demo.models.folder import DEFAULT, checkpoint_folders, last_change

_FOREMOST = {DEFAULT: 0, "fast": 1}
# The shipped reproductions of published systems. A user's own may lie in the same folder.
_REPRODUCTIONS = {
    *(f"dialogue-{n}" for n in ("bilstm", "cnn", "cnn-lstm", "lstm", "lstm-cnn", "textcnn")),
    *("emojify-average", "emojify-lstm", "emosense", "valence-transfer"),
    *("toxic-lstm-gru", "toxic-tfidf"),
}


@dataclass(frozen=True)
class Listing:
    name: str
    folder: Path
    summary: str = ""
    heads: tuple[str, ...] = ()
    megabytes: float = 0.0
    problem: str | None = None
    reads_context: bool = False

    @property
    def is_reproduction(self) -> bool:
        return self.name in _REPRODUCTIONS


def list_checkpoints() -> list[Listing]:
    """Ours, the user's, then the reproductions. Looked up anew, so a new one needs no restart."""
    found = [_listing(folder, last_change(folder)) for folder in checkpoint_folders().values()]
    return sorted(found, key=lambda one: (one.is_reproduction, _FOREMOST.get(one.name, 2)))


@lru_cache(maxsize=256)
def _listing(folder: Path, _last_change: object) -> Listing:
    try:
        config = check_folder(folder)
    except CheckpointError as error:
        return Listing(folder.name, folder, problem=str(error))
    size = sum(file.stat().st_size for file in folder.iterdir() if file.is_file())
    return Listing(
        folder.name,
        folder,
        config.summary,
        tuple(config.declarations()),
        round(size / 1e6, 1),
        reads_context=NETWORKS[config.network.name].reads_context,
    )
