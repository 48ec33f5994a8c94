"""What a file's messages are made of: their typical words, and their languages."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from emo_demo.review.findings.phrases import is_content, words_of
from emo_demo.text.language import identifier

_MOST_TEXTS = 20_000
_MOST_IDENTIFIED = 300
_PRIOR_WORDS = 500
_FEWEST_MESSAGES, _FEWEST_USES = 30, 3
_EMOJI = re.compile(r"[\u2600-\u27bf\U0001f400-\U0001faff]")
_LANGUAGES = {
    "ar": "Arabic", "bg": "Bulgarian", "bn": "Bengali", "ca": "Catalan", "cs": "Czech",
    "da": "Danish", "de": "German", "el": "Greek", "es": "Spanish", "fa": "Persian",
    "fi": "Finnish", "fr": "French", "he": "Hebrew", "hi": "Hindi", "hu": "Hungarian",
    "id": "Indonesian", "it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch",
    "no": "Norwegian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian",
    "sv": "Swedish", "ta": "Tamil", "th": "Thai", "tl": "Tagalog", "tr": "Turkish",
    "uk": "Ukrainian", "ur": "Urdu", "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip


def typical_words(
    texts: Sequence[str], labels: Sequence[str], most: int = 14
) -> dict[str, dict[str, float]]:
    """Each label's words with their weights, by log odds against the other labels.

    The whole file is the prior, so that a word used once cannot win (Monroe and others, 2008).
    """
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    step = math.ceil(len(texts) / _MOST_TEXTS)
    for text, label in zip(texts[::step], labels[::step], strict=True):
        if label:
            words = [*filter(is_content, words_of(text)), *_EMOJI.findall(text[:1000])]
            counts[label].update(dict.fromkeys(words, 1))
    everywhere = sum(counts.values(), Counter[str]())
    total = everywhere.total()
    typical = {}
    for label in (label for label, n in Counter(labels).items() if n >= _FEWEST_MESSAGES):
        own = counts.get(label, Counter())
        size, weights = own.total(), Counter[str]()
        for word, count in own.items():
            if count < _FEWEST_USES:
                continue
            prior = _PRIOR_WORDS * everywhere[word] / total
            here, elsewhere = count + prior, everywhere[word] - count + prior
            odds = here / (size + _PRIOR_WORDS) / (elsewhere / (total - size + _PRIOR_WORDS))
            weight = math.log(odds) / math.sqrt(1 / here + 1 / elsewhere)
            weights[word] = weight if len(counts) > 1 else count  # type: ignore[assignment]
        typical[label] = {word: float(w) for word, w in weights.most_common(most) if w > 0}
    return typical


def foreign_languages(texts: Sequence[str]) -> dict[str, int]:
    """Of texts that are known not to be English. Many are estimated from an even sample."""
    sample = texts[:: math.ceil(len(texts) / _MOST_IDENTIFIED) or 1]
    codes = (identifier().classify(text[:500])[0] for text in sample)
    counts = Counter(_LANGUAGES.get(code, "Another language") for code in codes)
    return {name: round(n * len(texts) / len(sample)) for name, n in counts.most_common(6)}
