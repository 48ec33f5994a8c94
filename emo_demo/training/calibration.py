"""Fit a head's confidence to rows that it was not trained on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch.nn import functional

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.prediction import predict
from emo_demo.training.batches import TokenRow

# A little over nine in ten, so that the promise also holds on rows that did not set it.
_SURE_PRECISION = 0.92
_LEAST_MARGIN = 0.15


def calibrate(checkpoint: Checkpoint, name: str, rows: Sequence[TokenRow]) -> None:
    head = set_head(checkpoint, name, replace(checkpoint.config.heads[name], scale=(), shift=()))
    truth = torch.tensor([[row.targets[name].get(k, 0.0) for k in head.labels] for row in rows])
    chances = torch.from_numpy(predict(checkpoint, [row.turns for row in rows])[name]).float()
    logits = chances.logit(1e-7) if head.kind == "multi" else chances.clamp(min=1e-12).log()
    scale, shift = {"single": _single, "multi": _multi, "ordinal": _ordinal}[head.kind](
        logits, truth
    )
    set_head(checkpoint, name, replace(head, scale=_rounded(scale), shift=_rounded(shift)))


def set_sure_margin(checkpoint: Checkpoint, rows: Sequence[TokenRow]) -> None:
    """The least lead over the runner-up at which the sure verdicts are right often enough."""
    head = checkpoint.config.heads["emotion"]
    chances = predict(checkpoint, [row.turns for row in rows])["emotion"]
    tops = (head.labels[index] for index in chances.argmax(1))
    right = np.array([top in row.targets["emotion"] for top, row in zip(tops, rows, strict=True)])
    leads = np.diff(np.sort(chances)[:, -2:])[:, 0]
    margin = next(
        margin
        for margin in np.arange(_LEAST_MARGIN, 1, 0.01)
        if margin > 0.9 or right[leads >= margin].sum() >= _SURE_PRECISION * (leads >= margin).sum()
    )
    set_head(checkpoint, "emotion", replace(head, sure_margin=round(float(margin), 2)))


def _single(logits: torch.Tensor, truth: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """One temperature, and a small shift for each label."""
    scale, shift = torch.ones(1), torch.zeros(logits.shape[1])
    _minimise(
        lambda: (
            functional.cross_entropy(logits * scale + shift, truth) + 0.01 * shift.square().sum()
        ),
        [scale, shift],
    )
    return scale.expand_as(shift), shift


def _multi(logits: torch.Tensor, truth: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scale, shift = torch.ones(logits.shape[1]), torch.zeros(logits.shape[1])
    _minimise(
        lambda: functional.binary_cross_entropy_with_logits(logits * scale + shift, truth),
        [scale, shift],
    )
    return scale, shift


def _ordinal(logits: torch.Tensor, truth: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Stretch the scale evenly both ways, until the expected levels spread as the true ones do.

    Expectations huddle in the middle, and rounding those to a level throws much of them away.
    """
    levels = torch.arange(logits.shape[1]) - (logits.shape[1] - 1) / 2
    stretch = min(
        torch.linspace(0, 0.5, 51),
        key=lambda by: abs(
            float(((logits + by * levels**2).softmax(1) @ levels).std() / (truth @ levels).std())
            - 0.95
        ),
    )
    return torch.ones_like(levels), stretch * levels**2


def _minimise(loss: Callable[[], torch.Tensor], parameters: list[torch.Tensor]) -> None:
    optimizer = torch.optim.Adam([parameter.requires_grad_() for parameter in parameters], lr=0.03)
    for _ in range(400):
        optimizer.zero_grad()
        torch.autograd.backward(loss())
        optimizer.step()


def set_head(checkpoint: Checkpoint, name: str, head: Head) -> Head:
    checkpoint.config = replace(checkpoint.config, heads={**checkpoint.config.heads, name: head})
    return head


def _rounded(values: torch.Tensor) -> tuple[float, ...]:
    return tuple(round(value, 3) for value in values.tolist())
