"""The first layers of a public BERT encoder, read with `safetensors` and `tokenizers` alone."""

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from emo_demo.errors import InputError
from emo_demo.extras import import_extra

MODEL = "intfloat/e5-small-v2"
LAYERS = 6
CREDITS = {f"The first {LAYERS} layers of {MODEL} (Wang et al., 2022)": "MIT"}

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
            "The first training of the default needs the network."
        ) from error


def read_encoder() -> tuple[list[str], dict[str, torch.Tensor]]:
    """Its word pieces, and its weights as our `Transformer` names them."""
    pieces = Tokenizer.from_file(download(MODEL, "tokenizer.json")).get_vocab()
    theirs = load_file(download(MODEL, "model.safetensors"))
    first_segment = theirs["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "pieces.vectors": theirs["embeddings.word_embeddings.weight"],
        "positions": theirs["embeddings.position_embeddings.weight"] + first_segment,
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = theirs[f"embeddings.LayerNorm.{kind}"]
        for layer in range(LAYERS):
            for ours, parts in _THEIR_NAMES.items():
                weights[f"layers.{layer}.{ours}.{kind}"] = torch.cat(
                    [theirs[f"encoder.layer.{layer}.{part}.{kind}"] for part in parts]
                )
    return sorted(pieces, key=pieces.__getitem__), weights
