"""Type once, and see every checkpoint for a task answer."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import streamlit as st

from emo_demo.analysis import STATUS_SENTENCES, Analysis
from emo_demo.errors import CheckpointError
from emo_demo.heads.declared import HEADS
from emo_demo.heads.kinds import Scale
from emo_demo.labels import EMOCONTEXT, EMOTIONS, TO_EMOCONTEXT
from emo_demo.loaded import shared_analyzer
from emo_demo.models.catalogue import Listing
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.chat_input import ask_for_turns
from emo_demo.ui.shared.markup import literal
from emo_demo.ui.shared.palette import face


class _Answer(NamedTuple):
    verdict: str
    details: str  # HTML
    labels: frozenset[str] = frozenset()  # the emotions that it could choose from


def show_side_by_side(listings: Sequence[Listing]) -> None:
    typed, answered = st.columns((2, 3))
    with typed, st.container(border=True):
        turns = ask_for_turns()
    with answered:
        found = [name for listing in listings for name in listing.heads]
        tasks = [name for name in dict.fromkeys([h.name for h in HEADS] + found) if name in found]
        task = st.segmented_control(
            "Task",
            tasks,
            default=next(iter(tasks), None),
            required=True,
            format_func=lambda name: literal(name.title()),
            key="compared_task",
            label_visibility="collapsed",
            persist_state="session",
        )
        answers, problems = {}, []
        for listing in (listing for listing in listings if task in listing.heads):
            try:
                analysis = shared_analyzer(listing.name).analyze(*turns)
            except CheckpointError as error:
                problems.append(str(error))
                continue
            if answer := _answer(analysis, str(task)):
                answers[listing.name] = answer
            else:
                problems.append(STATUS_SENTENCES[analysis.status])
        if answers:
            st.html(_cards(answers))
        for problem in dict.fromkeys(problems):
            st.html(markup.notice(problem))


def _answer(analysis: Analysis, task: str) -> _Answer | None:
    if task not in analysis.results:
        return None
    head, result = analysis.heads[task], analysis.results[task]
    verdict = head.level_name(result.label) if isinstance(head, Scale) else head.verdict(result)
    labels = frozenset(head.labels if task == "emotion" else ())
    return _Answer(verdict, markup.panel(head, result), labels)


def _cards(answers: dict[str, _Answer]) -> str:
    # On a tie, the first checkpoint's verdict stands as the usual one.
    usual = Counter(answer.verdict for answer in answers.values()).most_common(1)[0][0]
    usual_labels = next(answer.labels for answer in answers.values() if answer.verdict == usual)
    differing = {name for name, answer in answers.items() if _differs(answer, usual, usual_labels)}
    cards = "".join(
        f'<div class="{"differs" if name in differing else ""}"><header><b>{escape(name)}</b>'
        f"{'<mark>≠ disagrees</mark>' if name in differing else ''}</header>"
        f"<strong>{face(answer.verdict) if answer.labels else ''} {escape(answer.verdict)}</strong>"
        f"{answer.details}</div>"
        for name, answer in answers.items()
    )
    if differing:
        outcome = (
            f"The most common answer is {usual}. Disagreeing: {len(differing)} of {len(answers)}."
        )
    else:
        outcome = "No checkpoint disagrees."
    summary = f'<p class="emo-outcome" role="status">{escape(outcome)}</p>'
    return f'{summary}<div class="emo-answers">{cards}</div>'


def _differs(answer: _Answer, usual: str, usual_labels: frozenset[str]) -> bool:
    """Seven emotions and four are compared as four. Other label sets cannot be compared."""
    if {answer.labels, usual_labels} == {frozenset(EMOTIONS), frozenset(EMOCONTEXT)}:
        return TO_EMOCONTEXT[answer.verdict] != TO_EMOCONTEXT[usual]
    return answer.labels == usual_labels and answer.verdict != usual
