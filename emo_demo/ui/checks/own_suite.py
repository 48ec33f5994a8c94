"""Upload a suite. The visitor's session keeps it through a change of page, and the tab a reload."""

import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from html import escape

import streamlit as st

from emo_demo.errors import InputError
from emo_demo.files.proposals import AmbiguousTextError
from emo_demo.files.tables import read_upload
from emo_demo.files.writing import to_bytes
from emo_demo.formatting import percent
from emo_demo.inspection.suites import DEFAULT_PASS_RATE, Suite, allowed, head_columns, read_suite
from emo_demo.limits import MAX_UPLOAD_BYTES
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.memory import remember

_UPLOAD, _SUITE, _PROBLEM = "suite_upload", "own_suite", "own_suite_problem"
_FILE = "own_suite_file"  # its name and its packed bytes
_MOST_KEPT = 2_500_000  # characters; a tab's storage holds five million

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
    remember("suite", st.session_state.get(_FILE), _restore, wait=True)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.file_uploader(
            "A suite, or corrections from the Files page, as CSV, TSV, XLSX or JSON Lines",
            key=_UPLOAD,
            on_change=_on_upload,
        )
        st.download_button(
            "Download an example",
            to_bytes(".csv", _EXAMPLE_HEADER, _EXAMPLE_ROWS),
            "suite.csv",
            on_click="ignore",
        )
        if _SUITE in st.session_state:
            st.button("Close the suite", key="close_suite", on_click=_close)
    suite: Suite | None = st.session_state.get(_SUITE)
    if problem := st.session_state.get(_PROBLEM):
        st.html(markup.notice(problem))
    if suite is None:
        st.html(_format_guide())
    elif not st.session_state.get(_FILE):
        st.html('<p class="emo-caveat">This suite is too large to outlive a reload.</p>')
    return suite


def _on_upload() -> None:
    if file := st.session_state[_UPLOAD]:
        _read(file.name, file.getvalue())
    elif not st.session_state.pop(_PROBLEM, None):  # removing a refused file closes nothing
        _close()


def _close() -> None:
    for key in (_SUITE, _FILE, _PROBLEM):
        st.session_state.pop(key, None)


def _restore(kept: object) -> None:
    match kept:
        case [str(name), str(packed)]:
            with suppress(ValueError, zlib.error):
                _read(name, zlib.decompressobj().decompress(b64decode(packed), MAX_UPLOAD_BYTES))


def _read(name: str, content: bytes) -> None:
    """A file that cannot be read leaves the last suite in place."""
    try:
        st.session_state[_SUITE] = read_suite(read_upload(name, content))
    except AmbiguousTextError:
        st.session_state[_PROBLEM] = (
            f"It is not clear which column of {name} holds the messages: call that one text."
        )
    except InputError as error:
        st.session_state[_PROBLEM] = str(error)
    else:
        packed = b64encode(zlib.compress(content)).decode()
        st.session_state[_FILE] = [name, packed] if len(packed) <= _MOST_KEPT else None
        st.session_state.pop(_PROBLEM, None)


def _format_guide() -> str:
    rows = "".join(
        f'<tr><th scope="row"><code>{name}</code></th><td>{escape(meaning)}</td></tr>'
        for name, meaning in _COLUMNS.items()
    )
    title = markup.heading(
        "A suite is a plain table", "A message a row, and what you expect of it."
    )
    return f'{title}<table class="emo-suite-format">{rows}</table>'
