"""A checkpoint in memory, and its folder on disk."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import safetensors
import safetensors.torch
import torch

from emo_demo.errors import CheckpointError
from emo_demo.models import published
from emo_demo.models.attentive import AttentiveBiLstm
from emo_demo.models.config import Config, Head, Part
from emo_demo.models.contextual import ContextualBiLstm
from emo_demo.models.encoders import ENCODERS
from emo_demo.models.folder import (
    CONFIG,
    VOCABULARY,
    WEIGHTS,
    read_config,
    verify_checksum,
    write_checksum,
)
from emo_demo.models.imported import Imported, check_imported, load_imported
from emo_demo.models.linear import Linear
from emo_demo.models.network import Network
from emo_demo.text.featuriser import FEATURISERS, Featuriser

NETWORKS: dict[str, type[Network]] = {
    "attentive-bilstm": AttentiveBiLstm,
    "contextual-bilstm": ContextualBiLstm,
    "emosense": published.EmoSense,
    "tuning-cnn": published.TuningCnn,
    "stacked-attention": published.StackedAttention,
    "lstm-gru": published.LstmGru,
    "average": published.Average,
    "stacked-lstm": published.StackedLstm,
    "linear": Linear,
    Imported.name: Imported,
    **ENCODERS,
}

_ROW_SCALES = ".row_scales"


@dataclass
class Checkpoint:
    config: Config
    featuriser: Featuriser
    network: Network

    @classmethod
    def untrained(
        cls,
        summary: str,
        featuriser: Featuriser,
        network: Part,
        heads: Mapping[str, Head],
        window: int = Config.window,
    ) -> Self:
        config = Config(summary, Part(featuriser.name, featuriser.options), network, heads, window)
        return cls(config, featuriser, _build_network(config, len(featuriser.vocabulary)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with _explained(folder):
            config = Config.from_dict(read_config(folder))
            verify_checksum(folder)
            if config.network.name == Imported.name:
                return cls(config, *load_imported(folder, config))
            vocabulary = json.loads((folder / VOCABULARY).read_bytes())
            featuriser = FEATURISERS[config.featuriser.name](
                vocabulary, **config.featuriser.options
            )
            with torch.device("meta"):  # no time or memory for values that are about to go
                network = _build_network(config, len(vocabulary))
            weights = _unpack(safetensors.torch.load_file(folder / WEIGHTS))
            network.load_state_dict(weights, assign=True)
        return cls(config, featuriser, network.eval())

    def save(self, folder: Path, other_files: Mapping[str, str] | None = None) -> None:
        """Write the folder whole or not at all, and never over another."""
        refuse_existing(folder)
        texts = {
            CONFIG: json.dumps(asdict(self.config), indent=1, ensure_ascii=False),
            VOCABULARY: json.dumps(list(self.featuriser.vocabulary), indent=0, ensure_ascii=False),
            **(other_files or {}),
        }
        with drafting(folder, texts) as draft:
            (draft / WEIGHTS).write_bytes(safetensors.torch.save(_pack(self.network)))


@contextmanager
def drafting(folder: Path, texts: Mapping[str, str]) -> Iterator[Path]:
    """A draft with those files, for the weights to go into. If all goes well it is `folder`."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".saving-", dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            for name, text in texts.items():
                (draft / name).write_text(text.rstrip("\n") + "\n", encoding="utf-8")
            yield draft
            write_checksum(draft)
            draft.rename(folder)
    except OSError as error:
        raise CheckpointError(
            f"Could not save {folder}: {error.strerror}. Free some space or save elsewhere."
        ) from error


def check_folder(folder: Path) -> Config:
    """Find what `load` would refuse, short of unpacking the weights."""
    with _explained(folder):
        config = Config.from_dict(read_config(folder))
        verify_checksum(folder)
        if config.network.name == Imported.name:
            check_imported(folder)
            return config
        if config.featuriser.name not in FEATURISERS:
            raise KeyError(config.featuriser.name)
        rows = len(json.loads((folder / VOCABULARY).read_bytes()))
        with safetensors.safe_open(folder / WEIGHTS, "pt") as file:
            names = [name for name in file.keys() if not name.endswith(_ROW_SCALES)]  # noqa: SIM118
            shapes = {
                name: torch.empty(file.get_slice(name).get_shape(), device="meta") for name in names
            }
        with torch.device("meta"):
            _build_network(config, rows).load_state_dict(shapes)
    return config


def refuse_existing(folder: Path) -> None:
    if folder.exists():
        raise CheckpointError(
            f"{folder} already exists. Choose another folder, or remove it first."
        )


def _build_network(config: Config, rows: int) -> Network:
    return NETWORKS[config.network.name](rows, config.heads, **config.network.options)


def _pack(network: Network) -> dict[str, torch.Tensor]:
    """Tables and an encoder's matrices as int8 with a scale per row, the rest as halves."""
    packed = {}
    for name, values in network.state_dict().items():
        if name.endswith(".vectors") or (name.startswith("encoder.layers.") and values.ndim == 2):
            scales = values.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
            packed[name] = (values / scales).round().to(torch.int8).contiguous()
            packed[name + _ROW_SCALES] = scales
        else:
            packed[name] = values.half().contiguous()
    return packed


def _unpack(packed: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    weights = {}
    for name, values in packed.items():
        if not values.isfinite().all():
            raise ValueError(f"{name} holds values that are not numbers")
        if values.dtype == torch.int8:
            weights[name] = values.float().mul_(packed[name + _ROW_SCALES])
        elif not name.endswith(_ROW_SCALES):
            weights[name] = values.float()
    return weights


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    """Whatever is wrong with the files, say so in one sentence."""
    try:
        yield
    except OSError as error:
        reason = f"{Path(error.filename or WEIGHTS).name} is missing or unreadable"
    except safetensors.SafetensorError:
        reason = f"{WEIGHTS} is cut short or damaged"
    except RuntimeError:
        reason = f"{WEIGHTS} does not match {CONFIG} and {VOCABULARY}"
    except KeyError as error:
        reason = f"{CONFIG} lacks or does not know {error}"
    except (ValueError, TypeError, AttributeError) as error:
        reason = f"its files are not valid ({error})"
    else:
        return
    raise CheckpointError(
        f"The checkpoint {folder.name} is broken: {reason}. Copy the folder again or retrain it."
    )
