"""Type once, and see every checkpoint for a task answer."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import streamlit as st

from emo_demo.analysis import STATUS_SENTENCES, Analysis
from emo_demo.errors import CheckpointError
from emo_demo.labels import EMOCONTEXT, EMOTIONS, TO_EMOCONTEXT, TOXIC_FROM
from emo_demo.loaded import shared_analyzer
from emo_demo.models.catalogue import Listing
from emo_demo.ui import glossary, markup
from emo_demo.ui.chat_input import ask_for_turns
from emo_demo.ui.palette import face

_TASKS = ("emotion", "valence", "toxicity", "emoji")


class _Answer(NamedTuple):
    verdict: str
    details: str  # HTML
    labels: frozenset[str] = frozenset()  # the emotions that it could choose from


def show_side_by_side(listings: Sequence[Listing]) -> None:
    typed, answered = st.columns((2, 3))
    with typed, st.container(border=True):
        turns = ask_for_turns()
    with answered:
        task = st.segmented_control(
            "Task",
            _TASKS,
            default=_TASKS[0],
            required=True,
            format_func=str.title,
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
            if answer := _answer(analysis, task):
                answers[listing.name] = answer
            else:
                problems.append(STATUS_SENTENCES[analysis.status])
        if answers:
            st.html(_cards(answers))
        for problem in dict.fromkeys(problems):
            st.html(markup.notice(problem))


def _answer(analysis: Analysis, task: str) -> _Answer | None:
    if task == "emotion" and (emotion := analysis.emotion):
        return _Answer(
            emotion.label, markup.emotion_bars(emotion), frozenset(emotion.probabilities)
        )
    if task == "valence" and (valence := analysis.valence):
        return _Answer(glossary.VALENCE_LEVELS[valence.label], markup.valence_scale(valence))
    if task == "toxicity" and (scores := analysis.toxicity):
        verdict = "Toxic" if max(scores.values()) >= TOXIC_FROM else "Not toxic"
        return _Answer(verdict, markup.toxicity_bars(scores))
    if task == "emoji" and analysis.emoji:
        bars = markup.bars((found.emoji, found.score, "#8C939D") for found in analysis.emoji)
        return _Answer(analysis.emoji[0].emoji, bars)
    return None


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
