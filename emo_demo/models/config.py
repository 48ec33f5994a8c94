"""What a checkpoint declares about itself in `config.json`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self

import torch

from emo_demo.heads.declared import by_rank, declare
from emo_demo.heads.kinds import Declaration
from emo_demo.models.folder import FORMAT_VERSION


@dataclass(frozen=True)
class Head:
    """One question that a network answers.

    A `single` head picks one label, a `multi` head scores each label alone, and an `ordinal` head
    picks one of several ordered numbers.
    """

    kind: Literal["single", "multi", "ordinal"]
    labels: tuple[str, ...]
    # Calibration, one value per label: `logits * scale + shift`.
    scale: tuple[float, ...] = ()
    shift: tuple[float, ...] = ()
    # The lead over the runner-up that the top label needs for a sure verdict.
    sure_margin: float = 0.2
    # For an emoji head: comma-separated phrases that call for an emoji (a label or not), those
    # that only hint at one, and the emoji that usually go with each emotion.
    keywords: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)
    by_emotion: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        least = 1 if self.kind == "multi" else 2
        if self.kind not in ("single", "multi", "ordinal") or len(self.labels) < least:
            raise ValueError("a head needs a known kind, and labels to choose from")
        if {len(self.scale), len(self.shift)} - {0, len(self.labels)}:
            raise ValueError("a head needs one calibration value per label")

    def calibrated(self, logits: torch.Tensor) -> torch.Tensor:
        scale, shift = self._calibration
        return torch.addcmul(shift, logits, scale)

    def probabilities(self, logits: torch.Tensor) -> torch.Tensor:
        logits = self.calibrated(logits)
        return logits.sigmoid() if self.kind == "multi" else logits.softmax(-1)

    @cached_property
    def _calibration(self) -> tuple[torch.Tensor, torch.Tensor]:
        with torch.inference_mode(False):  # or no gradient could ever pass through them
            return torch.tensor(self.scale or 1.0), torch.tensor(self.shift or 0.0)


@dataclass(frozen=True)
class Part:
    """A featuriser or a network: its name in our table, and its keyword arguments."""

    name: str
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Config:
    summary: str
    featuriser: Part
    network: Part
    heads: Mapping[str, Head]
    # A longer turn is read in overlapping windows of this many tokens.
    window: int = 128
    format_version: int = FORMAT_VERSION

    def __post_init__(self) -> None:
        if self.window < 2 or not self.heads:
            raise ValueError("it needs a head, and a window of at least two tokens")

    def declarations(self) -> dict[str, Declaration]:
        """What its heads mean, the one that gives the verdict first."""
        heads = self.heads.items()
        return by_rank([declare(name, h.kind, h.labels, h.sure_margin) for name, h in heads])

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        heads = {
            name: Head(**head | {key: tuple(head[key]) for key in ("labels", "scale", "shift")})
            for name, head in saved["heads"].items()
        }
        parts = {part: Part(**saved[part]) for part in ("featuriser", "network")}
        config = cls(**{**saved, **parts, "heads": heads})
        config.declarations()  # refuses a head that could not be shown
        return config
