"""Turn a Hugging Face text classifier into a checkpoint. Only this ever downloads one."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from emo_demo.errors import EmoDemoError, InputError
from emo_demo.extras import import_extra
from emo_demo.labels import TOXICITIES
from emo_demo.models import folder as files
from emo_demo.models.checkpoint import Checkpoint, drafting, refuse_existing
from emo_demo.models.config import Config, Head, Part
from emo_demo.models.imported import EXTRA, Imported
from emo_demo.models.prediction import predict
from emo_demo.text.own_tokens import OwnTokens

_SAFE_FILES = ["*.json", "*.safetensors", "*.txt", "*.model"]
_LONGEST_WINDOW = 2048  # attention's memory grows with its square
_NOT_KEPT = ("auto_map", "_name_or_path")
_TRIALS = ("Thanks, I love it!", "You RUINED my day...  again 😡")
_OTHER_WAY = "To compare with it all the same, put its predictions in a column: see docs/import.md."
_CARD = """# {name}

Imported from `{source}`, with its weights unchanged. Its licence and limits are the source's.

It reads the last turn alone, and scores these labels under `{head}`: {labels}.
"""


def import_classifier(
    source: str, out: Path, labels: Sequence[str] = (), multi_label: bool = False
) -> Config:
    """`labels` replace its own, in their order."""
    refuse_existing(out)
    transformers = import_extra("transformers", EXTRA)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder = Path(source).expanduser()
    if folder.is_dir():
        source = folder.resolve().name  # the rest of the path is nobody's business
    else:
        folder = _download(source)
    if not files.is_hugging_face(folder):
        raise InputError(
            f"{source} is not a Hugging Face model: give the folder that save_pretrained wrote."
        )
    with _explained(source):
        classifier, tokenizer = _open(transformers, source, folder)
        heads = _heads(source, classifier.config, labels, multi_label)
        saved_tokenizer = tokenizer.backend_tokenizer.to_str()
        config = Config(
            f"Imported from {source}",
            Part(OwnTokens.name),
            Part(Imported.name, _settings(classifier.config)),
            heads,
            _length(classifier, tokenizer) - OwnTokens(saved_tokenizer).marks,
        )
    ((name, head),) = heads.items()
    texts = {
        files.CONFIG: json.dumps(asdict(config), indent=1, ensure_ascii=False),
        files.TOKENIZER: saved_tokenizer,
        files.CARD: _CARD.format(
            name=out.name, source=source, head=name, labels=", ".join(head.labels)
        ),
    }
    with drafting(out, texts) as draft:
        (draft / files.WEIGHTS).write_bytes(safetensors.torch.save(_weights(classifier)))
        with _explained(source):
            _refuse_other_scores(source, Checkpoint.load(draft), classifier, tokenizer)
    return config


def _download(source: str) -> Path:
    hub = import_extra("huggingface_hub", EXTRA)
    try:
        return Path(
            hub.snapshot_download(source, allow_patterns=_SAFE_FILES, ignore_patterns="*/*")
        )
    except Exception as error:  # the Hub's, or those of whichever HTTP client it uses
        raise InputError(
            f"{source} is no folder here, and could not be downloaded from Hugging Face "
            f"({_first_line(error)}). Check its name and your connection."
        ) from error


def _open(transformers: Any, source: str, folder: Path) -> tuple[Any, Any]:
    declared = json.loads((folder / files.CONFIG).read_bytes())
    if "auto_map" in declared and declared["model_type"] not in transformers.CONFIG_MAPPING:
        raise InputError(f"{source} needs code of its own, which is never run here. {_OTHER_WAY}")
    if not any(folder.glob("*.safetensors")) or "transformers_weights" in declared:
        raise InputError(
            f"{source} has no model.safetensors, and a pickle can run code. If you trust it, "
            "load it in transformers, call save_pretrained, and import that folder."
        )
    if "quantization_config" in declared:
        raise InputError(f"{source} is quantised: import the model that it was made from.")
    safely = {"trust_remote_code": False, "local_files_only": True}
    classifier, report = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder,
        use_safetensors=True,
        dtype=torch.float32,
        attn_implementation="eager",
        output_loading_info=True,
        **safely,
    )
    kinds = declared.get("architectures") or ["ForSequenceClassification"]
    if report["missing_keys"] or not any("ForSequenceClassification" in kind for kind in kinds):
        raise InputError(
            f"{source} is not a trained text classifier, so its answers would be random. "
            "Choose a model for the task text-classification."
        )
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise InputError(f"The tokenizer of {source} exists only as Python code. {_OTHER_WAY}")
    # Without its files, `transformers` makes one that knows no word.
    if set(tokenizer.get_vocab()) <= set(tokenizer.all_special_tokens):
        raise InputError(f"{source} has no tokenizer: save it there with save_pretrained.")
    return classifier, tokenizer


def _heads(source: str, config: Any, given: Sequence[str], multi_label: bool) -> dict[str, Head]:
    if config.problem_type == "regression":
        raise InputError(f"{source} gives numbers, not labels. Choose a classifier.")
    own = [str(config.id2label[place]) for place in range(config.num_labels)]
    labels = tuple(" ".join(label.lower().split()) for label in given or own)
    if len(labels) != len(own) or len(set(filter(None, labels))) != len(own):
        raise InputError(
            f"Give --labels {len(own)} different names, with commas between them, "
            f"for the labels of {source}: {', '.join(own)}."
        )
    if len(labels) == 1:
        return {"emotion": Head("single", (f"not {labels[0]}", *labels))}
    is_multi = multi_label or config.problem_type == "multi_label_classification"
    name = "toxicity" if set(labels) == set(TOXICITIES) else "emotion"
    return {name: Head("multi" if is_multi else "single", labels)}


def _settings(config: Any) -> dict[str, Any]:
    settings: dict[str, Any] = json.loads(config.to_json_string(use_diff=False))
    return {key: value for key, value in settings.items() if key not in _NOT_KEPT}


def _length(classifier: Any, tokenizer: Any) -> int:
    """The most tokens that it takes. RoBERTa's positions start after that of its padding."""
    positions = getattr(classifier.config, "max_position_embeddings", 0)
    for name, table in classifier.named_modules():
        if name.endswith("position_embeddings") and getattr(table, "padding_idx", None) is not None:
            positions = min(positions, len(table.weight) - table.padding_idx - 1)
    return int(min(n for n in (positions, tokenizer.model_max_length, _LONGEST_WINDOW) if n > 0))


def _weights(classifier: Any) -> dict[str, torch.Tensor]:
    """A table that two layers share is kept once."""
    distinct = {values.data_ptr(): (n, values) for n, values in classifier.state_dict().items()}
    return {name: values.contiguous() for name, values in distinct.values()}


@torch.inference_mode()
def _refuse_other_scores(source: str, ours: Checkpoint, classifier: Any, tokenizer: Any) -> None:
    """An architecture may want inputs that we do not give."""
    ((name, head),) = ours.config.heads.items()
    for text in _TRIALS:
        if len(words := tuple(ours.featuriser.tokenize(text).words)) > ours.config.window:
            continue
        logits = classifier(**tokenizer(text, return_tensors="pt")).logits[0]
        theirs = head.probabilities(logits) if len(logits) > 1 else logits.sigmoid()
        found = predict(ours, [[words]])[name][0, -len(logits) :]
        if not abs(found - theirs.numpy()).max() < 1e-4:
            raise InputError(f"{source} would score differently here than at home. {_OTHER_WAY}")


@contextmanager
def _explained(source: str) -> Iterator[None]:
    try:
        yield
    except EmoDemoError:
        raise
    except Exception as error:  # each architecture and tokenizer fails in its own way
        raise InputError(
            f"{source} could not be read as a text classifier ({_first_line(error)}). {_OTHER_WAY}"
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(".") or type(error).__name__
