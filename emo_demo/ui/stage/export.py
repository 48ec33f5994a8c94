"""A tour or one analysis as a single HTML file, with no script and nothing to fetch."""

from html import escape
from pathlib import Path

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.inspection.importance import word_importance
from emo_demo.tours.masking import mask_text
from emo_demo.tours.tour import Tour
from emo_demo.ui import markup, word_markup
from emo_demo.ui.stage import slides

_HERE = Path(__file__).parent
_STYLES = ("../styles/base.css", "../styles/why.css", "../styles/slides.css", "export.css")


def tour_document(analyzer: Analyzer, tour: Tour, masked: bool) -> str:
    title = mask_text(tour.title) if masked else tour.title
    pages = [slides.title_slide(title, f"<p>{_origin(analyzer)}</p>")] + [
        slides.revealed_slide(
            slides.read_slide(analyzer, slide, masked), f"{number} / {len(tour.slides)}"
        )
        for number, slide in enumerate(tour.slides, 1)
    ]
    return _document(title or "A tour", "emo-tour", "".join(pages))


def analysis_document(analyzer: Analyzer, analysis: Analysis) -> str:
    importance = word_importance(analyzer, analysis)
    emotion, alone = analysis.emotion, analysis.emotion_alone
    panels = {
        "What it read": markup.token_table(analysis),
        "Where it looked": analysis.turns[-1].attention and markup.attention_chat(analysis),
        "What decided": word_markup.importance_chat(analysis, importance)
        + word_markup.importance_key(analysis, importance),
        "How likely is each?": emotion and markup.emotion_bars(emotion, len(emotion.ranking)),
        "Toxicity": analysis.toxicity and markup.toxicity_bars(analysis.toxicity),
        "Valence": analysis.valence and markup.valence_scale(analysis.valence),
        "Suggested emoji": analysis.emoji and slides.emoji_list(analysis.emoji),
        "What the context changed": emotion and alone and markup.context_comparison(emotion, alone),
    }
    sections = "".join(
        f"<section>{markup.heading(title)}{panel}</section>"
        for title, panel in panels.items()
        if panel
    )
    title = f"“{markup.shortened(analysis.turns[-1].text, 80)}”"
    top = f"<h1>{escape(title)}</h1>{markup.banner(*markup.headline(analysis))}"
    return _document(title, "emo-report", f"{top}{sections}<p>{_origin(analyzer)}</p>")


def _origin(analyzer: Analyzer) -> str:
    return f"Read by Emo Demo with the checkpoint “{escape(analyzer.name)}”. A model can be wrong."


def _document(title: str, kind: str, content: str) -> str:
    styles = "".join((_HERE / name).read_text(encoding="utf-8") for name in _STYLES)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{styles}</style></head>"
        f'<body><main class="{kind}">{content}</main></body></html>\n'
    )
