"""A tour of examples in large type, one a screen."""

from emo_demo.ui.browser import run_script
from emo_demo.ui.stage.audience import ask_the_audience
from emo_demo.ui.stage.editor import edit_tour
from emo_demo.ui.stage.show import show_stage
from emo_demo.ui.stage.state import current_stage, keep_in_tab

stage = current_stage()
# The scripts come first, so that they keep their places and stay mounted while the view changes.
keep_in_tab()
run_script("stage/keys.js", {"view": stage.view})
{"slides": show_stage, "ask": ask_the_audience, "edit": edit_tour}[stage.view](stage)
