"""Upload a suite. It is kept in the visitor's session, so that it survives a change of page."""

from html import escape

import streamlit as st

from emo_demo.errors import InputError
from emo_demo.files.columns import AmbiguousTextError
from emo_demo.files.tables import read_upload
from emo_demo.files.writing import to_bytes
from emo_demo.formatting import percent
from emo_demo.inspection.suites import DEFAULT_PASS_RATE, Suite, allowed, head_columns, read_suite
from emo_demo.ui.shared import markup

_UPLOAD, _SUITE, _PROBLEM = "suite_upload", "own_suite", "own_suite_problem"

_EXAMPLE_HEADER = ("capability", "text", "label", "toxic", "acceptable", "changed", "pass_rate")
_EXAMPLE_ROWS = (
    ("complaints", "Three weeks and still no parcel. I am furious.", "anger", "0", "", "", "80%"),
    ("complaints", "I had hoped for so much more from this.", "sadness|anger", "", "", "", ""),
    ("praise", "Your team was wonderful, thank you!", "joy", "", "😊 🙏 ❤️ 👍 🥰", "", ""),
    ("abuse", "You useless idiots", "", "1", "", "", ""),
    ("wording", "I am so happy with my order", "", "", "", "I am so happy with my purchase", ""),
)
_COLUMNS = {
    "text": "The message. For a chat, use turn1, turn2 and turn3.",
    "label": "The right emotion; joy|surprise means that either is right.",
    **{name: f"{head.title}: {allowed(name)}." for name, head in head_columns().items()},
    "changed": "Another wording, which should get the same verdict.",
    "capability": "Any name to group the cases by.",
    "pass_rate": f"The share that must pass, in one row; by default {percent(DEFAULT_PASS_RATE)}.",
}


def own_suite() -> Suite | None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.file_uploader(
            "A suite, or corrections from the Files page, as CSV, TSV, XLSX or JSON Lines",
            key=_UPLOAD,
            on_change=_read,
        )
        st.download_button(
            "Download an example",
            to_bytes(".csv", _EXAMPLE_HEADER, _EXAMPLE_ROWS),
            "suite.csv",
            on_click="ignore",
        )
    suite: Suite | None = st.session_state.get(_SUITE)
    if problem := st.session_state.pop(_PROBLEM, None):
        st.html(markup.notice(problem))
    if suite is None:
        st.html(_format_guide())
    return suite


def _read() -> None:
    """A file that cannot be read leaves the last suite in place."""
    if (file := st.session_state[_UPLOAD]) is None:
        st.session_state.pop(_SUITE, None)
        return
    try:
        st.session_state[_SUITE] = read_suite(read_upload(file.name, file.getvalue()))
    except AmbiguousTextError:
        st.session_state[_PROBLEM] = (
            f"It is not clear which column of {file.name} holds the messages: call that one text."
        )
    except InputError as error:
        st.session_state[_PROBLEM] = str(error)


def _format_guide() -> str:
    rows = "".join(
        f'<tr><th scope="row"><code>{name}</code></th><td>{escape(meaning)}</td></tr>'
        for name, meaning in _COLUMNS.items()
    )
    title = markup.heading(
        "A suite is a plain table", "A message a row, and what you expect of it."
    )
    return f'{title}<table class="emo-suite-format">{rows}</table>'
