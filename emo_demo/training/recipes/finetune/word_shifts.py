"""Let word vectors move in fine-tuning, at a fraction of the cost of training the whole table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

import torch
from torch import nn

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.layers import VectorTable
from emo_demo.training.batches import TokenRow
from emo_demo.training.vectors.computed_table import ComputedTable

# Most words occur in few batches, so they need far longer steps than the layers do.
_OWN_GAIN = 30.0
_SHARED_GAIN = 2.0
_RANK = 32
_MOST_OWN_WORDS = 8_000


@contextmanager
def shifting_words(checkpoint: Checkpoint, rows: Sequence[TokenRow]) -> Iterator[None]:
    """While inside, the tables learn shifts. A word met only once gets none of its own."""
    counts = Counter(word for row in rows for word in dict.fromkeys(chain(*row.turns)))
    words = [word for word, count in counts.most_common(_MOST_OWN_WORDS) if count > 1]
    own_rows = sorted(set(checkpoint.featuriser.features([words]).rows.tolist())) if words else []
    tables = {
        name: ShiftedTable(module, own_rows)
        for name, module in checkpoint.network.named_modules()
        if isinstance(module, VectorTable)
    }
    for name, table in tables.items():
        checkpoint.network.set_submodule(name, table)
    yield
    for name, table in tables.items():
        checkpoint.network.set_submodule(name, table.folded())


class ShiftedTable(ComputedTable):
    """A fixed table plus a small learned shift.

    A row's shift comes partly from its vector, so that a word which the file lacks moves with its
    neighbours, and partly from a short vector that each of `own_rows` learns for itself.
    """

    def __init__(self, table: VectorTable, own_rows: Sequence[int]) -> None:
        super().__init__()
        self.fixed = table.vectors.detach()
        self.places = torch.zeros(len(self.fixed), dtype=torch.long)
        self.places[list(own_rows)] = torch.arange(1, len(own_rows) + 1)
        self.size = float(self.fixed.std())
        self.own = nn.Embedding(len(own_rows) + 1, _RANK, padding_idx=0)
        self.shared = nn.Linear(self.fixed.shape[1], _RANK, bias=False)
        self.widen = nn.Linear(_RANK, self.fixed.shape[1], bias=False)
        nn.init.zeros_(self.own.weight)
        nn.init.zeros_(self.shared.weight)
        nn.init.normal_(self.widen.weight, std=_RANK**-0.5)

    def vectors_of(self, rows: torch.Tensor) -> torch.Tensor:
        fixed = self.fixed[rows]
        own, shared = self.own(self.places[rows]), self.shared(fixed / self.size)
        shift = _OWN_GAIN * own + _SHARED_GAIN * shared
        shifted: torch.Tensor = fixed + self.size * self.widen(shift)
        return shifted

    def __len__(self) -> int:
        return len(self.fixed)
