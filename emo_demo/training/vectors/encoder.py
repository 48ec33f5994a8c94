"""The first layers of a public BERT encoder, read with `safetensors` and `tokenizers` alone."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from emo_demo.errors import InputError
from emo_demo.extras import import_extra


@dataclass(frozen=True)
class Source:
    model: str
    layers: int  # its first ones
    head_width: int
    authors: str
    is_roberta: bool = False

    @property
    def credits(self) -> dict[str, str]:
        return {f"The first {self.layers} layers of {self.model} ({self.authors})": "MIT"}


SMALL = Source("intfloat/e5-small-v2", 6, 32, "Wang et al., 2022")
LARGE = Source("FacebookAI/roberta-base", 12, 64, "Liu et al., 2019", is_roberta=True)

_ROBERTA_MARKS = {"<s>": "[CLS]", "</s>": "[SEP]", "<unk>": "[UNK]"}
_ROBERTA_SPACE = "Ġ"
_ROBERTA_FIRST_POSITION = 2
_CAPITALS_PENALTY = 4
_THEIR_NAMES = {
    "query_key_value": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "attended": ["attention.output.dense"],
    "attended_norm": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "norm": ["output.LayerNorm"],
}


def download(model: str, file: str) -> str:
    hub = import_extra("huggingface_hub", "train")
    try:
        return str(hub.hf_hub_download(model, file))
    except OSError as error:
        raise InputError(
            f"Could not get {file} of {model} from huggingface.co. "
            "The first run of this recipe needs the network."
        ) from error


def read_encoder(source: Source) -> tuple[list[str], dict[str, torch.Tensor]]:
    """Its word pieces, and its weights as our `Transformer` names them."""
    ids = Tokenizer.from_file(download(source.model, "tokenizer.json")).get_vocab()
    ids = _as_word_pieces(ids) if source.is_roberta else ids
    pieces = sorted(ids, key=ids.__getitem__)
    named = load_file(download(source.model, "model.safetensors"))
    theirs = {name.removeprefix("roberta."): values for name, values in named.items()}
    first_position = _ROBERTA_FIRST_POSITION * source.is_roberta
    first_segment = theirs["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "pieces.vectors": theirs["embeddings.word_embeddings.weight"][[ids[p] for p in pieces]],
        "positions": theirs["embeddings.position_embeddings.weight"][first_position:]
        + first_segment,
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = theirs[f"embeddings.LayerNorm.{kind}"]
        for layer in range(source.layers):
            for ours, parts in _THEIR_NAMES.items():
                weights[f"layers.{layer}.{ours}.{kind}"] = torch.cat(
                    [theirs[f"encoder.layer.{layer}.{part}.{kind}"] for part in parts]
                )
    return pieces, weights


def _as_word_pieces(ids: Mapping[str, int]) -> dict[str, int]:
    """RoBERTa's cased pieces in BERT's spelling, since our tokens are in lower case.

    Of pieces that differ only in case, the usual one stays: `I`, `Obama`, but `house`. A commoner
    piece has a lower id.
    """

    def rarity(piece: str) -> int:
        letters = piece.removeprefix(_ROBERTA_SPACE)
        return ids[piece] * (1 if letters == letters.lower() else _CAPITALS_PENALTY)

    kept = {ours: ids[theirs] for theirs, ours in _ROBERTA_MARKS.items()}
    for piece in sorted(ids, key=rarity):
        letters = piece.removeprefix(_ROBERTA_SPACE).lower()
        continues = letters.isalnum() and not piece.startswith(_ROBERTA_SPACE)
        if letters.isascii() and (letters.isalnum() or len(letters) == 1):
            kept.setdefault("##" * continues + letters, ids[piece])
    return kept
