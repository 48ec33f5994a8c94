"""Type a message or a chat, and see what the model read."""

import streamlit as st

from emo_demo.analysis import STATUS_SENTENCES
from emo_demo.errors import CheckpointError
from emo_demo.loaded import shared_analyzer
from emo_demo.ui.analyze.actions import show_actions
from emo_demo.ui.analyze.answer import show_probabilities, wants_figures
from emo_demo.ui.analyze.link import follow_link
from emo_demo.ui.analyze.pinned import pinned_note, pinned_result, show_both
from emo_demo.ui.shared import markup, reading
from emo_demo.ui.shared.chat_input import ask_for_turns, show_examples
from emo_demo.ui.shared.picker import pick_checkpoint
from emo_demo.ui.shared.talk import keep_in_tab
from emo_demo.ui.shared.why import show_why

_HOW_IT_WORKS = """
1. **Tokens.** The text is cut into words and tidied. Shouting, stretched words and emoticons
   become tags, so their meaning is kept.
2. **Reading.** A small neural network, a *BiLSTM*, goes through each turn twice: left to right and
   right to left. So it sees each word with those around it, and “not happy” is not “happy”.
3. **Attention.** It then gives each token a share of its attention, and sums the turn up.
   That shows where it looked, which is not always what decided. *Word importance* shows that:
   each word is left out in turn, and the rest is read again.
4. **Context.** The earlier turns adjust that summary. What they *weigh* is how much of the answer
   moves when they are hidden.

It learned from labelled examples, knows only English, and can be wrong, above all on sarcasm and
hints. It runs on the computer that serves this page, and what you type is not stored.
"""

with st.container(horizontal=True, vertical_alignment="center"):
    st.html(
        '<div class="emo-title"><h1>Emo Demo</h1>'
        "<span>Type a chat, and see how a small neural network reads its feeling.</span></div>"
    )
    with st.container(width=230):
        model = pick_checkpoint(show_label=False)
show_examples()
follow_link()

# In reading order, which a phone keeps. The stylesheet puts the answer beside the other two.
with st.container(key="first_screen"):
    with st.container(border=True, key="typed"):
        turns = ask_for_turns()
    answer_card = st.container(border=True, height="stretch", key="answer")
    why_slot = st.container(height="stretch", key="why_slot")
verdicts = answer_card.container(horizontal=True, vertical_alignment="center", key="verdicts")
verdict = verdicts.container(key="verdict")

try:
    analyzer = shared_analyzer(model)
except CheckpointError as error:
    verdict.html(markup.notice(str(error)))
else:
    analysis = analyzer.analyze(*turns)
    pinned = pinned_result()
    if pinned:
        verdicts.html(pinned_note(reading.as_shown(pinned), reading.as_shown(analysis)), width=220)
    if analysis.status != "ok":
        verdict.html(markup.notice(STATUS_SENTENCES[analysis.status]))
    else:
        verdict.html(markup.banner(*markup.headline(reading.as_shown(analysis))))
    with answer_card:
        has_figures = analysis.status == "ok" and wants_figures(analysis)
    if has_figures:
        with answer_card:
            show_probabilities(analysis, pinned)
            reading.show_emoji(analysis)
            show_actions(analyzer, analysis)
        with why_slot, st.container(border=True, height="stretch", key="why"):
            show_why(analyzer, analysis)
        if pinned:
            show_both(reading.as_shown(pinned), reading.as_shown(analysis))
        reading.show_details(analysis)

with st.expander("How does it work?"):
    st.markdown(_HOW_IT_WORKS)
keep_in_tab()
