"""Type a message or a chat, and see what the model read."""

import streamlit as st

from emo_demo.analysis import STATUS_SENTENCES
from emo_demo.errors import CheckpointError
from emo_demo.ui.analyze.actions import show_actions
from emo_demo.ui.analyze.answer import show_figures, wants_figures
from emo_demo.ui.analyze.link import follow_link
from emo_demo.ui.analyze.pinned import pinned_note, show_both
from emo_demo.ui.analyze.shown import current
from emo_demo.ui.shared import markup, reading
from emo_demo.ui.shared.browser import run_script
from emo_demo.ui.shared.chat_input import ask_for_turns, show_examples
from emo_demo.ui.shared.picker import pick_checkpoint
from emo_demo.ui.shared.why import show_why

_HOW_IT_WORKS = """
1. **Tokens.** The text is cut into words and tidied. Shouting, stretched words and emoticons
   become tags, so their meaning is kept.
2. **Reading.** In the default model, a small pretrained encoder first lets each word read its
   sentence. Then a *BiLSTM* goes through each turn twice: left to right and right to left. So it
   sees each word with those around it, and “not happy” is not “happy”.
3. **Attention.** It then gives each token a share of its attention, and sums the turn up.
   That shows where it looked, which is not always what decided. *Word importance* shows that:
   each word is left out in turn, and the rest is read again.
4. **Context.** The earlier turns adjust that summary. What they *weigh* is how much of the answer
   moves when they are hidden.

It learned from labelled examples, knows only English, and can be wrong, above all on sarcasm and
hints. It runs on the computer that serves this page, and only this tab keeps what you
type, until you close it.
"""

follow_link()
run_script("analyze/actions.js")
with st.container(horizontal=True, vertical_alignment="center"):
    st.html(
        '<div class="emo-title"><h1>Emo Demo</h1>'
        "<span>Type a chat, and see how a small neural network reads its feeling.</span></div>"
    )
    picker_slot = st.container(width=270)
show_examples()

# In reading order, which a phone keeps. The stylesheet puts the answer beside the other two.
with st.container(key="first_screen"):
    with st.container(border=True, key="typed"):
        ask_for_turns()
    answer_card = st.container(border=True, height="stretch", key="answer")
    why_slot = st.container(height="stretch", key="why_slot")
verdicts = answer_card.container(horizontal=True, vertical_alignment="center", key="verdicts")
verdict = verdicts.container(key="verdict")
details = st.container()
with st.expander("How does it work?"):
    st.markdown(_HOW_IT_WORKS)
with picker_slot:  # late, so that the browser draws the boxes while every checkpoint is checked
    pick_checkpoint(show_label=False)

try:
    shown = current()
except CheckpointError as error:
    verdict.html(markup.notice(str(error)))
    with answer_card:
        show_actions(None)
else:
    analysis, pinned = shown.analysis, shown.pinned
    if analysis.status != "ok":
        verdict.html(markup.notice(STATUS_SENTENCES[analysis.status]))
    else:
        verdict.html(markup.banner(*markup.headline(analysis)) + markup.context_note(analysis))
    if pinned:
        verdicts.html(pinned_note(pinned, analysis), width=220)
    with answer_card:
        if has_figures := analysis.status == "ok" and wants_figures(analysis):
            show_figures(shown)
        show_actions(shown if has_figures else None)
    if has_figures:
        with details:
            if pinned:
                show_both(pinned, analysis)
            reading.show_details(analysis, without=analysis.answers[0][0].name)
        with why_slot, st.container(border=True, height="stretch", key="why"):
            show_why(shown.analyzer, analysis)
