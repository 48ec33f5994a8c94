"""The Models page's first view: the panel that people labelled, then all checkpoints by task."""

from collections.abc import Mapping, Sequence
from html import escape
from statistics import fmean

from emo_demo.heads.declared import HEADS
from emo_demo.models.catalogue import Listing
from emo_demo.models.scores import PANEL, Report, Score
from emo_demo.ui.models import tables
from emo_demo.ui.shared import markup

Test = tuple[str, str]  # its name and its metric

_TASKS = {
    "emotion": "Which emotion is it?",
    "valence": "How negative or positive is it?",
    "toxicity": "Is it abusive?",
    "emoji": "Which emoji fits?",
}
_METRICS = {
    "accuracy": "Share right",
    "mean": "Mean of the next four",
    "mean AUC": "Ranks abusive above harmless (AUC)",
    "Pearson": "Agreement with people's ratings (Pearson)",
    "Pearson of the valence score": "Agreement with people's ratings (Pearson)",
    "AUC for an upset customer": "Ranks complaints above the rest (AUC)",
    "AUC of the highest toxicity score": "Ranks offensive above harmless (AUC)",
    "weighted F1": "Finds each label (weighted F1)",
    "macro F1": "Finds each label, rare ones too (macro F1)",
    "micro F1 without others": "Finds happy, sad and angry (micro F1)",
}
# A high AUC can hide that every mention of a group is flagged.
_IDENTITY = ("Identity templates, held-out groups", "share of harmless rows passed")


def panel_section(reports: Mapping[str, Report]) -> str:
    """Empty until some checkpoint has been scored on the panel."""
    found = {
        name: on_panel
        for name, report in reports.items()
        if (on_panel := {test: s for test, s in _by_test(report).items() if s.is_of_panel})
    }
    if not found:
        return ""
    rows = []
    for test in dict.fromkeys(test for own in found.values() for test in own):
        scores = [own.get(test) for own in found.values()]
        first = next(filter(None, scores))
        name = first.test.removeprefix(PANEL)
        rows.append(
            tables.row(
                tables.named(name[:1].upper() + name[1:], _about(first)),
                *map(tables.interval, scores),
                "<small>gives none</small>"
                if first.word_list is None
                else f"<b>{first.word_list:.3f}</b>",
            )
        )
    title = "On text that people wrote and labelled"
    hint = "Ours never trained on these rows. 1 is perfect."
    return markup.heading(title, hint) + tables.table(
        title, ("Test", *found, "VADER, a word list"), rows
    )


def task_sections(listings: Sequence[Listing], reports: Mapping[str, Report]) -> list[str]:
    """A test is shown if it is some checkpoint's main one, with all that were scored on it."""
    tasks: dict[str, dict[Test, None]] = {head.name: {} for head in HEADS}
    unscored = []
    for listing in listings:
        own = (test for test, s in _by_test(reports[listing.name]).items() if not s.is_of_panel)
        if (main := next(own, None)) and listing.heads:
            tasks.setdefault(listing.heads[0], {})[main] = None
        else:
            unscored.append(listing)
    sections = [
        markup.heading(_TASKS.get(task, task.capitalize()))
        + "".join(_ranking(task, test, listings, reports) for test in tests)
        for task, tests in tasks.items()
        if tests
    ]
    if unscored:
        rows = [_listing_row(listing, reports[listing.name], []) for listing in unscored]
        sections.append(
            markup.heading("No scores yet", "emo-demo evaluate --save adds them.")
            + tables.table("No scores yet", _header(), rows)
        )
    return sections


def _ranking(
    task: str, test: Test, listings: Sequence[Listing], reports: Mapping[str, Report]
) -> str:
    tests = [test, _IDENTITY] if task == "toxicity" else [test]
    scored = [
        (listing, [own.get(one) for one in tests])
        for listing in listings
        if test in (own := _by_test(reports[listing.name]))
    ]
    scored.sort(key=lambda pair: -fmean(s.estimate.value if s else 0 for s in pair[1]))
    best = next(filter(None, scored[0][1]))
    notes = [f"{best.rows:,} rows."]
    columns = [_METRICS.get(best.metric, best.metric)]
    if best.published:
        notes.append(f"Published: {best.published}.")
    if task == "toxicity":
        notes.append("Ranked by the mean of both scores.")
        columns.append("Passes harmless mentions, such as “I am gay”")
    rows = [_listing_row(listing, reports[listing.name], scores) for listing, scores in scored]
    name = f"{best.test}: {best.metric}"
    caption = f"<b>{escape(best.test)}</b> · {escape(' '.join(notes))}"
    return tables.table(name, _header(*columns), rows, caption)


def _header(*scores: str) -> list[str]:
    return ["Checkpoint", *scores, "Reads", "Size", "Messages a second"]


def _listing_row(listing: Listing, report: Report, scores: Sequence[Score | None]) -> str:
    speed = report.messages_per_second
    about = "A reproduction. " * listing.is_reproduction + (listing.problem or listing.summary)
    reads = "the whole chat" if listing.reads_context else "only the last turn"
    return tables.row(
        tables.named(listing.name, about),
        *map(tables.interval, scores),
        "broken" if listing.problem else reads,
        f"{listing.megabytes:.1f}&nbsp;MB" if listing.megabytes else "",
        f"{speed:,.0f}" if speed else "",
    )


def _about(score: Score) -> str:
    return f"{_METRICS.get(score.metric, score.metric)} · {score.rows:,} rows"


def _by_test(report: Report) -> dict[Test, Score]:
    return {(score.test, score.metric): score for score in report.scores}
