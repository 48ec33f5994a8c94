"""The Present page while presenting: one screen, and the controls beneath it."""

from html import escape

import streamlit as st

from emo_demo.errors import CheckpointError
from emo_demo.formatting import counted
from emo_demo.loaded import shared_analyzer
from emo_demo.tours.masking import mask_text
from emo_demo.ui.present import slides
from emo_demo.ui.present.export import tour_document
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.picker import chosen_checkpoint, pick_checkpoint
from emo_demo.ui.shared.talk import COVER, Talk, add_to_tour, is_masking

_MODEL = "stage_model"  # its own, so that trying one on another page cannot spoil a talk
_KEYS = """<div class="emo-keys">
<span><kbd>→</kbd> <kbd>←</kbd> or a clicker</span><span><kbd>A</kbd> audience example</span>
<span><kbd>E</kbd> edit tour</span><span><kbd>F</kbd> full screen</span></div>
<small>During the tour the other controls hide. Point between Back and Next to see them.</small>"""


def show_talk(talk: Talk) -> None:
    st.html(f'<div class="emo-stage">{_screen(talk)}</div>')
    # The stylesheet hides all but Back and Next while there is an example on screen.
    with st.container(horizontal=True, vertical_alignment="center", key="stage_controls"):
        st.button("← Back", key="stage_back", on_click=talk.back)
        with st.container(horizontal=True, horizontal_alignment="center", key="stage_tools"):
            _show_tools(talk)
        # Its label is constant and it is never disabled, so that it keeps the keyboard's focus.
        st.button("Next →", key="stage_next", on_click=talk.forward)


def show_export_button(talk: Talk) -> None:
    masked = is_masking()
    try:
        analyzer = shared_analyzer(chosen_checkpoint(_MODEL))
    except CheckpointError:
        return  # the slides say what is wrong
    st.download_button(
        "Export HTML",
        lambda: tour_document(analyzer, talk.tour, masked),
        "tour.html",
        "text/html",
        key="stage_export",
        on_click="ignore",
    )


def show_options() -> None:
    for key in ("stage_mask", "stage_guess"):
        st.session_state.setdefault(key, True)
    with st.popover("Options"):
        st.toggle("Mask slurs and obscenities", key="stage_mask", persist_state="session")
        st.toggle("Let the room guess first", key="stage_guess", persist_state="session")
        pick_checkpoint(_MODEL)


def _show_tools(talk: Talk) -> None:
    if talk.guest:
        st.button("Return to the tour", key="stage_resume", on_click=talk.resume)
        if talk.guest not in talk.tour.slides:
            st.button("Add to tour", key="stage_keep", on_click=add_to_tour, args=(talk.guest,))
    st.button("Audience example", key="stage_ask", on_click=talk.open_view, args=("ask",))
    st.button("Edit tour", key="stage_edit", on_click=talk.open_view, args=("edit",))
    show_export_button(talk)
    st.button("Full screen", key="stage_full_screen")
    show_options()


def _screen(talk: Talk) -> str:
    if not talk.slide:
        if talk.position != COVER:
            invitation = "<p>Give us a message, and see if you can fool it.</p>"
            return slides.title_slide("Your turn", invitation + _KEYS)
        title = mask_text(talk.tour.title) if is_masking() else talk.tour.title
        count = counted(talk.end, "example")
        model = escape(chosen_checkpoint(_MODEL))
        about = f"<p>{count}, each read live by the checkpoint “{model}”.</p>"
        return slides.title_slide(title, about + _KEYS)
    try:
        read = slides.read_slide(
            shared_analyzer(chosen_checkpoint(_MODEL)), talk.slide, is_masking()
        )
    except CheckpointError as error:
        return slides.title_slide("Pick another checkpoint in Options", markup.notice(str(error)))
    place = "Next returns to the tour" if talk.guest else f"{talk.position + 1} / {talk.end}"
    if talk.is_guessing:
        return slides.guessing_slide(read, "" if talk.guest else place)
    return slides.revealed_slide(read, place)
