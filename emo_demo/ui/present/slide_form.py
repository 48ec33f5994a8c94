"""The boxes that edit one slide. Each change takes effect when its box is left."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from emo_demo.errors import InputError
from emo_demo.limits import MAX_TURNS
from emo_demo.tours.expectations import Expectation
from emo_demo.tours.masking import mask_text
from emo_demo.tours.tour import FOCUSES, chat_of
from emo_demo.ui.shared.talk import Talk, is_masking

_TURN_LABELS = ("Earlier, the same person", "Then the other person", "The message to judge")


def edit_slide(talk: Talk) -> None:
    index = talk.selected
    slide = talk.tour.slides[index]
    turns = ["", "", *slide.turns][-MAX_TURNS:]

    def change(field: str, value: Any) -> None:
        slides = list(talk.tour.slides)
        slides[index] = replace(slides[index], **{field: value})
        talk.change_slides(slides)

    def change_turn(place: int, text: str) -> None:
        boxes = ["", "", *talk.tour.slides[index].turns][-MAX_TURNS:]
        boxes[place] = text
        if not boxes[-1].strip():
            raise InputError("A slide needs a message to judge: type one, or remove the slide.")
        change("turns", chat_of(boxes))

    def change_expectations(text: str) -> None:
        written = filter(str.strip, text.split(";"))
        change("expectations", tuple(map(Expectation.parse, written)))

    box = partial(text_box, talk)
    box("Title", "slide_title", slide.title, partial(change, "title"))
    box("Caption", "slide_caption", slide.caption, partial(change, "caption"), st.text_area)
    box("Question for the room", "slide_question", slide.question, partial(change, "question"))
    for place, label in enumerate(_TURN_LABELS):
        box(label, f"slide_turn_{place}", turns[place], partial(change_turn, place))
    left, right = st.columns(2)
    st.session_state["slide_show"] = slide.show
    left.selectbox(
        "Put first",
        FOCUSES,
        format_func=FOCUSES.__getitem__,
        key="slide_show",
        on_change=lambda: change("show", st.session_state["slide_show"]),
    )
    with right:
        label = "The caption expects, such as “emotion joy; flag none”"
        box(label, "slide_expect", "; ".join(map(str, slide.expectations)), change_expectations)


def text_box(
    talk: Talk,
    label: str,
    key: str,
    value: str,
    save: Callable[[str], None],
    widget: Callable[..., object] = st.text_input,
) -> None:
    """Shows `value`, or else what was just typed and refused, so that it can be mended."""

    def on_change() -> None:
        try:
            save(st.session_state[key])
        except InputError as error:
            talk.problem = str(error)
            st.session_state["refused_box"] = (key, talk.selected)

    shown = mask_text(value) if is_masking() else value
    if not (talk.problem and st.session_state.get("refused_box") == (key, talk.selected)):
        st.session_state[key] = shown
    if shown != value:
        label += " (to edit it, turn off masking in Options)"
    widget(label, key=key, disabled=shown != value, on_change=on_change)
