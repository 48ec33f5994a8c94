"""Choose the words that get a row of their own. The only place that imports torchtext."""

from collections import Counter

from torchtext.vocab import Vocab

from emo_demo.text.featuriser import UNKNOWN


def commonest(counts: Counter[str], size: int, least_count: int = 2) -> list[str]:
    """The unknown word, then up to `size` words, commonest first."""
    return list(Vocab(counts, max_size=size, min_freq=least_count, specials=[UNKNOWN]).itos)
