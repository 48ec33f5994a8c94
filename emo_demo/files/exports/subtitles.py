"""SRT, WebVTT and SBV, in which Zoom, Teams and Meet also save a meeting's transcript."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from emo_demo.files.exports.messages import Message, filled
from emo_demo.files.exports.transcripts import SAID
from emo_demo.files.rows import ONE_CHAT

_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}[.,]\d{1,3}"
_TIMING = re.compile(rf"\s*({_TIME})(?:\s*-->|,{_TIME}\s*$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_WORD_TIMING = re.compile(r"<[\d:.]+><c>")
_SOUND = re.compile(r"(?:[-\s♪]|\[[^\[\]]*\]|\([A-Z ]*\))*")
_NO_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


class _Cue(NamedTuple):
    line: int
    time: str
    texts: list[str]


def recognises(sample: Sequence[str]) -> bool:
    early = filled(sample)[:3]
    return any(line.startswith("WEBVTT") for line in early[:1]) or any(map(_TIMING.match, early))


def read(sample: Sequence[str], lines: Iterable[str]) -> Iterator[Message]:
    early = [cue.texts for cue in _cues(sample) if cue.texts]
    has_voices = any(map(_VOICE.search, sample))
    has_names = not has_voices and sum(bool(SAID.match(t[0])) for t in early) > len(early) / 2
    # The older Teams transcripts give the name a line of its own, and pad no number with zeros.
    has_name_lines = not has_voices and any(re.match(r"\d:\d:\d+\.\d+ -->", s) for s in sample)
    is_rolling = any(map(_WORD_TIMING.search, sample))  # YouTube shows each line twice
    chat = ONE_CHAT if has_voices or has_names or has_name_lines else ""
    shown: list[str] = []
    for line, time, texts in _cues(lines):
        if is_rolling:
            plain = list(map(_plain, texts))
            texts, shown = [text for text in plain if text not in shown], plain
        speaker, text = "", " ".join(texts)
        if has_name_lines and len(texts) > 1:
            speaker, text = texts[0], " ".join(texts[1:])
        elif has_names and (said := SAID.match(text)):
            speaker, text = said["name"], text[said.end() :]
        unvoiced, *voiced = _VOICE.split(text)
        parts = [(speaker, unvoiced)] * bool(_plain(unvoiced) or not voiced)
        for name, words in [*parts, *zip(voiced[::2], voiced[1::2], strict=True)]:
            spoken = "" if _SOUND.fullmatch(_plain(words)) else _plain(words)
            yield Message(line, time, html.unescape(name), spoken, chat)


def _cues(lines: Iterable[str]) -> Iterator[_Cue]:
    """The line just above a timing is the cue's id, if it is a number or follows a blank line."""
    cue, block, is_first_block = None, list[str](), False
    for number, line in enumerate(map(str.strip, lines), start=1):
        if timing := _TIMING.match(line):
            if cue:
                has_id = block and (block[-1].isdecimal() or not is_first_block)
                yield cue._replace(texts=cue.texts + (block[:-1] if has_id else block))
            cue, block, is_first_block = _Cue(number, timing[1], []), [], True
        elif line:
            block.append(line)
        elif cue and block:
            cue.texts.extend(block if is_first_block else _unless_remark(block))
            block, is_first_block = [], False
        else:
            is_first_block = False
    if cue:
        yield cue._replace(texts=cue.texts + (block if is_first_block else _unless_remark(block)))


def _unless_remark(block: list[str]) -> list[str]:
    return [] if block and _NO_CUE.match(block[0]) else block


def _plain(text: str) -> str:
    return " ".join(html.unescape(_MARKUP.sub("", text)).split())
