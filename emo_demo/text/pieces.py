"""Spell ekphrasis tokens in a pretrained encoder's word pieces."""

from collections.abc import Sequence
from typing import NamedTuple

import emoji
import torch
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer

from emo_demo.text.tokenizer import is_tag

_MOST_PIECES = 4  # of one token, which bounds the cost of odd text
NAME_FILLERS = frozenset(("face", "with", "and", "of", "a", "the", "symbol", "sign"))
# The other tags are words already.
_TAG_WORDS = {
    "<allcaps>": "caps",
    "</allcaps>": "/",
    "<hashtag>": "#",
    "</hashtag>": "/",
    "<url>": "link",
    "<tong>": "teasing",
    "<brokenheart>": "heartbroken",
    "<seallips>": "secret",
    "<highfive>": "congratulations",
}


class Pieces(NamedTuple):
    """A batch of turns end to end, with no padding. Each has a start mark and an end mark."""

    ids: torch.Tensor  # [piece]
    owners: torch.Tensor  # [piece], its token in the flattened [turn, token]; one past for a mark
    lengths: torch.Tensor  # [turn], in pieces


class PieceSplitter:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        ids = {piece: row for row, piece in enumerate(vocabulary)}
        self._start, self._end, self._unknown = ids["[CLS]"], ids["[SEP]"], ids["[UNK]"]
        self._tokenizer = Tokenizer(WordPiece(ids, unk_token="[UNK]"))
        self._tokenizer.normalizer = BertNormalizer()
        self._tokenizer.pre_tokenizer = BertPreTokenizer()
        self._whole = {piece: [row] for piece, row in ids.items() if piece.isascii()}

    def split(self, turns: Sequence[Sequence[str]]) -> Pieces:
        spelled = {word: self._spell(word) for word in set().union(*turns)}
        width = max(map(len, turns))
        no_token = len(turns) * width
        ids: list[int] = []
        owners: list[int] = []
        lengths = []
        for turn, words in enumerate(turns):
            before = len(ids)
            ids.append(self._start)
            owners.append(no_token)
            for owner, word in enumerate(words, start=turn * width):
                ids += spelled[word]
                owners += [owner] * len(spelled[word])
            ids.append(self._end)
            owners.append(no_token)
            lengths.append(len(ids) - before)
        return Pieces(*map(torch.tensor, (ids, owners, lengths)))

    def _spell(self, token: str) -> list[int]:
        ids: list[int] = self._whole.get(token) or self._tokenizer.encode(_in_words(token)).ids
        return ids[:_MOST_PIECES] or [self._unknown]


def _in_words(token: str) -> str:
    if is_tag(token):
        return _TAG_WORDS.get(token, token.strip("</>"))
    if emoji.is_emoji(token):
        name = emoji.demojize(token, delimiters=("", "")).lower().split("_")
        words = [word for word in name if word not in NAME_FILLERS]
        return " ".join(words[:-3] if name[-2:] == ["skin", "tone"] else words)
    return token
