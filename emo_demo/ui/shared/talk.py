"""One visitor's tour, and their place in it."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import streamlit as st

from emo_demo.errors import InputError
from emo_demo.limits import MAX_TURNS
from emo_demo.tours.tour import Slide, Tour
from emo_demo.tours.tour_file import builtin_tour, parse_tour, write_tour

COVER = -1
View = Literal["slides", "ask", "edit"]
GUEST_BOXES = ("guest_first", "guest_second", "guest_last")
EDITOR_BOXES = (
    *("tour_title", "slide_title", "slide_caption", "slide_question", "slide_expect"),
    *("slide_turn_0", "slide_turn_1", "slide_turn_2"),
)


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
    # By the editor's box: text that the tour has not taken, and why not.
    drafts: dict[str, str] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)

    def to_kept(self) -> dict[str, object]:
        """As JSON, for the browser to keep."""
        text = "" if self.tour == builtin_tour() else write_tour(self.tour)
        guest = self.guest and [list(self.guest.turns), self.guest_revealed]
        place = [self.position, self.revealed, self.view, self.selected]
        return {"tour": text, "place": place, "guest": guest, **self.drafts}

    @classmethod
    def from_kept(cls, kept: Mapping[str, Any]) -> Self:
        """Whatever does not make sense is left out."""
        talk = cls()
        if isinstance(text := kept.get("tour"), str) and text:
            with suppress(InputError):
                talk.tour = parse_tour(text)
        match kept.get("guest"):
            case [[*turns], bool(revealed)] if 1 <= len(turns) <= MAX_TURNS:
                talk.guest, talk.guest_revealed = guest_slide(list(map(str, turns))), revealed
        match kept.get("place"):
            case [int(position), bool(revealed), "slides" | "ask" | "edit" as view, int(selected)]:
                talk.position, talk.revealed = max(COVER, min(position, talk.end)), revealed
                talk.view = view
                talk.select(selected)
        talk.drafts = {key: str(kept[key]) for key in EDITOR_BOXES if key in kept}
        return talk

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
            self.position, self.tour = self._position_among(tour.slides), tour
        self.select(self.selected)

    def _position_among(self, slides: Sequence[Slide]) -> int:
        """The place follows its slide, or goes to the next one if that slide is gone."""
        if self.position in (COVER, self.end):
            return COVER if self.position == COVER else len(slides)
        slide, before = self.tour.slides[self.position], self.tour.slides[: self.position]
        if len(slides) == self.end and slides.count(slide) < self.tour.slides.count(slide):
            return self.position  # it was edited
        if places := [place for place, other in enumerate(slides) if other == slide]:
            return places[min(before.count(slide), len(places) - 1)]
        return min(sum(other in slides for other in before), len(slides))

    def open_tour(self, tour: Tour) -> None:
        self.change(tour)
        self.position, self.selected = COVER, 0
        self.drafts.clear()

    def undo(self) -> None:
        if self.drafts:
            self.drafts.clear()
        elif self.history:
            self.change(self.history.pop())
            self.history.pop()  # undoing is not itself a change to undo

    def change_slides(self, slides: list[Slide]) -> None:
        self.change(replace(self.tour, slides=tuple(slides)))


def guest_slide(turns: Sequence[str]) -> Slide:
    show = "context" if len(turns) > 1 else "reading"
    return Slide(tuple(turns), title="From the audience", show=show)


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
