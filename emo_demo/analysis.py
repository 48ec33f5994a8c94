"""What an `Analyzer` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from emo_demo.heads.declared import HEADS
from emo_demo.heads.kinds import Choice, Declaration, Flags
from emo_demo.heads.results import Emoji, Emotion, Valence
from emo_demo.labels import are_our_emotions
from emo_demo.limits import MAX_TURN_CHARACTERS

Status = Literal["ok", "empty", "too_long", "not_english"]

STATUS_SENTENCES: dict[Status, str] = {
    "empty": "There is nothing to read yet: type a message.",
    "too_long": f"This is over {MAX_TURN_CHARACTERS:,} characters: shorten it to get a reading.",
    "not_english": "This does not look like English, and the model knows no other: translate it.",
}
STATUS_WORDS = {"empty": "empty", "too_long": "too long", "not_english": "not English"}


@dataclass(frozen=True, slots=True)
class Turn:
    text: str
    status: Status  # an earlier turn that is not `ok` is left out of the reading
    tokens: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]  # for each token, its characters in `text`
    attention: tuple[float, ...] | None  # for each token; sums to 1
    weight: float  # its share in the reading; see `Analyzer`


@dataclass(frozen=True, slots=True)
class Analysis:
    """One reading. Each head is an attribute: None if the checkpoint lacks it, or unless `ok`."""

    model: str
    status: Status
    turns: tuple[Turn, ...]
    heads: Mapping[str, Declaration] = field(repr=False, compare=False)  # the checkpoint's, by rank
    results: Mapping[str, Any] = field(default_factory=dict)  # by head, and `emocontext`
    emotion_alone: Emotion | None = None  # with the earlier turns hidden; None if none was read

    @property
    def emotion(self) -> Emotion | None:
        return self.results.get("emotion")

    @property
    def emocontext(self) -> Emotion | None:
        return self.results.get("emocontext")

    @property
    def valence(self) -> Valence | None:
        return self.results.get("valence")

    @property
    def toxicity(self) -> Mapping[str, float] | None:
        return self.results.get("toxicity")

    @property
    def emoji(self) -> tuple[Emoji, ...] | None:
        return self.results.get("emoji")

    if not TYPE_CHECKING:  # or a type checker would accept any misspelt attribute

        def __getattr__(self, name):
            if name in self.__slots__ or name not in self._head_names():
                raise AttributeError(f"An analysis has no {name!r}")
            return self.results.get(name)

    @property
    def answers(self) -> list[tuple[Declaration, Any]]:
        """Each head with its result. The first gives the verdict."""
        return [(head, self.results[name]) for name, head in self.heads.items() if self.results]

    @property
    def notice(self) -> str:
        """What to show in place of the verdict, if a head that guards the display is flagged."""
        guards = ((h, result) for h, result in self.answers if isinstance(h, Flags) and h.notice)
        return next((head.notice for head, result in guards if head.flagged(result)), "")

    @property
    def finer_word(self) -> str:
        """A feeling that fits the emotion verdict and says more than it does."""
        if not self.emotion or not are_our_emotions(self.emotion.probabilities):
            return ""
        for head, result in self.answers:
            if isinstance(head, Choice) and result.label in head.fitting(self.emotion.label):
                return "" if result.label == self.emotion.label else str(result.label)
        return ""

    def with_emotion(self, emotion: Emotion | None) -> "Analysis":
        return replace(self, results={**self.results, "emotion": emotion})

    def to_dict(self) -> dict[str, Any]:
        """The JSON of the command and the API."""
        heads = {name: self.results.get(name) for name in self._head_names()}
        found = {"model": self.model, "status": self.status, "turns": self.turns, **heads}
        found["emotion_alone"] = self.emotion_alone
        return {name: _plain(value) for name, value in found.items()}

    def _head_names(self) -> list[str]:
        return ["emotion", "emocontext", *(head.name for head in HEADS), *self.heads]


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {part.name: _plain(getattr(value, part.name)) for part in fields(value)}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, Mapping) else value
