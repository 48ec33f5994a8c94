"""One analysis as an HTML file."""

from html import escape

from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.formatting import shortened
from emo_demo.inspection.importance import word_importance
from emo_demo.ui.shared import markup, word_markup
from emo_demo.ui.shared.documents import html_document, origin


def analysis_document(analyzer: Analyzer, analysis: Analysis) -> str:
    importance = word_importance(analyzer, analysis)
    emotion, alone = analysis.emotion, analysis.emotion_alone
    panels = {
        "What it read": markup.token_table(analysis),
        "Where it looked": analysis.turns[-1].attention and markup.attention_chat(analysis),
        "What decided": word_markup.importance_chat(analysis, importance)
        + word_markup.importance_key(analysis, importance),
        "How likely is each?": emotion and markup.emotion_bars(emotion, len(emotion.ranking)),
        **{head.title: markup.panel(head, found) for head, found in markup.side_answers(analysis)},
        "Suggested emoji": analysis.emoji and markup.emoji_list(analysis.emoji),
        "What the context changed": emotion and alone and markup.context_comparison(emotion, alone),
    }
    sections = "".join(
        f"<section>{markup.heading(title)}{panel}</section>"
        for title, panel in panels.items()
        if panel
    )
    title = f"“{shortened(analysis.turns[-1].text, 80)}”"
    top = f"<h1>{escape(title)}</h1>{markup.banner(*markup.headline(analysis))}"
    return html_document(title, "emo-report", f"{top}{sections}<p>{origin(analyzer.name)}</p>")
