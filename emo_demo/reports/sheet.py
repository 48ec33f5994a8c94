"""One HTML file to keep, send or print, with no script and nothing to fetch."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

_HERE = Path(__file__).parent
PARTS_STYLE = _HERE / "parts.css"


def standalone(title: str, styles: Iterable[Path], kind: str, content: str) -> str:
    style = "".join(path.read_text(encoding="utf-8") for path in styles)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>"
        f'<body><main class="{kind}">{content}</main></body></html>\n'
    )


def sheet(title: str, subtitle: str, content: str, trust: Iterable[str]) -> str:
    """It ends with how far to trust it."""
    caveats = "".join(f"<li>{escape(sentence)}</li>" for sentence in trust if sentence)
    top = f"<header><h1>{escape(title)}</h1><p>{escape(subtitle)}</p></header>"
    end = section("How far to trust it", "", f"<ul>{caveats}</ul>", "emo-trust")
    styles = (_HERE / "sheet.css", PARTS_STYLE)
    return standalone(title, styles, "emo-sheet", top + content + end)


def section(title: str, hint: str, content: str, kind: str = "") -> str:
    heading = f"<h2>{escape(title)} <small>{escape(hint)}</small></h2>"
    return f'<section class="{kind}">{heading}{content}</section>'
