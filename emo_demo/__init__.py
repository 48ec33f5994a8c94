"""Read the feeling in a message or a short chat.

>>> import emo_demo
>>> emo_demo.load().analyze("got the job!", "congrats!", "im crying").emotion.label
'joy'
"""

from os import PathLike
from typing import TYPE_CHECKING

from emo_demo.analysis import Analysis
from emo_demo.errors import CheckpointError, EmoDemoError, InputError

if TYPE_CHECKING:
    from emo_demo.analyzer import Analyzer

__all__ = ["Analysis", "Analyzer", "CheckpointError", "EmoDemoError", "InputError", "load"]


def load(name_or_folder: str | PathLike[str] = "default") -> "Analyzer":
    """Load a checkpoint by the name that `emo-demo models` lists, or from its folder."""
    from emo_demo.analyzer import Analyzer

    return Analyzer(name_or_folder)


def __getattr__(name: str) -> object:
    # PyTorch takes seconds to import, and `emo-demo --help` must not wait for it.
    if name == "Analyzer":
        from emo_demo.analyzer import Analyzer

        return Analyzer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
