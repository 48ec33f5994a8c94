"""All the findings about one file, each worked out when it is first asked for."""

from datetime import date
from functools import cached_property

import numpy as np

from emo_demo.review.findings.conversations import Conversation, worst_first
from emo_demo.review.findings.groups import Grouping, group_by
from emo_demo.review.findings.moods import Moods
from emo_demo.review.findings.outline import Outline
from emo_demo.review.findings.rates import Rate, Rates
from emo_demo.review.findings.themes import Theme, find_themes
from emo_demo.review.findings.trends import Trend, find_trend
from emo_demo.review.verdicts import Verdicts


class Findings:
    """They are about the messages that count: those of the chosen side that could be scored."""

    def __init__(self, outline: Outline, verdicts: Verdicts) -> None:
        self.outline, self.document = outline, outline.document
        self.is_partial = verdicts.run.is_partial
        self.moods = Moods.of(verdicts)
        self._counts = outline.included & self.moods.scored
        self.rows: list[int] = np.flatnonzero(self._counts).tolist()
        self.upset_rows: list[int] = np.flatnonzero(self._counts & self.moods.upset).tolist()
        self.unsure = int((self._counts & self.moods.unsure).sum())
        self._rates = Rates(outline.chats, self.moods.upset, self._counts)

    def text(self, row: int) -> str:
        return self.document.turns[row][-1]

    @cached_property
    def rate(self) -> Rate:
        """Only if some message counts."""
        return self._rates.of(self.rows)

    @cached_property
    def conversations(self) -> list[Conversation]:
        return worst_first(self.outline.chats, self.moods, self._counts.tolist())

    @cached_property
    def themes(self) -> list[Theme]:
        return find_themes({row: self.text(row) for row in self.upset_rows}, self.moods.valences)

    @cached_property
    def days(self) -> dict[int, date]:
        times = self.outline.times
        return {row: moment.date() for row in self.rows if (moment := times[row])}

    @cached_property
    def trend(self) -> Trend | None:
        return find_trend(self.days, self._rates)

    @cached_property
    def groupings(self) -> list[Grouping]:
        outline = self.outline
        return [group_by(name, outline.values(name), self.rows, self._rates) for name in outline.by]


def findings_of(verdicts: Verdicts) -> Findings:
    """Kept with the run until the rows, the columns, the questions or a correction change."""
    document, run = verdicts.document, verdicts.run
    state = (run.done, document.columns, document.questions, hash(tuple(verdicts.corrected)))
    if run.summaries.get("findings", (None,))[0] != state:
        run.summaries["findings"] = state, Findings(outline_of(verdicts), verdicts)
    findings: Findings = run.summaries["findings"][1]
    return findings


def outline_of(verdicts: Verdicts) -> Outline:
    document, kept = verdicts.document, verdicts.run.summaries
    state = (document.columns, document.questions)
    if kept.get("outline", (None,))[0] != state:
        kept["outline"] = state, Outline(document, document.questions)
    outline: Outline = kept["outline"][1]
    return outline
