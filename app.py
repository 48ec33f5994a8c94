"""Start with `streamlit run app.py`, or `emo-demo app`."""

import streamlit as st

from emo_demo.api import routes
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.ui import startup

site = startup.configure()
# Streamlit finds the app by parsing this file for a literal `st.App(...)`.
app = st.App(
    PAGES_SCRIPT,
    routes=routes(startup.base_path()),
    middleware=startup.middleware(site),
    lifespan=startup.lifespan,
)
