"""Choose the words that get a row, and read vector files. The only place that imports torchtext."""

import ssl
from collections import Counter
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torchtext.vocab import Vectors, Vocab

from emo_demo.errors import InputError
from emo_demo.text.featuriser import UNKNOWN

_MOST_VECTORS = 500_000  # these files list the commonest words first


def commonest(counts: Counter[str], size: int, least_count: int = 2) -> list[str]:
    """The unknown word, then up to `size` words, commonest first."""
    return list(Vocab(counts, max_size=size, min_freq=least_count, specials=[UNKNOWN]).itos)


def read_vectors(path: Path) -> tuple[list[str], torch.Tensor]:
    """The words and vectors of a GloVe, fastText or word2vec text file."""
    refusal = InputError(
        f"{path.name} is not a text file of word vectors. Give one with a word and its numbers "
        "on each line, between spaces; unpack or convert a .zip or .bin file first."
    )
    https_context = ssl._create_default_https_context
    try:
        with TemporaryDirectory() as cache:  # torchtext would leave a copy in the working folder
            found = Vectors(_without_phrases(path, Path(cache, "vectors.txt")), cache)
    except (RuntimeError, ValueError, TypeError, IndexError, EOFError) as error:
        raise refusal from error
    finally:
        # torchtext turns certificate checks off for the whole process.
        ssl._create_default_https_context = https_context
    if not found.itos or not found.vectors.isfinite().all():
        raise refusal
    return found.itos, found.vectors[: len(found.itos)]


def _without_phrases(path: Path, copy: Path) -> str:
    """A few of GloVe's words hold spaces. No token does, and torchtext would refuse the file."""
    with path.open("rb") as lines, copy.open("wb") as kept:
        spaces = 0
        for line in islice(lines, _MOST_VECTORS):
            own = line.rstrip().count(b" ")
            spaces = spaces if spaces > 1 else own  # word2vec's first line holds two sizes
            if own <= spaces:
                kept.write(line)
    return str(copy)
