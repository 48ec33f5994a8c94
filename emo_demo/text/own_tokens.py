"""An imported model's own tokenizer, in place of ours."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from emo_demo.text.featuriser import Features
from emo_demo.text.tokenizer import Tokens

_WORD = re.compile(r"\w+(?:['’]\w+)*|\S[\ufe0f\U0001f3fb-\U0001f3ff]*")
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


class OwnTokens:
    """A turn's rows are its tokens' ids, between the marks that the model expects around them."""

    name: ClassVar[str] = "own-tokens"

    def __init__(self, saved: str) -> None:
        try:
            self._tokenizer = Tokenizer.from_str(saved)
        except Exception as error:  # it raises no finer kind
            raise ValueError(f"the tokenizer cannot be read: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        sample = self._tokenizer.encode("a")
        typed = [place for place, turn in enumerate(sample.sequence_ids) if turn is not None]
        self._before, self._after = sample.ids[: typed[0]], sample.ids[typed[-1] + 1 :]
        self.marks = len(self._before) + len(self._after)

    @property
    def options(self) -> Mapping[str, Any]:
        return {}

    @property
    def vocabulary(self) -> Sequence[str]:
        ids = self._tokenizer.get_vocab()
        return sorted(ids, key=ids.__getitem__)

    def tokenize(self, text: str) -> Tokens:
        """A piece gets the span of its whole word, so that words are left out whole."""
        words = [word.span() for word in _WORD.finditer(text)]
        if not words:
            return Tokens([], [])
        found = self._tokenizer.encode(_HALF_A_PAIR.sub("\ufffd", text), add_special_tokens=False)
        ends = [end for _, end in words[:-1]]
        spans = [
            (words[bisect_right(ends, start)][0], words[bisect_right(ends, max(start, end - 1))][1])
            for start, end in found.offsets
        ]
        return Tokens([str(self._tokenizer.id_to_token(row)) for row in found.ids], spans)

    def features(self, turns: Sequence[Sequence[str]]) -> Features:
        ids = [
            torch.tensor([*self._before, *map(self._tokenizer.token_to_id, tokens), *self._after])
            for tokens in turns
        ]
        rows, bags = torch.unique(pad_sequence(ids, batch_first=True), return_inverse=True)
        lengths = torch.tensor(list(map(len, ids)))
        return Features(rows, torch.arange(len(rows)), torch.ones(len(rows)), bags, lengths)
