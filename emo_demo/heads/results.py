"""What a head's answer looks like in an `Analysis`, where it is more than a number."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Emotion:
    label: str
    sure: bool  # false when its lead over the runner-up is too small to trust
    probabilities: Mapping[str, float]

    @property
    def ranking(self) -> list[str]:
        """The labels, likeliest first."""
        return sorted(self.probabilities, key=self.probabilities.__getitem__, reverse=True)


@dataclass(frozen=True, slots=True)
class Valence:
    label: int  # the level nearest to `score`
    score: float  # the expected level
    probabilities: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Emoji:
    emoji: str
    score: float
