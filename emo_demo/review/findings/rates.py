"""The share of some messages that are upset, with an interval that allows for conversations."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emo_demo.formatting import percent
from emo_demo.metrics import wilson
from emo_demo.review.findings.conversations import Chat


class Rate(NamedTuple):
    upset: int
    messages: int
    low: float
    high: float

    @property
    def value(self) -> float:
        return self.upset / self.messages

    @property
    def interval_text(self) -> str:
        return f"{percent(self.low)} to {percent(self.high)}"

    def is_above(self, other: "Rate") -> bool:
        """Whether Newcombe's 95% interval of the difference is above zero."""
        reach = math.hypot(self.value - self.low, other.high - other.value)
        return self.value - other.value > reach


class Rates:
    """One angry customer writes several angry messages, which say less than as many customers do.

    So Wilson's interval is taken on fewer messages, by Kish's design effect.
    """

    def __init__(
        self, chats: Sequence[Chat], upset: NDArray[np.bool_], counts: NDArray[np.bool_]
    ) -> None:
        self._upset = upset
        self._chat_of = np.zeros(len(upset), dtype=int)
        numbers = np.repeat(np.arange(len(chats)), [len(chat.rows) for chat in chats])
        self._chat_of[[row for chat in chats for row in chat.rows]] = numbers
        self._likeness = _likeness(self._chat_of[counts], upset[counts])

    def of(self, rows: ArrayLike) -> Rate:
        """Of at least one row."""
        places = np.asarray(rows)
        sizes = np.unique(self._chat_of[places], return_counts=True)[1]
        effect = 1 + self._likeness * (float(sizes @ sizes) / len(places) - 1)
        upset = int(self._upset[places].sum())
        return Rate(upset, len(places), *wilson(upset / effect, len(places) / effect))


def _likeness(chats: NDArray[np.int_], upset: NDArray[np.bool_]) -> float:
    """The correlation between two messages of one conversation, from 0 to 1."""
    sizes = np.bincount(chats)
    if not (pairs := sizes @ (sizes - 1)) or not upset.var():
        return 0.0
    errors = upset - upset.mean()
    products = (np.bincount(chats, errors) ** 2).sum() - errors @ errors
    return float(np.clip(products / pairs / upset.var(), 0, 1))
