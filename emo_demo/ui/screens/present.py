"""A tour of examples in large type, one a screen."""

from emo_demo.ui.present.audience import ask_the_audience
from emo_demo.ui.present.editor import edit_tour
from emo_demo.ui.present.show import show_talk
from emo_demo.ui.shared.browser import run_script
from emo_demo.ui.shared.talk import current_talk, keep_in_tab

talk = current_talk()
# The scripts come first, so that they keep their places and stay mounted while the view changes.
keep_in_tab()
run_script("present/keys.js", {"view": talk.view})
{"slides": show_talk, "ask": ask_the_audience, "edit": edit_tour}[talk.view](talk)
