"""Reorder and caption a tour, save it to a file, and open one."""

from collections.abc import Callable
from html import escape

import streamlit as st

from emo_demo.errors import InputError
from emo_demo.formatting import shortened
from emo_demo.tours.masking import mask_text
from emo_demo.tours.tour import MAX_TOUR_BYTES, Slide
from emo_demo.tours.tour_file import builtin_tour, read_tour, write_tour
from emo_demo.ui.present.show import show_export_button, show_options
from emo_demo.ui.present.slide_form import edit_slide, edit_title, save_drafts
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.talk import Talk, is_masking


def edit_tour(talk: Talk) -> None:
    save_drafts(talk)
    with st.container(horizontal=True, vertical_alignment="center", key="editor_top"):
        st.html('<div class="emo-title"><h1>Edit the tour</h1></div>')
        can_undo = talk.history or talk.drafts
        st.button("Undo", key="tour_undo", disabled=not can_undo, on_click=talk.undo)
        with st.popover("Open"):
            st.file_uploader(
                "A tour file",
                key="tour_upload",
                max_upload_size=MAX_TOUR_BYTES // 2**20,
                on_change=_open_upload,
                args=(talk,),
            )
            st.button(
                "Open the built-in tour",
                key="tour_builtin",
                on_click=talk.open_tour,
                args=(builtin_tour(),),
            )
        # Behind a click of its own, which first commits the box that was being typed in.
        with st.popover("Save"):
            _show_downloads(talk)
        show_options()
        st.button("Done", key="stage_resume", on_click=_leave, args=(talk, talk.resume))
    with st.container(key="tour_problem"):
        if talk.problem:
            st.html(markup.notice(f"⚠️ {talk.problem}"))

    outline, details = st.columns((2, 3))
    with outline, st.container(border=True):
        edit_title(talk)
        _show_outline(talk)
    if talk.tour.slides:
        with details, st.container(border=True):
            _show_slide_buttons(talk)
            edit_slide(talk)


def _leave(talk: Talk, action: Callable[..., None], *arguments: object) -> None:
    """Leaving a slide would lose the text that was refused."""
    if talk.drafts:
        st.toast("One box is not saved: mend it, or press Undo to drop that change.", icon="⚠️")
    else:
        action(*arguments)


def _show_downloads(talk: Talk) -> None:
    if talk.drafts:
        st.html(markup.notice("⚠️ These files will lack the change marked “Not saved”."))
    captioned = sum(bool(slide.caption) for slide in talk.tour.slides)
    st.caption(f"Slides with a caption: {captioned} of {talk.end}.")
    st.download_button(
        "Save tour file",
        lambda: write_tour(talk.tour),
        "tour.txt",
        "text/plain",
        on_click="ignore",
    )
    st.caption("Plain text, to edit or to open here again. It is never masked.")
    show_export_button(talk)
    st.caption("The slides with their readings, to share or print.")


def _show_outline(talk: Talk) -> None:
    with st.container(gap=None, key="tour_outline"):
        for index, slide in enumerate(talk.tour.slides):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.html(_outline_row(index, slide, index == talk.selected))
                st.button(
                    f"Edit slide {index + 1}",
                    key=f"tour_slide_{index}",
                    on_click=_leave,
                    args=(talk, talk.select, index),
                )
    st.caption("To add a slide, press **Add to tour** on the Analyze page.")
    own = [slide for slide in talk.tour.slides if slide not in builtin_tour().slides]
    if len(own) < talk.end:
        st.button(
            "Remove the built-in slides",
            key="tour_own",
            on_click=_leave,
            args=(talk, talk.change_slides, own),
        )


def _outline_row(index: int, slide: Slide, is_selected: bool) -> str:
    # Masked before it is cut, since half a word would get past the mask.
    title, text = slide.title, slide.turns[-1][:400]
    if is_masking():
        title, text = mask_text(title), mask_text(text)
    return (
        f'<div class="emo-outline-row" aria-current="{str(is_selected).lower()}">'
        f"<b>{index + 1}. {escape(title)}</b> {escape(shortened(text, 90))}</div>"
    )


def _show_slide_buttons(talk: Talk) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading(f"Slide {talk.selected + 1} of {talk.end}"))
        st.button("↑ Move up", key="tour_up", on_click=_move, args=(talk, -1))
        st.button("↓ Move down", key="tour_down", on_click=_move, args=(talk, 1))
        st.button("Remove", key="tour_remove", on_click=_remove, args=(talk,))
        st.button(
            "Present from here",
            key="tour_go",
            on_click=_leave,
            args=(talk, talk.go_to, talk.selected),
        )


def _move(talk: Talk, step: int) -> None:
    slides, place = list(talk.tour.slides), talk.selected
    talk.select(place + step)
    slides.insert(talk.selected, slides.pop(place))
    talk.change_slides(slides)


def _remove(talk: Talk) -> None:
    talk.drafts.clear()
    slides = talk.tour.slides
    talk.change_slides([slide for index, slide in enumerate(slides) if index != talk.selected])


def _open_upload(talk: Talk) -> None:
    if upload := st.session_state["tour_upload"]:
        try:
            talk.open_tour(read_tour(upload.getvalue()))
        except InputError as error:
            talk.problem = f"The file was not opened. {error}"
