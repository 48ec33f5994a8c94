"""Reorder and caption a tour, save it to a file, and open one."""

from dataclasses import replace
from html import escape

import streamlit as st

from emo_demo.errors import InputError
from emo_demo.tours.masking import mask_text
from emo_demo.tours.tour import MAX_TOUR_BYTES, Slide
from emo_demo.tours.tour_file import builtin_tour, read_tour, write_tour
from emo_demo.ui import markup
from emo_demo.ui.stage.show import show_export_button, show_options
from emo_demo.ui.stage.slide_form import edit_slide, text_box
from emo_demo.ui.stage.state import Stage, is_masking


def edit_tour(stage: Stage) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="editor_top"):
        st.html('<div class="emo-title"><h1>Edit the tour</h1></div>')
        st.button("Undo", key="tour_undo", disabled=not stage.history, on_click=stage.undo)
        with st.popover("Open"):
            st.file_uploader(
                "A tour file",
                key="tour_upload",
                max_upload_size=MAX_TOUR_BYTES // 2**20,
                on_change=_open_upload,
                args=(stage,),
            )
            st.button(
                "Open the built-in tour",
                key="tour_builtin",
                on_click=stage.open_tour,
                args=(builtin_tour(),),
            )
        # Behind a click of its own, which first commits the box that was being typed in.
        with st.popover("Save"):
            _show_downloads(stage)
        show_options()
        st.button("Done", key="stage_resume", on_click=stage.resume)
    with st.container(key="tour_problem"):
        if stage.problem:
            st.html(markup.notice(f"⚠️ {stage.problem}"))

    outline, details = st.columns((2, 3))
    with outline, st.container(border=True):
        text_box(
            stage,
            "Title of the tour",
            "tour_title",
            stage.tour.title,
            lambda title: stage.change(replace(stage.tour, title=title)),
        )
        _show_outline(stage)
    if stage.tour.slides:
        with details, st.container(border=True):
            _show_slide_buttons(stage)
            edit_slide(stage)


def _show_downloads(stage: Stage) -> None:
    captioned = sum(bool(slide.caption) for slide in stage.tour.slides)
    st.caption(f"Slides with a caption: {captioned} of {stage.end}.")
    st.download_button(
        "Save tour file",
        lambda: write_tour(stage.tour),
        "tour.txt",
        "text/plain",
        on_click="ignore",
    )
    st.caption("Plain text, to edit or to open here again. It is never masked.")
    show_export_button(stage)
    st.caption("The slides with their readings, to share or print.")


def _show_outline(stage: Stage) -> None:
    with st.container(gap=None, key="tour_outline"):
        for index, slide in enumerate(stage.tour.slides):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.html(_outline_row(index, slide, index == stage.selected))
                st.button(
                    f"Edit slide {index + 1}",
                    key=f"tour_slide_{index}",
                    on_click=stage.select,
                    args=(index,),
                )
    st.caption("To add a slide, press **Add to tour** on the Analyze page.")
    own = [slide for slide in stage.tour.slides if slide not in builtin_tour().slides]
    if len(own) < stage.end:
        st.button(
            "Remove the built-in slides", key="tour_own", on_click=stage.change_slides, args=(own,)
        )


def _outline_row(index: int, slide: Slide, is_selected: bool) -> str:
    # Masked before it is cut, since half a word would get past the mask.
    title, text = slide.title, slide.turns[-1][:400]
    if is_masking():
        title, text = mask_text(title), mask_text(text)
    return (
        f'<div class="emo-outline-row" aria-current="{str(is_selected).lower()}">'
        f"<b>{index + 1}. {escape(title)}</b> {escape(markup.shortened(text, 90))}</div>"
    )


def _show_slide_buttons(stage: Stage) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(markup.heading(f"Slide {stage.selected + 1} of {stage.end}"))
        st.button("↑ Move up", key="tour_up", on_click=_move, args=(stage, -1))
        st.button("↓ Move down", key="tour_down", on_click=_move, args=(stage, 1))
        st.button("Remove", key="tour_remove", on_click=_remove, args=(stage,))
        st.button("Present from here", key="tour_go", on_click=stage.go_to, args=(stage.selected,))


def _move(stage: Stage, step: int) -> None:
    slides, place = list(stage.tour.slides), stage.selected
    stage.select(place + step)
    slides.insert(stage.selected, slides.pop(place))
    stage.change_slides(slides)


def _remove(stage: Stage) -> None:
    slides = stage.tour.slides
    stage.change_slides([slide for index, slide in enumerate(slides) if index != stage.selected])


def _open_upload(stage: Stage) -> None:
    if upload := st.session_state["tour_upload"]:
        try:
            stage.open_tour(read_tour(upload.getvalue()))
        except InputError as error:
            stage.problem = f"The file was not opened. {error}"
