"""The kinds of head: how each turns probabilities into a result, a verdict, words and columns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from emo_demo.formatting import probability, signed
from emo_demo.heads.results import Emoji, Emotion, Valence
from emo_demo.labels import TOXIC_FROM, emotions_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

Cell = str | float | bool | None
Synonyms = Mapping[str, tuple[str, ...]]

_YES, _NO = ("1", "1.0", "yes", "true"), ("0", "0.0", "no", "false")


@dataclass(frozen=True)
class Declaration(ABC):
    """All that pages, files and checks know about one head."""

    name: str  # in `config.json` and in the JSON
    title: str
    hint: str = ""
    labels: tuple[str, ...] = ()  # a loaded checkpoint puts its own here
    column: str = ""  # of a suite; by default its name
    words: Mapping[str, str] = field(default_factory=dict)  # plain words for its labels
    spellings: Synonyms = field(default_factory=dict)  # other words for a verdict
    groups: Synonyms = field(default_factory=dict)  # coarser labels, and the verdicts of each
    sure_margin: float = 0.2
    reads_context: bool = field(default=False, compare=False)  # an analyzer sets it

    @property
    def verdicts(self) -> tuple[str, ...]:
        return self.labels

    @property
    def codes(self) -> Mapping[str, str]:
        """Verdicts written as numbers or as yes and no, which do not say whose they are."""
        return {}

    @property
    def allowed(self) -> str:
        """What to write in its column of a suite."""
        return f"one of {', '.join(self.verdicts)}"

    @property
    def columns(self) -> list[str]:
        """Of a results file."""
        return [self.name]

    def accepts(self, label: str) -> tuple[str, ...]:
        """The verdicts that a label stands for; none if it is not about this head."""
        if label in self.verdicts:
            return (label,)
        meant = self.spellings.get(label) or self.groups.get(label) or [self.codes.get(label, "")]
        return tuple(verdict for verdict in meant if verdict in self.verdicts)

    def group_of(self, verdict: str) -> str:
        return next((name for name, group in self.groups.items() if verdict in group), verdict)

    def check(self) -> None:
        """Raises `ValueError` if a checkpoint's labels do not suit this kind."""
        if len(self.labels) < 2:
            raise ValueError(f"the head {self.name} needs at least two labels")

    @abstractmethod
    def results(self, probabilities: "NDArray[Any]") -> Sequence[Any]:
        """One for each row of a [chat, label] table."""

    @abstractmethod
    def verdict(self, result: Any) -> str: ...

    @abstractmethod
    def shares(self, result: Any) -> Mapping[str, float]:
        """Each label's probability."""

    @abstractmethod
    def sentence(self, result: Any) -> str: ...

    @abstractmethod
    def cells(self, result: Any) -> Sequence[Cell]:
        """One for each of `columns`."""

    def lead(self, result: Any) -> float:
        """From 0 for a toss-up to 1."""
        second, first = sorted([0.0, 0.0, *self.shares(result).values()])[-2:]
        return first - second


@dataclass(frozen=True)
class Choice(Declaration):
    """Picks one label."""

    # For a head that refines the emotion verdict: its labels that fit each of the seven emotions.
    fits: Synonyms = field(default_factory=dict)

    def fitting(self, emotion: str) -> set[str]:
        return {label for own in emotions_of(emotion) for label in self.fits.get(own, ())}

    def results(self, probabilities: "NDArray[Any]") -> list[Emotion]:
        ordered = probabilities.copy()
        ordered.sort()
        sure = (ordered[:, -1] - ordered[:, -2] >= self.sure_margin).tolist()
        rows = zip(probabilities.argmax(1).tolist(), sure, probabilities.tolist(), strict=True)
        return [
            Emotion(self.labels[top], is_sure, dict(zip(self.labels, row, strict=True)))
            for top, is_sure, row in rows
        ]

    def verdict(self, result: Emotion) -> str:
        return result.label

    def shares(self, result: Emotion) -> Mapping[str, float]:
        return result.probabilities

    def sentence(self, result: Emotion) -> str:
        return f"{result.label} ({probability(result.probabilities[result.label])})"

    def cells(self, result: Emotion) -> Sequence[Cell]:
        return [result.label]


@dataclass(frozen=True)
class Scale(Declaration):
    """Picks one of several ordered whole numbers."""

    ends: tuple[str, str] | None = None  # what its lowest and highest levels are called

    @property
    def codes(self) -> Mapping[str, str]:
        forms = ("{}", "{:+}", "{:.1f}", "{:+.1f}")
        return {form.format(int(level)): level for level in self.labels for form in forms}

    @property
    def allowed(self) -> str:
        levels = f"a level from {self.labels[0]} to {self.labels[-1]}"
        return " or ".join(filter(None, (", ".join(self.groups), levels)))

    @property
    def span(self) -> str:
        return f"{signed(int(self.labels[0]))} to {signed(int(self.labels[-1]))}"

    def check(self) -> None:
        super().check()
        if not all(label.removeprefix("-").isdecimal() for label in self.labels):
            raise ValueError(f"the labels of the head {self.name} must be whole numbers")

    def results(self, probabilities: "NDArray[Any]") -> list[Valence]:
        levels = list(map(int, self.labels))
        rows = zip((probabilities @ levels).tolist(), probabilities.tolist(), strict=True)
        return [
            Valence(round(score), score, dict(zip(self.labels, row, strict=True)))
            for score, row in rows
        ]

    def verdict(self, result: Valence) -> str:
        return str(result.label)

    def shares(self, result: Valence) -> Mapping[str, float]:
        return result.probabilities

    def level_name(self, level: int) -> str:
        return self.words.get(str(level), f"Level {level}")

    def sentence(self, result: Valence) -> str:
        return f"{self.level_name(result.label)} ({signed(result.score, 1)})"

    def cells(self, result: Valence) -> Sequence[Cell]:
        return [result.score]

    def lead(self, result: Valence) -> float:
        return 1 - 2 * abs(result.score - result.label)


@dataclass(frozen=True)
class Flags(Declaration):
    """Scores each label alone, and flags the text if any is high. One label gives a bare number."""

    adjective: str = "flagged"
    threshold: float = TOXIC_FROM
    prefix: str = ""  # of its columns in a results file
    # Said in place of the verdict when it is flagged; no emoji are suggested then.
    notice: str = ""

    @property
    def verdicts(self) -> tuple[str, ...]:
        return f"not {self.adjective}", self.adjective

    @property
    def codes(self) -> Mapping[str, str]:
        return dict.fromkeys(_NO, self.verdicts[0]) | dict.fromkeys(_YES, self.verdicts[1])

    @property
    def allowed(self) -> str:
        return "1 or 0"

    @property
    def columns(self) -> list[str]:
        return [self.prefix + label for label in self.labels] if self.labels[1:] else [self.name]

    def check(self) -> None:
        """Any number of labels will do."""

    def results(self, probabilities: "NDArray[Any]") -> list[Mapping[str, float] | float]:
        rows = probabilities.tolist()
        return [dict(zip(self.labels, row, strict=True)) if row[1:] else row[0] for row in rows]

    def shares(self, result: Mapping[str, float] | float) -> Mapping[str, float]:
        return {self.labels[0]: result} if isinstance(result, float) else result

    def highest(self, result: Any) -> float:
        return max(self.shares(result).values())

    def flagged(self, result: Any) -> list[str]:
        return [label for label, score in self.shares(result).items() if score >= self.threshold]

    def verdict(self, result: Any) -> str:
        return self.verdicts[bool(self.flagged(result))]

    def sentence(self, result: Any) -> str:
        if not self.labels[1:]:
            return f"{self.verdict(result).capitalize()} ({probability(result)})"
        names = [self.words.get(label, label).lower() for label in self.flagged(result)]
        return f"Flagged: {', '.join(names)}" if names else "Nothing flagged"

    def cells(self, result: Any) -> Sequence[Cell]:
        return list(self.shares(result).values())

    def lead(self, result: Any) -> float:
        return 2 * abs(self.highest(result) - self.threshold)


@dataclass(frozen=True)
class Suggestions(Declaration):
    """Ranks emoji. The analyzer's suggester does the ranking, since it needs the words too."""

    @property
    def verdicts(self) -> tuple[str, ...]:
        return tuple(label.rstrip("\ufe0f") for label in self.labels)

    def accepts(self, label: str) -> tuple[str, ...]:
        return super().accepts(label.rstrip("\ufe0f"))

    def results(self, probabilities: "NDArray[Any]") -> list[tuple[Emoji, ...]]:
        return [()] * len(probabilities)

    def verdict(self, result: Sequence[Emoji]) -> str:
        return result[0].emoji.rstrip("\ufe0f") if result else "no emoji"

    def shares(self, result: Sequence[Emoji]) -> Mapping[str, float]:
        return {found.emoji: found.score for found in result}

    def sentence(self, result: Sequence[Emoji]) -> str:
        return " ".join(self.shares(result))

    def cells(self, result: Sequence[Emoji]) -> Sequence[Cell]:
        return [self.sentence(result)]
