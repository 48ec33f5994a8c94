"""The only door to a model: texts in, `Analysis` out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from emo_demo.analysis import Analysis, Status, Turn
from emo_demo.errors import InputError
from emo_demo.heads.kinds import Choice, Declaration
from emo_demo.heads.results import Emotion
from emo_demo.labels import EMOCONTEXT, TO_EMOCONTEXT, are_our_emotions
from emo_demo.limits import MAX_TURN_CHARACTERS, MAX_TURNS
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head
from emo_demo.models.folder import DEFAULT, find_checkpoint
from emo_demo.models.imported import Imported
from emo_demo.models.prediction import (
    EncodedTurns,
    Scores,
    Words,
    encode_turns,
    place_turns,
    predict,
)
from emo_demo.models.suggestions import EmojiSuggester
from emo_demo.models.trained_on import row_hash, training_hashes
from emo_demo.text.language import is_foreign

Chat = str | Sequence[str]

_CHUNK = 1024  # chats read together; bounds the memory of a long batch


class _Text(NamedTuple):
    status: Status
    words: Words = ()
    spans: tuple[tuple[int, int], ...] = ()


class _RelatedLabels:
    """How the emotion head's labels bear on the coarser four, and on those of finer heads."""

    def __init__(self, heads: Mapping[str, Declaration]) -> None:
        emotions = heads["emotion"].labels
        self._four = replace(heads["emotion"], labels=EMOCONTEXT)
        self._groups = np.array(
            [[TO_EMOCONTEXT[own] == name for name in EMOCONTEXT] for own in emotions], dtype=float
        )
        self._fits = {  # [emotion, label]
            name: np.array([np.isin(head.labels, list(head.fitting(own))) for own in emotions])
            for name, head in heads.items()
            if isinstance(head, Choice) and head.fits
        }
        for fits in self._fits.values():
            fits[~fits.any(1)] = True  # a head with labels of its own has none that is known to fit

    def in_four_labels(self, scores: Scores) -> Sequence[Emotion]:
        return self._four.results(scores["emotion"] @ self._groups)

    def within_verdict(self, scores: Scores) -> Scores:
        """Each finer head's probabilities, among the labels that fit each row's emotion verdict."""
        verdicts = scores["emotion"].argmax(1)
        kept = {name: (scores[name] + 1e-30) * fits[verdicts] for name, fits in self._fits.items()}
        return {name: table / table.sum(1, keepdims=True) for name, table in kept.items()}


class Analyzer:
    """A loaded checkpoint. Safe to share between threads.

    The earlier turns' `weight` is the share of the emotion probabilities that moves when they
    are hidden, divided between them by what hiding each one moves. The last turn has the rest.
    """

    def __init__(self, name_or_folder: str | PathLike[str] = DEFAULT) -> None:
        # More threads gain little on a network this small, and collapse when the cores are busy.
        torch.set_num_threads(1)
        self.folder = find_checkpoint(name_or_folder)
        self.name = self.folder.name
        self._checkpoint = Checkpoint.load(self.folder)
        network = self._checkpoint.network
        self.is_imported = isinstance(network, Imported)
        self.weights_per_token = network.weights_per_token
        self.declarations = {
            name: replace(
                head, reads_context=network.reads_context and name not in network.last_turn_heads
            )
            for name, head in self._checkpoint.config.declarations().items()
        }
        self._suggester = EmojiSuggester(self.heads) if "emoji" in self.heads else None
        emotion = self.heads.get("emotion")
        is_ours = emotion and emotion.kind != "multi" and are_our_emotions(emotion.labels)
        self._related = _RelatedLabels(self.declarations) if is_ours else None

    @property
    def heads(self) -> Mapping[str, Head]:
        """The heads that this checkpoint has, with their labels."""
        return self._checkpoint.config.heads

    @property
    def outline(self) -> tuple[str, ...]:
        """The network's layers in order, in plain words."""
        return self._checkpoint.network.outline

    @property
    def reads_context(self) -> bool:
        return self._checkpoint.network.reads_context

    def was_trained_on(self, turns: Sequence[str]) -> bool:
        """Whether fine-tuning has seen the judged turn, which makes it no fair test."""
        return bool(self._training_hashes) and row_hash(turns) in self._training_hashes

    @cached_property
    def _training_hashes(self) -> frozenset[str]:
        return training_hashes(self.folder)

    def analyze(self, *turns: str) -> Analysis:
        """Judge the last of one to three turns. The first and third are by the same person."""
        if not 1 <= len(turns) <= MAX_TURNS:
            raise InputError(f"Give one to {MAX_TURNS} turns, not {len(turns)}.")
        if not all(isinstance(turn, str) for turn in turns):
            raise InputError(
                "Give each turn as a string of its own, or use analyze_many for a list."
            )
        return self.analyze_many([turns])[0]

    def analyze_many(self, chats: Iterable[Chat]) -> list[Analysis]:
        """Each item is a message or a list of turns. A bad one gets a status, and stops nothing."""
        if isinstance(chats, str):
            raise InputError("Give analyze_many a list, or use analyze for one message.")
        remaining = map(_as_turns, chats)
        analyses: list[Analysis] = []
        while chunk := list(islice(remaining, _CHUNK)):
            analyses += self._analyze_chunk(chunk)
        return analyses

    def probabilities(
        self, chats: Sequence[Chat], head: str, labels: Sequence[str]
    ) -> NDArray[np.float64]:
        """A head's own [chat, label] table. Zero for a label it lacks, or a chat not `ok`."""
        columns = np.array([[own == label for label in labels] for own in self.heads[head].labels])
        table = np.zeros((len(chats), len(labels)))
        for start in range(0, len(chats), _CHUNK):
            chunk = [
                list(map(self._inspect, _as_turns(chat))) for chat in chats[start : start + _CHUNK]
            ]
            usable = [
                [text.words if text.status == "ok" else None for text in chat] for chat in chunk
            ]
            if rows := [
                row for row, chat in enumerate(usable) if chat[-1] and len(chat) <= MAX_TURNS
            ]:
                scores = predict(self._checkpoint, [usable[row] for row in rows])
                table[np.array(rows) + start] = scores[head] @ columns
        return table

    def _analyze_chunk(self, chats: list[list[str]]) -> list[Analysis]:
        texts = {text: self._inspect(text) for text in {text for chat in chats for text in chat}}
        statuses: list[Status] = [
            texts[chat[-1]].status if len(chat) <= MAX_TURNS else "too_long" for chat in chats
        ]
        readable = [chat for chat, status in zip(chats, statuses, strict=True) if status == "ok"]
        read = iter(self._read(readable, texts) if readable else ())
        return [
            next(read)
            if status == "ok"
            else Analysis(
                self.name,
                status,
                tuple(Turn(t, *texts[t], None, 0.0) for t in chat),
                self.declarations,
            )
            for chat, status in zip(chats, statuses, strict=True)
        ]

    def _inspect(self, text: str) -> _Text:
        if len(text) > MAX_TURN_CHARACTERS:
            return _Text("too_long")
        words, spans = self._checkpoint.featuriser.tokenize(text)
        foreign = not self.is_imported and is_foreign(words, text)  # it may know other languages
        status: Status = "empty" if not words else "not_english" if foreign else "ok"
        return _Text(status, tuple(words), tuple(spans))

    def _read(self, chats: list[list[str]], texts: Mapping[str, _Text]) -> list[Analysis]:
        usable = {text: found.words for text, found in texts.items() if found.status == "ok"}
        first = 0 if self.reads_context else -1
        distinct, places = place_turns(
            [[usable.get(text) for text in chat[first:]] for chat in chats]
        )
        encoded = encode_turns(self._checkpoint, distinct)
        scores = encoded.probabilities(places)
        weights, alone = self._weigh_context(encoded, places, scores)
        heads = self._results(scores, [distinct[last] for *_, last in places])
        attention = encoded.attention
        analyses = []
        for row, chat in enumerate(chats):
            turns = tuple(
                Turn(
                    text,
                    *texts[text],
                    tuple(attention[place]) if attention and place >= 0 else None,
                    weight,
                )
                for text, place, weight in zip(
                    chat, places[row][-len(chat) :], weights[row][-len(chat) :], strict=True
                )
            )
            results = {name: column[row] for name, column in heads.items()}
            analysis = Analysis(self.name, "ok", turns, self.declarations, results, alone.get(row))
            if self._suggester and analysis.notice:
                analysis = replace(analysis, results=results | {"emoji": ()})
            analyses.append(analysis)
        return analyses

    def _weigh_context(
        self, encoded: EncodedTurns, places: list[list[int]], scores: Scores
    ) -> tuple[list[list[float]], dict[int, Emotion]]:
        weights = [[0.0, 0.0, 1.0]] * len(places)
        rows = [row for row, (first, second, _) in enumerate(places) if max(first, second) >= 0]
        if not rows or "emotion" not in scores:
            return weights, {}
        hidden = [
            variant
            for first, second, last in (places[row] for row in rows)
            for variant in ((-1, second, last), (first, -1, last), (-1, -1, last))
        ]
        without = encoded.probabilities(hidden)["emotion"].reshape(len(rows), 3, -1)
        moved = np.abs(without - scores["emotion"][rows, None]).sum(-1) / 2
        each = (moved[:, :2] + 1e-9) * (np.array(places)[rows, :2] >= 0)
        earlier = each / each.sum(1, keepdims=True) * moved[:, 2:]
        for row, shares in zip(rows, earlier.tolist(), strict=True):
            weights[row] = [*shares, 1 - sum(shares)]
        alone = self.declarations["emotion"].results(without[:, 2])
        return weights, dict(zip(rows, alone, strict=True))

    def _results(self, scores: Scores, judged: list[Words]) -> dict[str, Sequence[Any]]:
        """For each head, its result in each row."""
        results: dict[str, Sequence[Any]] = {}
        if self._related:
            results["emocontext"] = self._related.in_four_labels(scores)
            scores = scores | self._related.within_verdict(scores)
        results |= {name: head.results(scores[name]) for name, head in self.declarations.items()}
        if self._suggester:
            results["emoji"] = self._suggester.suggest(scores, judged)
        return results


def _as_turns(chat: object) -> list[str]:
    """A table's gaps (None, NaN) are empty turns, and its numbers are text."""
    if isinstance(chat, str):
        return [chat]
    turns = list(chat) if isinstance(chat, Iterable) else [chat]
    gaps = ("None", "nan", "<NA>")
    return [t if isinstance(t, str) else "" if str(t) in gaps else str(t) for t in turns] or [""]
