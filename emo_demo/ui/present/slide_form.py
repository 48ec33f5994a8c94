"""The boxes that edit a tour. Each change takes effect when its box is left."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

import streamlit as st

from emo_demo.errors import InputError
from emo_demo.limits import MAX_TURNS
from emo_demo.tours.expectations import Expectation
from emo_demo.tours.masking import mask_text
from emo_demo.tours.tour import (
    FOCUSES,
    MAX_CAPTION_CHARACTERS,
    MAX_TITLE_CHARACTERS,
    Slide,
    chat_of,
)
from emo_demo.ui.shared.talk import Talk, is_masking

_TURN_LABELS = {
    "slide_turn_0": "Earlier, the same person",
    "slide_turn_1": "Then the other person",
    "slide_turn_2": "The message to judge",
}


def edit_title(talk: Talk) -> None:
    _text_box(talk, "Title of the tour", "tour_title", talk.tour.title, MAX_TITLE_CHARACTERS)


def edit_slide(talk: Talk) -> None:
    slide = talk.tour.slides[talk.selected]
    _text_box(talk, "Title", "slide_title", slide.title, MAX_TITLE_CHARACTERS)
    _text_box(talk, "Caption", "slide_caption", slide.caption, MAX_CAPTION_CHARACTERS, st.text_area)
    _text_box(talk, "Question for the room", "slide_question", slide.question, MAX_TITLE_CHARACTERS)
    for key, turn in _turn_boxes(slide).items():
        _text_box(talk, _TURN_LABELS[key], key, turn)
    left, right = st.columns(2)
    st.session_state["slide_show"] = slide.show
    left.selectbox(
        "Put first",
        FOCUSES,
        format_func=FOCUSES.__getitem__,
        key="slide_show",
        on_change=lambda: _change_slide(talk, show=st.session_state["slide_show"]),
    )
    with right:
        label = "The caption expects, such as “emotion joy; flag none”"
        _text_box(talk, label, "slide_expect", "; ".join(map(str, slide.expectations)))


def save_drafts(talk: Talk) -> None:
    """What the tour refuses stays a draft, with the reason."""
    talk.refusals.clear()
    for key, text in list(talk.drafts.items()):
        try:
            _save(talk, key, text)
        except InputError as error:
            talk.refusals[key] = str(error)
        else:
            del talk.drafts[key]


def _save(talk: Talk, key: str, text: str) -> None:
    if key == "tour_title":
        talk.change(replace(talk.tour, title=text))
    elif not talk.tour.slides:
        return
    elif key == "slide_expect":
        written = filter(str.strip, text.split(";"))
        _change_slide(talk, expectations=tuple(map(Expectation.parse, written)))
    elif key in _TURN_LABELS:
        turns = chat_of(list((_turn_boxes(talk.tour.slides[talk.selected]) | {key: text}).values()))
        if not turns[-1]:
            raise InputError("A slide needs a message to judge: type one, or remove the slide.")
        _change_slide(talk, turns=turns)
    else:
        _change_slide(talk, **{key.removeprefix("slide_"): text})


def _change_slide(talk: Talk, **fields: Any) -> None:
    slides = list(talk.tour.slides)
    slides[talk.selected] = replace(slides[talk.selected], **fields)
    talk.change_slides(slides)


def _turn_boxes(slide: Slide) -> dict[str, str]:
    return dict(zip(_TURN_LABELS, ["", "", *slide.turns][-MAX_TURNS:], strict=True))


def _text_box(
    talk: Talk,
    label: str,
    key: str,
    saved: str,
    limit: int | None = None,
    widget: Callable[..., object] = st.text_input,
) -> None:
    def on_change() -> None:
        talk.drafts[key] = st.session_state[key]
        save_drafts(talk)

    masked = mask_text(saved) if is_masking() else saved
    # Only on a change, or each rerun would wipe what is being typed.
    if st.session_state.get(key) != (shown := talk.drafts.get(key, masked)):
        st.session_state[key] = shown
    if is_locked := masked != saved and key not in talk.drafts:
        label += " (to edit it, turn off masking in Options)"
    with st.container(gap=None):
        widget(label, key=key, disabled=is_locked, on_change=on_change)
        if refusal := talk.refusals.get(key):
            st.html(f'<p class="emo-refusal" role="alert">⚠️ Not saved. {escape(refusal)}</p>')
        elif limit:
            st.html(f'<p class="emo-limit">Up to {limit:,} characters</p>')
