"""Fine-tune above a pretrained encoder that stays fixed, and so need read each turn only once."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

import torch
from torch import nn

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.text.pieces import Pieces

_MOST_TURNS = 12_000  # about 250 MB of states


@contextmanager
def fixed_encoder(student: Checkpoint, teacher: Checkpoint) -> Iterator[None]:
    """While inside, the two share one encoder, which does not learn."""
    encoder = teacher.network.get_submodule("encoder").requires_grad_(False)
    remembering = _Remembering(encoder)
    for checkpoint in (student, teacher):
        checkpoint.network.set_submodule("encoder", remembering)
    yield
    for checkpoint in (student, teacher):
        checkpoint.network.set_submodule("encoder", encoder)


class _Remembering(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self._encode = encoder.forward  # no submodule, which the trainer would keep saving
        self._states: dict[bytes, torch.Tensor] = {}

    def forward(self, pieces: Pieces) -> torch.Tensor:
        if len(self._states) > _MOST_TURNS:
            self._states.clear()
        keys = [ids.numpy().tobytes() for ids in torch.split(pieces.ids, pieces.lengths.tolist())]
        is_new = torch.tensor([key not in self._states for key in keys])
        if is_new.any():
            kept = is_new.repeat_interleave(pieces.lengths)
            new = Pieces(pieces.ids[kept], pieces.owners[kept], pieces.lengths[is_new])
            states = self._encode(new).half().split(new.lengths.tolist())
            self._states.update(zip(compress(keys, is_new.tolist()), states, strict=True))
        return torch.cat([self._states[key] for key in keys]).float()
