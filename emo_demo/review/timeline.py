"""One chat as a few dozen stretches, each with its speakers' verdicts."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

MOST_STRETCHES = 40
MIXED = "mixed"
_UNNAMED, _THE_REST = "Unnamed", "Everyone else"

Place = float | datetime


class Stretches(NamedTuple):
    place_of: dict[int, Place]  # for each row, the middle of its stretch
    size: int | None  # in messages; None if the stretches are equal spans of time


def commonest(verdicts: Iterable[str]) -> list[str]:
    """Several, if they tie."""
    counts = Counter(verdicts)
    most = max(counts.values())
    return [verdict for verdict, count in counts.items() if count == most]


def prevailing(verdicts: Sequence[str]) -> tuple[str, str]:
    """A word for how it prevails, and the verdict. There is none in a tie."""
    first, *tied = commonest(verdicts)
    if tied:
        return "", MIXED
    return "Mostly" if 2 * verdicts.count(first) > len(verdicts) else "Most often", first


def by_speaker(rows: Iterable[int], speakers: Sequence[str]) -> dict[str, list[int]]:
    """Who wrote most comes first."""
    spoken = defaultdict(list)
    for row in rows:
        spoken[speakers[row].strip() or _UNNAMED].append(row)
    return dict(sorted(spoken.items(), key=lambda pair: -len(pair[1])))


def lanes(spoken: Mapping[str, list[int]], picked: Sequence[str]) -> dict[str, list[int]]:
    """Those who are not picked share a lane, so that nobody is dropped."""
    own = {name: spoken[name] for name in picked if name in spoken}
    rest = {name: rows for name, rows in spoken.items() if name not in own}
    if len(rest) > 1:
        rest = {f"{_THE_REST} ({len(rest):,})": [row for rows in rest.values() for row in rows]}
    return own | rest


def stretches(rows: Sequence[int], times: Sequence[datetime | None], first: int) -> Stretches:
    """A short chat goes by message, since replies a minute apart would hide each other."""
    dated = {row: moment for row in rows if (moment := times[row])}
    if len(dated) == len(rows) > MOST_STRETCHES and len(set(dated.values())) > 1:
        start = min(dated.values())
        step = (max(dated.values()) - start) / (MOST_STRETCHES - 1)
        return Stretches(
            {r: start + step * round((t - start) / step) for r, t in dated.items()}, None
        )
    size = math.ceil(len(rows) / MOST_STRETCHES)
    middle = first + (size - 1) / 2
    return Stretches({row: middle + n // size * size for n, row in enumerate(rows)}, size)
