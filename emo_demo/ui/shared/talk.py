"""One visitor's tour, and their place in it."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

import streamlit as st

from emo_demo.errors import InputError
from emo_demo.tours.tour import Slide, Tour
from emo_demo.tours.tour_file import builtin_tour, parse_tour, write_tour
from emo_demo.ui.shared.memory import remember

COVER = -1
View = Literal["slides", "ask", "edit"]


@dataclass
class Talk:
    tour: Tour = field(default_factory=builtin_tour)
    position: int = COVER  # a slide's index; one past the last is the closing screen
    revealed: bool = False
    view: View = "slides"
    # An example from the audience stands in front of the tour, which stays where it was.
    guest: Slide | None = None
    guest_revealed: bool = False
    selected: int = 0  # in the editor
    history: deque[Tour] = field(default_factory=lambda: deque(maxlen=20))
    problem: str = ""

    @property
    def slide(self) -> Slide | None:
        """The one on screen. None on the cover and on the closing screen."""
        if self.guest:
            return self.guest
        return self.tour.slides[self.position] if COVER < self.position < self.end else None

    @property
    def end(self) -> int:
        return len(self.tour.slides)

    @property
    def is_guessing(self) -> bool:
        revealed = self.guest_revealed if self.guest else self.revealed
        return bool(self.slide and not revealed and guesses_first())

    def forward(self) -> None:
        if self.guest:
            self.guest, self.guest_revealed = self.guest if self.is_guessing else None, True
        elif self.is_guessing:
            self.revealed = True
        else:
            self.go_to(min(self.position + 1, self.end))

    def back(self) -> None:
        can_hide = self.slide and guesses_first() and not self.is_guessing
        if self.guest:
            self.guest, self.guest_revealed = self.guest if can_hide else None, False
        elif can_hide:
            self.revealed = False
        else:
            self.position, self.revealed = max(self.position - 1, COVER), True

    def go_to(self, position: int) -> None:
        self.position, self.revealed = position, False
        self.resume()

    def open_view(self, view: View) -> None:
        self.view, self.problem = view, ""
        if view == "edit":
            self.select(self.position)

    def resume(self) -> None:
        self.view, self.guest, self.problem = "slides", None, ""

    def invite(self, guest: Slide) -> None:
        self.resume()
        self.guest, self.guest_revealed = guest, False

    def select(self, index: int) -> None:
        self.selected, self.problem = max(0, min(index, self.end - 1)), ""

    def change(self, tour: Tour) -> None:
        """Raises `InputError`, and changes nothing, for a tour that could not be saved."""
        tour = parse_tour(write_tour(tour))
        if tour != self.tour:
            self.history.append(self.tour)
            self.tour = tour
        self.position = min(self.position, self.end)
        self.select(self.selected)

    def open_tour(self, tour: Tour) -> None:
        self.change(tour)
        self.position, self.selected = COVER, 0

    def undo(self) -> None:
        if self.history:
            self.change(self.history.pop())
            self.history.pop()  # undoing is not itself a change to undo

    def change_slides(self, slides: list[Slide]) -> None:
        self.change(replace(self.tour, slides=tuple(slides)))


def current_talk() -> Talk:
    if "talk" not in st.session_state:
        st.session_state["talk"] = Talk()
    talk: Talk = st.session_state["talk"]
    return talk


def guesses_first() -> bool:
    return bool(st.session_state.get("stage_guess", True))


def is_masking() -> bool:
    return bool(st.session_state.get("stage_mask", True))


def add_to_tour(slide: Slide) -> None:
    talk = current_talk()
    try:
        talk.change_slides([*talk.tour.slides, slide])
    except InputError as error:
        st.toast(str(error))
    else:
        st.toast(f"Added as slide {talk.end}. Caption it under Present, Edit tour.", icon="🎤")


def keep_in_tab() -> None:
    """The tour and the place in it outlive a reload."""
    talk = current_talk()
    is_own = talk.tour != builtin_tour()
    text = write_tour(talk.tour) if is_own else ""
    kept = {"tour": text, "position": talk.position, "revealed": talk.revealed}
    remember("tour", kept if is_own or talk.position != COVER else None, _restore, "tab")


def _restore(kept: object) -> None:
    match kept:
        case {"tour": str(text), "position": int(position), "revealed": bool(revealed)}:
            with suppress(InputError):
                tour = parse_tour(text) if text else builtin_tour()
                position = max(COVER, min(position, len(tour.slides)))
                st.session_state["talk"] = Talk(tour, position, revealed)
