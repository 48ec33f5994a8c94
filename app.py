"""Start with `streamlit run app.py`, or `emo-demo app`."""

import streamlit as st

from emo_demo.locations import PAGES_SCRIPT

# Streamlit finds the app by parsing this file for a literal `st.App(...)`.
app = st.App(PAGES_SCRIPT)
