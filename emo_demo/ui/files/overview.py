"""The mood of a whole file: the answers first, then how each message was read."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
import streamlit as st

from emo_demo.formatting import counted, percent, shortened, signed
from emo_demo.heads.kinds import Scale
from emo_demo.review.findings import summary
from emo_demo.review.findings.answers import findings_of
from emo_demo.review.findings.moods import can_tell_upset
from emo_demo.review.findings.trust import left_unscored
from emo_demo.review.timeline import commonest
from emo_demo.review.verdicts import Verdicts
from emo_demo.ui.files import pieces
from emo_demo.ui.files.agreement import show_agreement
from emo_demo.ui.files.answers import show_answers, show_scope
from emo_demo.ui.files.details import MOST_LABELS, show_counts, show_details
from emo_demo.ui.shared import markup


def show_overview(verdicts: Verdicts) -> None:
    counts = dict(Counter(filter(None, verdicts.said)).most_common(MOST_LABELS))
    if not counts:
        pieces.show_figures(_figures(verdicts, counts))
        st.html(markup.notice("No row could be scored. Check the message column under Columns."))
        show_details(verdicts, [])
        return
    if can_tell_upset(verdicts.run.heads):
        findings = findings_of(verdicts)
        show_scope(findings, verdicts)
        if findings.rows:
            pieces.show_figures(summary.figures(findings))
            show_answers(findings, verdicts)
        st.html(markup.heading("Every row", "Whoever wrote it, and as the model read it."))
    else:
        pieces.say("For conversations, trends and themes, choose a checkpoint that reads emotions.")
    pieces.show_figures(_figures(verdicts, counts))
    columns = st.columns(1 + any(verdicts.labels))
    with columns[0], st.container(border=True, key="files_counts"):
        st.html(markup.heading("How the messages read"))
        show_counts(counts, int(verdicts.scored.sum()), verdicts.options)
    if any(verdicts.labels):
        with columns[1], st.container(border=True, key="files_agreement"):
            show_agreement(verdicts)
    title = "Typical words, correlations, lengths and languages"
    with st.expander(title, key="files_details", on_change="rerun") as details:
        pass
    if details.open:
        with details:
            show_details(verdicts, list(counts))


def _figures(verdicts: Verdicts, counts: Mapping[str, int]) -> Iterator[tuple[str, str, str]]:
    run, scored = verdicts.run, int(verdicts.scored.sum())
    left_out = left_unscored(verdicts)
    whole = "So far" if run.is_partial else "All of them"
    yield "Scored", counted(scored, "row"), f"Not scored: {left_out}" if left_out else whole
    if not scored:
        return
    top = commonest(filter(None, verdicts.said))
    part = f"{percent(max(counts.values()) / scored)} of the messages"
    if len(top) == 1:
        yield "Commonest", pieces.with_face(top[0]), part
    else:
        yield "Commonest", "A tie", f"{shortened(', '.join(top), 60)}: each {part}"
    for head, strength in run.strengths():
        if isinstance(head, Scale):
            mean = float(np.nanmean(strength))
            level = f"{head.level_name(round(mean))}, on {head.span}"
            yield f"Mean {head.name}", signed(mean, 1), level
        else:
            rows = int(run.flagged(head).sum())
            of_all = f"{percent(rows / scored, 1)} of the messages"
            yield f"Flagged as {head.adjective}", counted(rows, "row"), of_all
    if verdicts.confusion and any(verdicts.document.labels):
        share = verdicts.confusion.accuracy
        yield "Agrees with the labels", percent(share.value), pieces.with_interval(share)
    elif fair := verdicts.fair_accuracy():
        yield "Right on your random sample", percent(fair.value), pieces.with_interval(fair)
