"""Run a checkpoint on tokenized chats: each distinct turn once and whole, batched by length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from emo_demo.limits import MAX_TURNS
from emo_demo.models.checkpoint import Checkpoint

Words = tuple[str, ...]
Scores = dict[str, NDArray[np.float64]]  # head -> [chat, label]

_BATCH_TOKENS = 2048
_PADDING_ALLOWED = 1.25


@dataclass(frozen=True)
class EncodedTurns:
    """Distinct turns, ready to be read in any combination."""

    checkpoint: Checkpoint
    vectors: torch.Tensor  # one for each turn, then one for each window of the long turns
    windows: dict[int, slice]  # a long turn's windows in `vectors`
    attention: list[list[float]] | None  # [turn][token]

    @torch.inference_mode()
    def probabilities(self, places: Sequence[Sequence[int]]) -> Scores:
        """Each chat is three indexes of turns, with -1 for a missing one."""
        chats = torch.tensor(places)
        scores = self._read(chats)
        for row, (*_, last) in enumerate(places):
            if span := self.windows.get(last):
                variants = chats[row].repeat(span.stop - span.start, 1)
                variants[:, -1] = torch.arange(span.start, span.stop)
                for name, by_window in self._read(variants).items():
                    if self.checkpoint.config.heads[name].kind == "multi":
                        scores[name][row] = by_window.max(0)  # one toxic passage is enough
        return scores

    def _read(self, chats: torch.Tensor) -> Scores:
        logits = self.checkpoint.network.read_places(self.vectors, chats)
        return {
            name: head.probabilities(logits[name].float()).numpy().astype(np.float64)
            for name, head in self.checkpoint.config.heads.items()
        }


@torch.inference_mode()
def encode_turns(checkpoint: Checkpoint, turns: Sequence[Words]) -> EncodedTurns:
    size = checkpoint.config.window
    # A long turn's own place holds its first word until its windows have been read.
    texts = [words if len(words) <= size else words[:1] for words in turns]
    windows: dict[int, slice] = {}
    for index, words in enumerate(turns):
        if len(words) > size:
            starts = _window_starts(len(words), size)
            windows[index] = slice(len(texts), len(texts) + len(starts))
            texts += [words[start : start + size] for start in starts]

    order: list[int] = []
    parts = []
    attention: dict[int, list[float]] = {}
    for batch in _batches([len(words) for words in texts]):
        encoded = checkpoint.network.encode(
            checkpoint.featuriser.features([texts[i] for i in batch])
        )
        order += batch
        parts.append(encoded.vectors)
        if encoded.attention is not None:
            for index, weights in zip(batch, encoded.attention.tolist(), strict=True):
                attention[index] = weights[: len(texts[index])]
    vectors = torch.cat(parts).index_select(0, torch.tensor(order).argsort())

    for index, span in windows.items():
        vectors[index] = vectors[span].mean(0)
        if attention:
            by_window = [attention[window] for window in range(span.start, span.stop)]
            attention[index] = _join_attention(by_window, len(turns[index]), size)
    by_turn = [attention[index] for index in range(len(turns))] if attention else None
    return EncodedTurns(checkpoint, vectors, windows, by_turn)


def place_turns(chats: Sequence[Sequence[Words | None]]) -> tuple[list[Words], list[list[int]]]:
    """The distinct turns, and each chat as three indexes of them, with the judged turn last."""
    index_of: dict[Words, int] = {}
    places = [
        [-1] * (MAX_TURNS - len(chat))
        + [index_of.setdefault(words, len(index_of)) if words else -1 for words in chat]
        for chat in chats
    ]
    return list(index_of), places


def predict(checkpoint: Checkpoint, chats: Sequence[Sequence[Words | None]]) -> Scores:
    turns, places = place_turns(chats)
    return encode_turns(checkpoint, turns).probabilities(places)


def _window_starts(length: int, size: int) -> list[int]:
    """Windows overlap by an eighth, so that no short phrase is seen only in halves."""
    return [*range(0, length - size, size - size // 8), length - size]


def _join_attention(by_window: list[list[float]], length: int, size: int) -> list[float]:
    total, seen = np.zeros(length), np.zeros(length)
    for start, weights in zip(_window_starts(length, size), by_window, strict=True):
        total[start : start + size] += weights
        seen[start : start + size] += 1
    joined: list[float] = (total / seen / (total / seen).sum()).tolist()
    return joined


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    tokens = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = lengths[index] * (len(batch) + 1)
        tokens += lengths[index]
        if batch and (padded > _BATCH_TOKENS or padded > 256 + _PADDING_ALLOWED * tokens):
            yield batch
            batch, tokens = [], lengths[index]
        batch.append(index)
    yield batch
