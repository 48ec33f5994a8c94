"""The default network: the BiLSTM with attention, over words that have read their sentence."""

from collections.abc import Mapping
from typing import Any, ClassVar

import torch
from torch import nn
from torch.nn import functional

from emo_demo.models.attentive import FEELING_VIEW, AttentiveBiLstm
from emo_demo.models.config import Head
from emo_demo.models.layers import mean_over_tokens
from emo_demo.models.network import Encoded
from emo_demo.models.transformer import Transformer
from emo_demo.text.featuriser import Features


class ContextualBiLstm(AttentiveBiLstm):
    """Every link to the encoder starts at zero, so it starts as the plain BiLSTM that it wraps."""

    outline: ClassVar[tuple[str, ...]] = (
        AttentiveBiLstm.outline[0],
        "A small pretrained encoder lets each word read its sentence",
        *AttentiveBiLstm.outline[1:],
    )

    def __init__(
        self,
        rows: int,
        heads: Mapping[str, Head],
        pieces: int,
        layers: int,
        encoder_width: int,
        **options: Any,
    ) -> None:
        super().__init__(rows - pieces, heads, **options)
        width, view = self.lstm.forwards.input_size, self.mix.out_features
        self.encoder = Transformer(pieces, encoder_width, layers)
        self.into_words = _silent(encoder_width, width)
        self.into_views = nn.ModuleList(_silent(2 * encoder_width, view) for _ in self.views)
        # The share of training turns whose plain vectors the BiLSTM must do without.
        self.word_dropout = 0.0

    def encode(self, features: Features) -> Encoded:
        plain = self.table(features)
        in_sentence = self._in_sentence(features)
        if self.training:
            plain = plain * (torch.rand(len(plain), 1, 1) >= self.word_dropout)
        views, attention = self.views_of(plain + self.into_words(in_sentence), features)
        attended, mean = attention @ in_sentence, mean_over_tokens(in_sentence, features.mask)
        direct = [
            layer(torch.cat([attended[:, index], mean], -1))
            for index, layer in enumerate(self.into_views)
        ]
        views = functional.gelu(views + torch.stack(direct, 1))
        return Encoded(views.flatten(1), attention[:, FEELING_VIEW])

    def _in_sentence(self, features: Features) -> torch.Tensor:
        """[turn, token, encoder width]: the normalised sum of each token's pieces."""
        assert features.pieces
        states = self.encoder(features.pieces)
        sums = states.new_zeros(features.bags.numel() + 1, states.shape[1])
        sums = sums.index_add(0, features.pieces.owners, states)[:-1]
        return functional.layer_norm(sums, sums.shape[1:]).view(*features.bags.shape, -1)


def _silent(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias=False)
    nn.init.zeros_(layer.weight)
    return layer
