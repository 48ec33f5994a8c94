"""A Hugging Face classifier as one of our networks. It needs the `import` extra to run."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar

import safetensors.torch
import torch
from torch.nn import functional

from emo_demo.errors import CheckpointError
from emo_demo.extras import import_extra, missing_extra
from emo_demo.models.config import Config, Head
from emo_demo.models.folder import TOKENIZER, WEIGHTS
from emo_demo.models.network import Encoded, Network
from emo_demo.text.featuriser import Features
from emo_demo.text.own_tokens import OwnTokens

EXTRA = "import"


class Imported(Network):
    """A turn's vector is its logits."""

    name: ClassVar[str] = "imported"
    outline = ("Its own tokenizer", "A transformer, imported from Hugging Face")

    def __init__(self, _rows: int, heads: Mapping[str, Head], **saved: Any) -> None:
        super().__init__()
        transformers = import_extra("transformers", EXTRA)
        # Unlike `from_pretrained`, this follows no name to the Hub. Nor does plain attention.
        self.classifier = transformers.AutoModelForSequenceClassification.from_config(
            transformers.AutoConfig.for_model(**saved),
            trust_remote_code=False,
            attn_implementation="eager",
            dtype=torch.float32,
        )
        (self._head,) = heads

    def encode(self, features: Features) -> Encoded:
        """Turns of one length go together, since each architecture pads in its own way."""
        ids, config = features.rows[features.bags], self.classifier.config
        logits = torch.empty(len(ids), config.num_labels)
        most = len(ids) if getattr(config, "pad_token_id", None) is not None else 1
        for length in set(features.lengths.tolist()):
            for turns in (features.lengths == length).nonzero()[:, 0].split(most):
                batch = ids[turns, :length]
                found = self.classifier(input_ids=batch, attention_mask=torch.ones_like(batch))
                logits[turns] = found.logits
        # A lone score is a yes against a no.
        return Encoded(functional.pad(logits, (1, 0)) if config.num_labels == 1 else logits)

    def read(self, turns: torch.Tensor, present: torch.Tensor) -> dict[str, torch.Tensor]:
        return {self._head: turns[:, -1]}


def check_imported(folder: Path) -> None:
    """Short of importing `transformers`, which takes seconds."""
    if not find_spec("transformers"):
        remedy = missing_extra("transformers", EXTRA)
        raise CheckpointError(f"{folder.name} is an imported model. {remedy}")
    (folder / TOKENIZER).stat()
    with safetensors.safe_open(folder / WEIGHTS, "pt"):
        pass


def load_imported(folder: Path, config: Config) -> tuple[OwnTokens, Network]:
    check_imported(folder)
    tokens = OwnTokens((folder / TOKENIZER).read_text(encoding="utf-8"))
    network = Imported(0, config.heads, **config.network.options)
    safetensors.torch.load_model(network.classifier, folder / WEIGHTS)
    return tokens, network.eval()
