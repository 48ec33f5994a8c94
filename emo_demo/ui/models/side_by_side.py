"""Type once, and see every checkpoint for a task answer."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from emo_demo.analysis import STATUS_SENTENCES, Analysis
from emo_demo.errors import CheckpointError
from emo_demo.heads.declared import HEADS
from emo_demo.heads.kinds import Scale
from emo_demo.loaded import shared_analyzer
from emo_demo.models.catalogue import Listing
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.chat_input import ask_for_turns
from emo_demo.ui.shared.markup import literal
from emo_demo.ui.shared.palette import face

_REPRODUCTIONS = markup.heading(
    "Reproductions of published systems", "Many share their training rows, and so their mistakes."
)


def show_side_by_side(listings: Sequence[Listing]) -> None:
    typed, answered = st.columns((2, 3))
    with typed, st.container(border=True):
        turns = ask_for_turns()
    with answered:
        found = [name for listing in listings for name in listing.heads]
        tasks = [name for name in dict.fromkeys([h.name for h in HEADS] + found) if name in found]
        if st.session_state.get("compared_task") not in tasks:
            st.session_state["compared_task"] = next(iter(tasks), None)
        task = st.segmented_control(
            "Task",
            tasks,
            required=True,
            format_func=lambda name: literal(name.title()),
            key="compared_task",
            label_visibility="collapsed",
            persist_state="session",
        )
        cards: dict[bool, list[str]] = {False: [], True: []}  # by whether it is a reproduction
        problems = []
        for listing in (listing for listing in listings if task in listing.heads):
            try:
                analysis = shared_analyzer(listing.name).analyze(*turns)
            except CheckpointError as error:
                problems.append(str(error))
                continue
            if analysis.status == "ok":
                cards[listing.is_reproduction].append(_card(analysis, str(task)))
            else:
                problems.append(STATUS_SENTENCES[analysis.status])
        for is_reproduction, group in cards.items():
            if group:
                title = _REPRODUCTIONS if is_reproduction else ""
                st.html(f'{title}<div class="emo-answers">{"".join(group)}</div>')
        for problem in dict.fromkeys(problems):
            st.html(markup.notice(problem))


def _card(analysis: Analysis, task: str) -> str:
    head, result = analysis.heads[task], analysis.results[task]
    verdict = head.level_name(result.label) if isinstance(head, Scale) else head.verdict(result)
    if task == "emotion":
        verdict = f"{face(verdict)} {verdict}{'' if result.sure else ', not sure'}"
    answer = f"<strong>{escape(verdict)}</strong>{markup.panel(head, result)}"
    if analysis.notice:
        serious = escape(markup.headline(analysis).title)
        answer = f"<strong>{serious}</strong>{markup.behind_a_click(answer)}"
    note = "reads only the last turn" if markup.skips_earlier_turns(analysis, head) else ""
    return (
        f"<div><header><b>{escape(analysis.model)}</b><small>{note}</small></header>{answer}</div>"
    )
