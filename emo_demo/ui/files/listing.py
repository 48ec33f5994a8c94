"""A list of rows, a page at a time, in which one is picked by a click or a key.

Streamlit's grid cannot wrap a message, scroll to a row, or say how the user has sorted it.
"""

from collections.abc import Callable, Mapping, Sequence
from html import escape

import streamlit as st

from emo_demo.ui.files.pieces import say
from emo_demo.ui.shared.browser import run_script

Cells = Mapping[str, Sequence[object]]  # by column

PAGE_ROWS = 50


def pick_row(
    name: str, rows: Sequence[int], cells_of: Callable[[Sequence[int]], Cells], listing: object
) -> int:
    """The pick stays on its row, or else in its place, until `listing` says that it is another."""
    key = f"files_pick_{name}"
    was, row, last = st.session_state.get(key, (None, -1, 0))
    place = 0
    if was == listing:
        place = rows.index(row) if row in rows else min(last, len(rows) - 1)

    def pick(to: object) -> None:
        if isinstance(to, int) and 0 <= to < len(rows):
            st.session_state[key] = listing, rows[to], to

    pick(place)
    start = place - place % PAGE_ROWS
    end = min(start + PAGE_ROWS, len(rows))
    with st.container(key="files_listing"):
        st.html(_table(cells_of(rows[start:end]), start, place))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        say(f"Row {place + 1:,} of {len(rows):,}")
        steps: list[tuple[str, str | None, int]]
        steps = [("Previous", "K", place - 1), ("Next", "J", place + 1)]
        if len(rows) > PAGE_ROWS:
            steps += [(f"−{PAGE_ROWS}", None, start - PAGE_ROWS), (f"+{PAGE_ROWS}", None, end)]
        for title, shortcut, to in steps:
            is_beyond = not 0 <= to < len(rows)
            st.button(title, shortcut=shortcut, disabled=is_beyond, on_click=pick, args=(to,))
    run_script("files/listing.js", on_message=pick)
    return rows[place]


def _table(cells: Cells, start: int, picked: int) -> str:
    header = "".join(f"<th>{escape(name)}</th>" for name in cells)
    lines = (
        f'<tr data-place="{place}"{" aria-current=true" * (place == picked)}>'
        + "".join(f"<td>{escape(str(cell))}</td>" for cell in row)
        + "</tr>"
        for place, row in enumerate(zip(*cells.values(), strict=True), start)
    )
    return (
        f'<table class="emo-listing"><thead><tr>{header}</tr></thead>'
        f"<tbody>{''.join(lines)}</tbody></table>"
    )
