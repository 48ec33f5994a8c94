"""The entry script: frames every page and routes between them."""

from secrets import token_hex

import streamlit as st

from emo_demo.ui.shared.browser import run_script
from emo_demo.ui.shared.markup import STYLESHEET
from emo_demo.ui.shared.tab import keep_in_tab

# An emoji, because Streamlit fetches a Material tab icon from Google.
st.set_page_config(page_title="Emo Demo", page_icon="💬", layout="wide")
st.html(STYLESHEET)
# Streamlit would skip this script on a first visit to /files if the folder were called `pages`.
names = ("analyze", "present", "files", "checks", "models")
pages = [
    st.Page(f"screens/{name}.py", title=name.title(), default=name == "analyze") for name in names
]
page = st.navigation(pages, position="top")
run_script("shared/page.js", {"run": token_hex(4)})  # tells the browser one run from the next
keep_in_tab()
page.run()
