"""A tour of examples in large type, one a screen."""

from emo_demo.ui.present.audience import ask_the_audience
from emo_demo.ui.present.editor import edit_tour
from emo_demo.ui.present.show import show_talk
from emo_demo.ui.shared.browser import run_script
from emo_demo.ui.shared.talk import current_talk

talk = current_talk()
run_script("present/keys.js")
{"slides": show_talk, "ask": ask_the_audience, "edit": edit_tour}[talk.view](talk)
