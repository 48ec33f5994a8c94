"""One analysis as an HTML file."""

from html import escape

from emo_demo.formatting import shortened
from emo_demo.inspection.importance import Target, word_importance
from emo_demo.ui.analyze.pinned import COMPARISON_HEADING, comparison
from emo_demo.ui.analyze.shown import Shown
from emo_demo.ui.shared import markup, word_markup
from emo_demo.ui.shared.documents import html_document, origin


def analysis_document(shown: Shown, target: Target | None = None) -> str:
    analysis, pinned = shown.analysis, shown.pinned
    importance = word_importance(shown.analyzer, analysis, target)
    emotion, alone = analysis.emotion, analysis.emotion_alone
    title_of = markup.heading
    panels = {
        title_of("What it read"): markup.token_table(analysis),
        title_of("Where it looked"): analysis.turns[-1].attention
        and markup.attention_chat(analysis),
        title_of("What decided"): word_markup.importance_chat(analysis, importance)
        + word_markup.importance_key(analysis, importance),
        title_of("How likely is each?"): emotion
        and markup.emotion_bars(emotion, len(emotion.ranking)),
        **{
            markup.panel_heading(analysis, head): markup.panel(head, found)
            for head, found in markup.side_answers(analysis)
        },
        title_of("Suggested emoji"): analysis.emoji and markup.emoji_list(analysis.emoji),
        title_of("What the context changed"): emotion
        and alone
        and markup.context_comparison(emotion, alone),
        COMPARISON_HEADING: pinned and comparison(pinned, analysis),
    }
    sections = "".join(f"<section>{top}{panel}</section>" for top, panel in panels.items() if panel)
    title = f"“{shortened(analysis.turns[-1].text, 80)}”"
    verdict = markup.banner(*markup.headline(analysis)) + markup.context_note(analysis)
    content = f"<h1>{escape(title)}</h1>{verdict}{sections}<p>{origin(analysis.model)}</p>"
    return html_document(title, "emo-report", content)
