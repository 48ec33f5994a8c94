"""Turn typed text into ekphrasis tokens, each tied to the characters that it came from.

ekphrasis rewrites whole strings, which loses positions and is very slow on odd text. So the text
is first cut into short pieces, and ekphrasis reads each that is more than a plain word.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import emoji

from emo_demo.text.annotator import EMOTICONS, annotate, pattern
from emo_demo.text.characters import normalise
from emo_demo.text.spelling import undisguise, word_counts

Span = tuple[int, int]

_RUN = 40  # no piece is longer, which bounds the cost of every later step
_ENTITIES = ("percent", "money", "phone", "time", "date")
_UNTOUCHED = re.compile(r"(?:([a-z])(?!\1\1))+")  # by ekphrasis: letters, with none stretched
_CONTRACTIONS = (
    (re.compile(r"\bain't"), "is not"),
    (re.compile(r"\b(?!can't|won't|shan't)(\w+)n't"), r"\1 not"),
    (re.compile(r"\b(it|that|he|she|what|there|here|who|where|how)'s"), r"\1 is"),
    (re.compile(r"'ll\b"), " will"),
    (re.compile(r"'ve\b"), " have"),
    (re.compile(r"'re\b"), " are"),
    (re.compile(r"'d\b"), " would"),
)


class Tokens(NamedTuple):
    """`words[i]` came from the typed characters `spans[i]`."""

    words: list[str]
    spans: list[Span]


def _emoticon_pattern() -> str:
    faces = sorted(EMOTICONS, key=len, reverse=True)
    # `thanks:)` ends in a face, but `note:do` and `(aside): text` do not.
    attachable = [face for face in faces if re.fullmatch(r"[:;]['\-]?[()DP]+|</?3", face)]
    firsts = re.escape("".join({face[0] for face in faces}))
    return (
        rf"(?=[{firsts}])(?:(?<![\w)\]])(?:{'|'.join(map(re.escape, faces))})"
        rf"|(?<!\d)(?:{'|'.join(map(re.escape, attachable))}))"
        r"(?:(?<=\))\)+|(?<=\()\(+|(?<=D)D+|(?<=P)P+|(?<=3)3+|(?<=/)/+)?(?![^\W_])"
    )


_PIECE = re.compile(
    r"(?=\S)(?:"
    + "|".join(
        (
            # Most of any text: a plain word or a lone stop, which no rule below can touch.
            r"(?P<plain>(?!xd\b|uwu\b|\w{0,19}?(?P<letter>[a-z])(?P=letter){2})[A-Za-z][a-z]{1,19}"
            r"(?=[,.?!]?(?:\s(?!\d)|$))|[,.?!](?!\S))",
            r"(?P<url>(?i:https?://|www\.)\S*[^\s.,;:!?)\]\"']"
            r"|\b[\w-]{2,40}\.(?:com|org|net|io|gov|edu|co\.uk|ly)\b(?:/\S*)?)",
            r"(?P<email>(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[A-Za-z]{2,24}){1,3}\b)",
            rf"(?P<run>\w{{{_RUN}}})",
            r"(?P<spaced>(?<![\w'])[A-Za-z](?P<gap>[ .\-_*])[A-Za-z]"
            r"(?:(?P=gap)[A-Za-z]){1,19}(?![\w'])(?:(?<=\.[A-Za-z])\.(?!\.))?)",
            r"(?P<keycap>[\d#*]\u20e3|\u2139)",
            r"(?=[\d$€£¢(+]|[A-Za-z]{3,9},? ?'?\d)(?:"
            + "|".join(rf"(?P<{name}>(?:{pattern(name)})(?!\w))" for name in _ENTITIES)
            + ")",
            rf"(?P<emoticon>{_emoticon_pattern()})",
            r"(?P<number>\d{1,40}(?:[.,']\d{1,40}){0,8}(?!\w))",
            r"(?P<user>(?<!\w)@(?!ss)\w{1,40})",
            rf"(?P<hashtag>(?<!\w)#[^\W\d_]\w{{0,{_RUN}}})",
            rf"(?P<emphasis>\*[^\W_]{{1,{_RUN}}}\*(?!\w))",
            r"(?P<word>(?:[$@](?=[A-Za-z]))?[^\W_]{1,40}"
            r"(?:(?:'|\*{1,8}|[$@]{1,2}|(?<=[a-z])!(?=[a-z]{1,3}\b))[^\W_]{1,20}){0,3}"
            r"(?:\*{2,8}|\$\$)?)",
            r"(?P<stops>[!?.]{2,})",
            r"(?P<symbols>[^\x00-\x7f\w\s]+)",
            r"(?P<mark>(?P<sign>\S)(?P=sign)*)",
        )
    )
    + ")"
)


def tokenize(typed: str) -> Tokens:
    text, starts, ends = normalise(typed)
    words: list[str] = []
    spans: list[Span] = []
    shouts: list[Span] = []  # token ranges typed in capitals
    for match in _PIECE.finditer(text):
        kind, (start, end) = match.lastgroup, match.span()
        if kind == "plain":
            words.append(match[0].lower())
            spans.append((starts[start], ends[end - 1]))
            continue
        first = len(words)
        for word, left, right in _read_piece(kind, match[0]):
            words.append(word)
            spans.append((starts[start + left], ends[start + right - 1]))
        if kind in ("word", "emphasis") and match[0].isupper():
            joins_last = shouts and shouts[-1][1] == first
            shouts.append((shouts.pop()[0] if joins_last else first, len(words)))
    return _mark_shouts(Tokens(words, spans), shouts) if shouts else Tokens(words, spans)


def is_tag(token: str) -> bool:
    """Typed angle brackets are always tokens of their own, so only our tags look like this."""
    return len(token) > 2 and token[0] == "<" and token[-1] == ">"


def _mark_shouts(tokens: Tokens, shouts: list[Span]) -> Tokens:
    words: list[str] = []
    spans: list[Span] = []
    done = 0
    for first, last in shouts:
        shouted = tokens.words[first:last]
        if sum(map(len, shouted)) < 3 or (
            shouted[0] == "i" and len(set(tokens.spans[first:last])) == 1
        ):
            continue  # `OK`, `XP` and `I` are not shouting
        words += [*tokens.words[done:first], "<allcaps>", *shouted, "</allcaps>"]
        spans += [
            *tokens.spans[done : first + 1],
            *tokens.spans[first:last],
            tokens.spans[last - 1],
        ]
        done = last
    return Tokens(words + tokens.words[done:], spans + tokens.spans[done:])


def _read_piece(kind: str | None, piece: str) -> Iterator[tuple[str, int, int]]:
    """The piece's tokens, each with its start and end within the piece."""
    if kind in ("symbols", "keycap"):
        yield from _read_symbols(piece)
    elif kind == "spaced":
        yield from _read_spaced(piece)
    else:
        for word in _piece_words(kind, piece if kind != "url" else ""):
            yield word, 0, len(piece)


def _piece_words(kind: str | None, piece: str) -> tuple[str, ...]:
    match kind:
        case "word" | "run" | "emphasis" | "hashtag":
            return _annotated(piece)
        case "stops":
            return _annotated("".join(sorted(set(piece))) * 2)
        case "emoticon":
            while piece not in EMOTICONS:
                piece = piece[:-1] if len(piece) < _RUN else piece[: _RUN - 1]
            return (EMOTICONS[piece],)
        case "mark":
            return (piece[0],)
        case _:
            return (f"<{kind}>",)


@lru_cache(maxsize=20_000)  # single words only, never a message
def _annotated(piece: str) -> tuple[str, ...]:
    if piece[0] == "#":
        return tuple(annotate(piece.lower() if piece.isupper() else piece))
    word = piece.lower()
    if _UNTOUCHED.fullmatch(word):
        return (word,)
    if not word.isalpha():
        word = undisguise(word) or word
        if "'" in word:
            for contraction, unpacked in _CONTRACTIONS:
                word = contraction.sub(unpacked, word)
        elif word.endswith("**"):
            return word, "<censored>"
    return tuple(annotate(word))


def _read_spaced(piece: str) -> Iterator[tuple[str, int, int]]:
    """`i d i o t` is one word, `U.S.A.` stays, and other single letters stay apart."""
    letters, gap = piece[::2].lower(), piece[1]
    shortest = 4 if gap == " " or piece.isupper() else 3
    # In `u r a m o r o n` the first letters are words of their own.
    skips = range(min(4 if gap == " " else 1, len(letters) - shortest + 1))
    skip = next((skip for skip in skips if letters[skip:] in word_counts()), None)
    if skip is None and gap == ".":
        yield piece.lower(), 0, len(piece)
        return
    for index in range(len(letters) if skip is None else skip):
        yield letters[index], 2 * index, 2 * index + 1
    if skip is not None:
        yield letters[skip:], 2 * skip, len(piece)


def _read_symbols(piece: str) -> Iterator[tuple[str, int, int]]:
    """The longest emoji at each place, in its standard spelling; other symbols one by one."""
    spellings, longest = _emoji_spellings()
    start = 0
    while start < len(piece):
        ends = range(min(len(piece), start + longest.get(piece[start], 1)), start, -1)
        end = next((end for end in ends if piece[start:end] in spellings), start + 1)
        if piece[start] != "\u200d":
            yield spellings.get(piece[start:end], piece[start]), start, end
        start = end


@cache
def _emoji_spellings() -> tuple[dict[str, str], dict[str, int]]:
    """Each emoji by its spelling without U+FE0F, and the longest that starts with a character."""
    spellings = {
        symbol.replace("\ufe0f", ""): symbol
        for symbol, facts in emoji.EMOJI_DATA.items()
        if facts["status"] <= emoji.STATUS["fully_qualified"]
    }
    return spellings, {bare[0]: len(bare) for bare in sorted(spellings, key=len)}
