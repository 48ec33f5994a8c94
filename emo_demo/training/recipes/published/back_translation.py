"""More rows for rare labels, by translating into German, French or Spanish and back."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from emo_demo.errors import InputError
from emo_demo.extras import import_extra
from emo_demo.text.spelling import word_counts
from emo_demo.training.examples import Example, fingerprint

_LANGUAGES = {"de": "German", "fr": "French", "es": "Spanish"}
_NAMES = _LANGUAGES | {"en": "English"}
_MARIAN = "Helsinki-NLP/opus-mt-{}-{}"
_CHARACTERS = range(20, 121)  # longer rows cost far more, and their label may rest on one clause
_BATCH = 100


def rare_and_short(examples: Sequence[Example], head: str, size: int) -> list[Example]:
    """Short rows that have a label, those with the rarest first."""
    labels = [[label for label, truth in e.targets[head].items() if truth] for e in examples]
    counts = Counter(label for each in labels for label in each)
    rarities = (
        (min(map(counts.__getitem__, each)), index)
        for index, each in enumerate(labels)
        if each and len(examples[index].turns[-1]) in _CHARACTERS
    )
    return [examples[index] for _, index in sorted(rarities)[:size]]


class BackTranslator:
    """A Marian model for each direction, or one T5 model that is told the direction."""

    def __init__(self, t5: str | None = None) -> None:
        self._transformers = import_extra("transformers", "translate")
        self._t5 = self._load(t5) if t5 else None
        self.credit = _MARIAN.format("*", "*") if not t5 else Path(t5).name

    def paraphrases(self, examples: Sequence[Example]) -> list[Example]:
        """The languages take turns."""
        added = []
        for turn, language in enumerate(_LANGUAGES):
            share = sorted(examples[turn :: len(_LANGUAGES)], key=lambda e: len(e.turns[-1]))
            # Translators pass text in capitals through, or garble it.
            texts = [e.turns[-1].lower() if _shouts(e.turns[-1]) else e.turns[-1] for e in share]
            back = self._translate(self._translate(texts, "en", language), language, "en")
            added += [
                Example((new,), example.targets)
                for example, old, new in zip(share, texts, back, strict=True)
                if is_usable(new, old)
            ]
        return added

    def _translate(self, texts: list[str], source: str, target: str) -> list[str]:
        if not texts:
            return []
        tokenizer, model = self._t5 or self._load(_MARIAN.format(source, target))
        prompt = f"translate {_NAMES[source]} to {_NAMES[target]}: " if self._t5 else ""
        translated = []
        for start in range(0, len(texts), _BATCH):
            batch = [prompt + text for text in texts[start : start + _BATCH]]
            inputs = tokenizer(batch, return_tensors="pt", padding=True)
            longest = inputs["input_ids"].shape[1] * 3 // 2
            ids = model.generate(**inputs, num_beams=1, do_sample=False, max_length=longest)
            translated += tokenizer.batch_decode(ids, skip_special_tokens=True)
        return translated

    def _load(self, name: str) -> tuple[Any, Any]:
        half = torch.cpu.get_capabilities().get("avx512_bf16")
        try:
            model = self._transformers.AutoModelForSeq2SeqLM.from_pretrained(
                name, dtype=torch.bfloat16 if half else torch.float32
            )
            return self._transformers.AutoTokenizer.from_pretrained(name), model
        except (OSError, ValueError) as error:
            raise InputError(
                f"Could not load the translator {name}. Check the network, or name a T5 model "
                "or its folder with --translator."
            ) from error


def is_usable(new: str, old: str) -> bool:
    """Changed, of a like length, and English: translators also stutter and stop halfway."""
    words = re.findall(r"[^\W\d_]+", new.lower())
    known = {word for word in words if word in word_counts()}
    is_english = len(known) > 0.6 * len(words)
    return is_english and fingerprint(new) != fingerprint(old) and 0.5 < len(new) / len(old) < 2


def _shouts(text: str) -> bool:
    return sum(map(str.isupper, text)) > sum(map(str.islower, text))
