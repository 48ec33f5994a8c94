"""One checkpoint in full: its architecture, scores, plots and card."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

import streamlit as st
from markdown_it import MarkdownIt

from emo_demo.analyzer import Analyzer
from emo_demo.errors import CheckpointError
from emo_demo.formatting import counted
from emo_demo.loaded import shared_analyzer
from emo_demo.models.folder import read_card, read_history
from emo_demo.models.scores import Score, read_report
from emo_demo.ui.models import plots, tables
from emo_demo.ui.shared import markup
from emo_demo.ui.shared.charts import show_chart
from emo_demo.ui.shared.picker import pick_checkpoint

# A card may come from anyone, so it can hold no HTML, and no image that would call another host.
_CARD_MARKDOWN = MarkdownIt("js-default").disable("image")


def show_detail() -> None:
    with st.container(width=300):
        name = pick_checkpoint()
    try:
        analyzer = shared_analyzer(name)
        with st.container(border=True, key="architecture"):
            st.html(markup.heading("Architecture"))
            st.html(_architecture(analyzer))
        _show_scores(read_report(analyzer.folder).scores)
        _show_training(analyzer.folder)
    except CheckpointError as error:
        st.html(markup.notice(str(error)))
        return
    if card := read_card(analyzer.folder):
        with st.container(border=True, key="card"):
            st.html(f'<div class="emo-card">{_CARD_MARKDOWN.render(card)}</div>')


def _architecture(analyzer: Analyzer) -> str:
    source = "Up to three turns" if analyzer.reads_context else "The last turn"
    layers = "".join(f"<li>{escape(layer)}</li>" for layer in analyzer.outline)
    heads = "".join(
        f"<b>{escape(name)} <small>{counted(len(head.labels), 'label')}</small></b>"
        for name, head in analyzer.heads.items()
    )
    steps = f'<li class="end">{source}</li>{layers}<li class="end">{heads}</li>'
    return f'<ol class="emo-flow">{steps}</ol>'


def _show_scores(scores: Sequence[Score]) -> None:
    with st.container(border=True, key="scores"):
        st.html(markup.heading("Scores"))
        if not scores:
            st.html(markup.notice("None is saved yet. emo-demo evaluate --save adds them."))
            return
        st.html(tables.scores_table(scores))
        plotted = {f"{s.test}: {s.metric}": s for s in scores if s.confusion or s.reliability}
        if not plotted:
            return
        score = plotted[st.selectbox("Plots for", list(plotted), key="plotted_test", width=520)]
        places = iter(st.columns(2))
        if score.confusion:
            with next(places):
                st.html(markup.heading("Confusion matrix", "Right answers lie on the diagonal."))
                is_dark = st.context.theme.type == "dark"
                figure = plots.confusion_matrix(score.labels, score.confusion, is_dark)
                show_chart(figure, "confusion", "True labels against those read")
        if score.reliability:
            with next(places):
                st.html(
                    markup.heading("Reliability", "Below the dotted line, it is too confident.")
                )
                show_chart(
                    plots.reliability_plot(score), "reliability", "Confidence against outcome"
                )


def _show_training(folder: Path) -> None:
    if not (stages := read_history(folder)):
        return
    with st.container(border=True, key="training"):
        st.html(markup.heading("Training"))
        stage = st.selectbox("Stage", list(stages), key="stage", width=300)
        for place, title in zip(st.columns(2), ("Loss", "Scores"), strict=True):
            figure = plots.curves(stages[stage], of_loss=title == "Loss")
            if figure.data:
                with place:
                    show_chart(figure, f"curve_{title}", f"{title} during training")
