"""One HTML file to keep or send, with no script and nothing to fetch."""

from html import escape
from pathlib import Path

from emo_demo.reports.sheet import standalone

_HERE = Path(__file__).parent
_STYLES = ("styles/base.css", "styles/why.css", "styles/slides.css", "export.css")


def origin(model: str) -> str:
    return f"Read by Emo Demo with the checkpoint “{escape(model)}”. A model can be wrong."


def html_document(title: str, kind: str, content: str) -> str:
    return standalone(title, (_HERE / name for name in _STYLES), kind, content)
