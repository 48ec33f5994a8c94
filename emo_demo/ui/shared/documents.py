"""One HTML file to keep or send, with no script and nothing to fetch."""

from html import escape
from pathlib import Path

_HERE = Path(__file__).parent
_STYLES = ("styles/base.css", "styles/why.css", "styles/slides.css", "export.css")


def origin(model: str) -> str:
    return f"Read by Emo Demo with the checkpoint “{escape(model)}”. A model can be wrong."


def html_document(title: str, kind: str, content: str) -> str:
    styles = "".join((_HERE / name).read_text(encoding="utf-8") for name in _STYLES)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{styles}</style></head>"
        f'<body><main class="{kind}">{content}</main></body></html>\n'
    )
