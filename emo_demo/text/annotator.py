"""ekphrasis, set up to run offline, quietly and without keeping what it reads."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import MethodType, ModuleType, SimpleNamespace
from typing import Any

from emo_demo.text.spelling import shorten_elongated, split_words


@contextmanager
def _light_import() -> Iterator[None]:
    """ekphrasis imports NLTK, and with it SciPy and scikit-learn, for helpers that we never call.

    That costs more time and memory than our own model, so stand-ins serve during the import.
    """
    nltk, corpus = ModuleType("nltk"), ModuleType("nltk.corpus")
    vars(nltk).update(WordNetLemmatizer=object)
    vars(corpus).update(sentiwordnet=None)
    stand_ins = {} if "nltk" in sys.modules else {"nltk": nltk, "nltk.corpus": corpus}
    sys.modules.update(stand_ins)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        for name in [*stand_ins, "ekphrasis.utils.nlp"]:
            sys.modules.pop(name, None)


with _light_import():
    from ekphrasis.classes.preprocessor import TextPreProcessor
    from ekphrasis.dicts.emoticons import emoticons as _stock_emoticons

    _processor: Any = TextPreProcessor(
        annotate={"hashtag", "elongated", "repeated", "emphasis", "censored"},
        unpack_contractions=True,
        tokenizer=re.compile(r"</?[a-z]+>|\w+(?:\*+\w+)*|'s\b|\S").findall,
        # Any other start downloads word statistics; ours are put in below.
        mode="fast",
        unpack_hashtags=False,
    )

_processor.mode = "normal"
_processor.unpack_hashtags = True
_processor.segmenter = SimpleNamespace(segment=split_words)
_processor.spell_corrector = SimpleNamespace()
# The stock handler shortens every run to two letters first, which loses `sooo` against `soon`.
_processor.handle_elongated_match = lambda match: _processor.add_special_tag(
    shorten_elongated(match[0]), "elongated"
)
for _name, _handler in vars(TextPreProcessor).items():
    if hasattr(_handler, "cache_clear"):  # these caches would keep what people typed
        setattr(_processor, _name, MethodType(_handler.__wrapped__, _processor))

# Stock entries that are far more often words, list numbers or the end of an aside.
_NOT_EMOTICONS = re.compile(
    r"(?i:xp|dx|d8|[ox]:|d[;=]|8d|8\)|\*\)|\^5|[#@*|>\]}]:|[0-3]:[-3)]+)|d:"
)
EMOTICONS: dict[str, str] = (
    {face: tag for face, tag in _stock_emoticons.items() if not _NOT_EMOTICONS.fullmatch(face)}
    | dict.fromkeys(
        ("T_T", "T.T", "T-T", "TT_TT", ";_;", ";-;", "Q_Q", "QQ", "=(", "=[", ";("), "<sad>"
    )
    | dict.fromkeys(("</3", "<\\3"), "<brokenheart>")
    | dict.fromkeys(("^_^", "^^", "^.^", "^-^", "^o^", "n_n", "c:", "uwu"), "<happy>")
    | dict.fromkeys(("-_-", "-.-", "-__-", "-___-", "=_=", ">_<", "¬_¬", "ಠ_ಠ", ":|"), "<annoyed>")
    | dict.fromkeys((">:(", ">:-(", ">:[", ">=(", ":@", "D:<", "):<", ">:c"), "<angry>")
    | dict.fromkeys(("O_O", "O.O", "O_o", "O.o", "0_0", "0.0!", "=O", "=o", ":0"), "<surprise>")
)


def pattern(name: str) -> str:
    """The regular expression by which ekphrasis finds a `date`, `money` and so on."""
    return str(_processor.regexes[name].pattern)


def annotate(piece: str) -> list[str]:
    """The tokens of one short piece of text: a word, a hashtag or a run of punctuation."""
    return [token.lower() for token in _processor.pre_process_doc(piece)]
