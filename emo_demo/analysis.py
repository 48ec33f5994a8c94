"""What an `Analyzer` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal

from emo_demo.limits import MAX_TURN_CHARACTERS

Status = Literal["ok", "empty", "too_long", "not_english"]

STATUS_SENTENCES: dict[Status, str] = {
    "empty": "There is nothing to read yet: type a message.",
    "too_long": f"This is over {MAX_TURN_CHARACTERS:,} characters: shorten it to get a reading.",
    "not_english": "This does not look like English, and the model knows no other: translate it.",
}


@dataclass(frozen=True, slots=True)
class Turn:
    text: str
    status: Status  # an earlier turn that is not `ok` is left out of the reading
    tokens: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]  # for each token, its characters in `text`
    attention: tuple[float, ...] | None  # for each token; sums to 1
    weight: float  # its share in the reading; see `Analyzer`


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
    score: float  # the expected level, from -3 to 3
    probabilities: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Emoji:
    emoji: str
    score: float


@dataclass(frozen=True, slots=True)
class Analysis:
    """One reading. A head is None if the checkpoint lacks it, or unless `status` is `ok`."""

    model: str
    status: Status
    turns: tuple[Turn, ...]
    emotion: Emotion | None = None
    emocontext: Emotion | None = None
    valence: Valence | None = None
    toxicity: Mapping[str, float] | None = None
    emoji: tuple[Emoji, ...] | None = None
    emotion_alone: Emotion | None = None  # with the earlier turns hidden; None if none was read

    def to_dict(self) -> dict[str, Any]:
        """The JSON of the command and the API."""
        plain: dict[str, Any] = _plain(self)
        return plain


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, Mapping) else value
