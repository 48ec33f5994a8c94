"""Qualtrics and SurveyMonkey, whose headers take two or three rows."""

import re
from dataclasses import replace
from itertools import chain, islice

from emo_demo.files.headers import plain_name
from emo_demo.files.rows import Question, Stream

_QUALTRICS_ID = re.compile(r"\{\W{0,3}ImportId\W{1,6}(\w*)")
_QUALTRICS_QUESTION = re.compile(r"Q(?:ID)?\d")
_QUALTRICS_NUMBERED = re.compile(r"V(?:\d|10)")  # older exports call `StartDate` `V8`
_SURVEYMONKEY_OWN = re.compile(
    r"(respondent|collector)id|(start|end)date|(ip|email)address|(first|last)name|customdata\d*"
)
_OPEN_ENDED = "Open-Ended Response"


def read_qualtrics(table: Stream) -> Stream:
    """Names, then wordings, then import ids, which workbooks and older exports lack."""
    early = list(islice(table.rows, 2))
    has_ids = len(early) == 2 and any(map(_QUALTRICS_ID.match, early[1].cells))
    if not (has_ids or (early and _are_wordings(table.header, early[0].cells))):
        return replace(table, rows=chain(early, table.rows))
    header: list[str] = []
    for place, (name, wording) in enumerate(zip(table.header, early[0].cells, strict=True)):
        found = _QUALTRICS_ID.match(early[1].cells[place]) if has_ids else None
        identifier = found[1] if found else name
        is_question = _QUALTRICS_QUESTION.match(identifier)
        is_open = identifier.endswith("_TEXT") or not has_ids
        own = wording if _QUALTRICS_NUMBERED.fullmatch(name) else name
        header.append(Question.of(name, wording, is_open) if is_question else own)
    table.notes.append("The rows under the header describe the questions, and were left out.")
    return replace(table, header=tuple(header), rows=chain(early[1 + has_ids :], table.rows))


def _are_wordings(header: tuple[str, ...], cells: tuple[str, ...]) -> bool:
    """Under `ResponseId` and `StartDate`, an answer has digits and a wording has none."""
    under = dict(zip(map(plain_name, header), cells, strict=True))
    if plain_name(under.get("v1", "")) == "responseid":
        return True
    own = [under.get(name, "") for name in ("responseid", "startdate")]
    return all(cell and not re.search(r"\d", cell) for cell in own)


def read_surveymonkey(table: Stream) -> Stream:
    """A question is named once, above the parts or choices that the second row names."""
    early = list(islice(table.rows, 1))
    is_survey = plain_name(table.header[0]) == "respondentid" and early and not early[0].cells[0]
    if not (is_survey or (early and _OPEN_ENDED in early[0].cells)):
        return replace(table, rows=chain(early, table.rows))
    header: list[str] = []
    question = ""
    for typed, part in zip(table.header, early[0].cells, strict=True):
        question = typed or question
        name = question if part in ("", "Response", _OPEN_ENDED) else f"{question} - {part}"
        is_own = _SURVEYMONKEY_OWN.fullmatch(plain_name(name))
        header.append(name if is_own else Question.of(name, name, part == _OPEN_ENDED))
    table.notes.append("The row under the header names the questions' parts, and was left out.")
    return replace(table, header=tuple(header))
