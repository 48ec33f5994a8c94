"""A file's findings as one page to send."""

from collections.abc import Iterator

from emo_demo.formatting import shortened
from emo_demo.reports import parts
from emo_demo.reports.sheet import section, sheet
from emo_demo.review.findings import summary, trust
from emo_demo.review.findings.answers import Findings
from emo_demo.review.verdicts import Verdicts

_MOST_CONVERSATIONS = 10


def findings_sheet(findings: Findings, verdicts: Verdicts) -> str:
    caveats = (
        f"Emo Demo read each message with the checkpoint “{verdicts.run.name}”. A model can be "
        "wrong, most of all about sarcasm and polite complaints: read a conversation before you "
        "act on it.",
        *trust.on_its_tests(verdicts.run.folder),
        *trust.on_this_file(verdicts),
        f"{summary.UPSET_MEANS} A ? marks an unsure verdict. The intervals allow for chance, and "
        "not for the model's mistakes. Themes go by the words used.",
        summary.whose_note(findings.outline),
        summary.date_note(findings),
    )
    title = f"The mood in {shortened(findings.document.table.name, 80)}"
    subtitle = f"{summary.scope(findings)} Read by the checkpoint “{verdicts.run.name}”."
    return sheet(title, subtitle, "".join(_sections(findings)), caveats)


def _sections(findings: Findings) -> Iterator[str]:
    yield parts.figures(summary.figures(findings))
    halves = []
    for found in findings.groupings:
        rows = "".join(parts.group_rows(found)) + parts.remark(summary.standout(found))
        halves.append(section(*parts.group_heading(found), rows))
    if trend := findings.trend:
        yield section(*parts.trend_heading(trend), parts.trend_chart(trend))
    yield f'<div class="emo-halves">{"".join(halves)}</div>' * bool(halves)
    themes = "".join(parts.theme(t, len(findings.themes[0].rows), 1) for t in findings.themes)
    listing = f'<div class="emo-halves">{themes}</div>' if themes else parts.no_themes(findings)
    yield section(*parts.themes_heading(findings), listing)
    heading, conversations = parts.worst(findings)
    if shown := conversations[:_MOST_CONVERSATIONS]:
        more = f" These are the first {len(shown)} of {len(conversations):,}."
        hint = heading.hint + more * (len(shown) < len(conversations))
        listing = "".join(parts.conversation(findings, found) for found in shown)
        yield section(heading.title, hint, listing)
