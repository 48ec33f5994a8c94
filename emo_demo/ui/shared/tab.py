"""What a browser tab keeps through a reload: the chat, the pin, each page's choices, the talk."""

import streamlit as st

from emo_demo.ui.shared.chat_input import BOXES
from emo_demo.ui.shared.memory import remember
from emo_demo.ui.shared.talk import EDITOR_BOXES, GUEST_BOXES, Talk, current_talk

# Keys of the session's state. Whoever reads one checks that it is among today's options.
_KEPT: dict[str, type] = {
    **dict.fromkeys((*BOXES, "mode", "model", "label_set", "why_view", "why_label"), str),
    "pinned": dict,
    **dict.fromkeys((*GUEST_BOXES, "stage_model"), str),
    **dict.fromkeys(("stage_guess", "stage_mask", "checks_disputed"), bool),
    **dict.fromkeys(("checks_source", "checks_against", "checks_group"), str),
    **dict.fromkeys(("files_view", "files_queue", "files_second"), str),
    **dict.fromkeys(("files_show", "files_sort", "files_search"), str),
    **dict.fromkeys(("models_view", "compared_task"), str),
}


def keep_in_tab() -> None:
    """Call before a page is drawn, so that it never shows the stock example in place of these."""
    state = {key: st.session_state[key] for key in _KEPT if key in st.session_state}
    boxes = (*BOXES, *GUEST_BOXES, *EDITOR_BOXES)
    remember("tab", state | current_talk().to_kept(), _restore, wait=True, boxes=boxes)


def _restore(kept: object) -> None:
    if isinstance(kept, dict):
        state = {key: kept[key] for key, kind in _KEPT.items() if isinstance(kept.get(key), kind)}
        st.session_state.update(state, talk=Talk.from_kept(kept))
