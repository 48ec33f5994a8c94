"""Give a trained plain BiLSTM the further heads, and the encoder, without changing its answers."""

from collections.abc import Mapping
from dataclasses import replace

import torch

from emo_demo.labels import FEELINGS
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.text.featuriser import Featuriser, PieceFeaturiser
from emo_demo.training.vectors import encoder

_FURTHER_HEADS = {
    "feeling": Head("single", FEELINGS),
    "sarcasm": Head("multi", ("sarcasm",)),
    "distress": Head("multi", ("distress",)),
}
# These need to know what a turn is about, beside how it feels.
_TOPICAL = ["emoji", "valence", *_FURTHER_HEADS]


def with_heads(plain: Checkpoint, summary: str) -> Checkpoint:
    network = plain.config.network
    network = replace(network, options={**network.options, "topical": _TOPICAL})
    return _grown(
        plain, summary, plain.featuriser, network, {**plain.config.heads, **_FURTHER_HEADS}
    )


def with_encoder(plain: Checkpoint) -> Checkpoint:
    pieces, weights = encoder.read_encoder()
    words = plain.featuriser.vocabulary
    sizes = {
        "pieces": len(pieces),
        "layers": encoder.LAYERS,
        "encoder_width": weights["positions"].shape[1],
    }
    network = Part("contextual-bilstm", {**plain.config.network.options, **sizes})
    featuriser = PieceFeaturiser([*words, *pieces], len(words))
    grown = _grown(plain, plain.config.summary, featuriser, network, plain.config.heads)
    grown.network.get_submodule("encoder").load_state_dict(weights)
    return grown


def _grown(
    start: Checkpoint,
    summary: str,
    featuriser: Featuriser,
    network: Part,
    heads: Mapping[str, Head],
) -> Checkpoint:
    grown = Checkpoint.untrained(summary, featuriser, network, heads)
    weights = grown.network.state_dict()
    with torch.no_grad():
        for name, known in start.network.state_dict().items():
            weights[name].zero_()[..., : known.shape[-1]] = known  # a head may gain inputs
    return grown
