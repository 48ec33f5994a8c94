"""The one state behind the screen, the pin, the link and the export."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.errors import CheckpointError, InputError
from emo_demo.labels import EMOCONTEXT, TO_EMOCONTEXT
from emo_demo.loaded import shared_analyzer
from emo_demo.ui.shared.chat_input import typed_turns
from emo_demo.ui.shared.picker import chosen_checkpoint, is_listed

ALL_EMOTIONS, FOUR_CLASSES = "Seven emotions", "Happy / sad / angry / others"


@dataclass(frozen=True)
class Shown:
    """Both readings are in the labels on screen."""

    analyzer: Analyzer
    analysis: Analysis
    pinned: Analysis | None = None
    offers_label_sets: bool = False
    is_folded_to_compare: bool = False  # one of the two has only four labels


def current() -> Shown:
    """Raises `CheckpointError` if the chosen checkpoint cannot be loaded."""
    analyzer = shared_analyzer(chosen_checkpoint())
    analysis, pinned = analyzer.analyze(*typed_turns()), _pinned_reading()
    foldable = {_can_fold(one) for one in (analysis, pinned) if one and one.emocontext}
    is_mixed = len(foldable) > 1
    offers_label_sets = _can_fold(analysis) and not is_mixed
    if is_mixed or st.session_state.get("label_set") == FOUR_CLASSES:
        analysis, pinned = _in_four_labels(analysis), pinned and _in_four_labels(pinned)
    return Shown(analyzer, analysis, pinned, offers_label_sets, is_mixed)


def pin() -> None:
    st.session_state["pinned"] = {"turns": typed_turns(), "model": chosen_checkpoint()}


def unpin() -> None:
    for key in ("pinned", "pinned_reading"):
        st.session_state.pop(key, None)


def _pinned_reading() -> Analysis | None:
    """A pin is its turns and its checkpoint's name, which may come from a link or the browser."""
    if not (wanted := st.session_state.get("pinned")):
        return None
    asked, reading = st.session_state.get("pinned_reading", (None, None))
    if asked != wanted:
        reading = None
        if is_listed(wanted.get("model")) and isinstance(wanted.get("turns"), list):
            with suppress(CheckpointError, InputError):
                reading = shared_analyzer(wanted["model"]).analyze(*wanted["turns"])
        st.session_state["pinned_reading"] = wanted, reading
        if not reading:
            st.toast("The pin cannot be read here: add its checkpoint to weights/.")
            unpin()
    return reading if isinstance(reading, Analysis) else None


def _can_fold(analysis: Analysis) -> bool:
    return bool(analysis.emocontext and set(analysis.heads["emotion"].labels) != set(EMOCONTEXT))


def _in_four_labels(analysis: Analysis) -> Analysis:
    if not _can_fold(analysis):
        return analysis
    if alone := analysis.emotion_alone:
        shares = dict.fromkeys(EMOCONTEXT, 0.0)
        for label, share in alone.probabilities.items():
            shares[TO_EMOCONTEXT[label]] += share
        four = replace(analysis.heads["emotion"], labels=EMOCONTEXT)
        (alone,) = four.results(np.array([list(shares.values())]))
    return replace(analysis.with_emotion(analysis.emocontext), emotion_alone=alone)
