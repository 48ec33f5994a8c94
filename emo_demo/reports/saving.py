"""Score a file, and save its findings as a page or its conversations as a table."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import emo_demo
from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices, describe_columns
from emo_demo.files.dates import DateOrder, possible_orders
from emo_demo.files.destination import Destination
from emo_demo.files.labelled import labelled_columns
from emo_demo.files.proposals import chat_hints
from emo_demo.files.rows import Table, no_rows, within_limits
from emo_demo.files.tables import stream_table
from emo_demo.files.writing import WRITERS, to_bytes
from emo_demo.reports.findings_sheet import findings_sheet
from emo_demo.review.document import Document
from emo_demo.review.findings import summary, trust
from emo_demo.review.findings.answers import Findings
from emo_demo.review.findings.moods import can_tell_upset
from emo_demo.review.findings.outline import Outline
from emo_demo.review.findings.sides import check_agents
from emo_demo.review.questions import Questions
from emo_demo.review.verdicts import Verdicts

PAGE = ".html"


def report_bytes(suffix: str, findings: Findings, verdicts: Verdicts) -> bytes:
    if suffix == PAGE:
        return findings_sheet(findings, verdicts).encode(errors="replace")
    return to_bytes(suffix, *summary.conversation_table(findings))


def report_file(
    source: Path,
    out: Path,
    model: str,
    choices: ColumnChoices,
    questions: Questions,
    *,
    ask_order: Callable[[str], DateOrder | None],
    on_progress: Callable[[int], None],
    force: bool = False,
    jobs: int = 1,
) -> tuple[Findings, list[str]]:
    """With what was guessed or left out. What can be refused is, before any row is scored."""
    if (suffix := out.suffix.lower()) not in (PAGE, *WRITERS):
        raise InputError(f"Cannot write {out.name}: end its name in {PAGE}, .csv or .xlsx.")
    destination = Destination(out, source, "report", force)
    destination.check()
    table = _read(source)
    columns = labelled_columns(table, choices)
    _, doubt = possible_orders(map(columns.time_of, table.rows), None)
    if doubt and not columns.date_order:
        columns = replace(columns, date_order=ask_order(doubt))
    document = Document(table, columns)
    check_agents(document, questions.agents)
    outline = Outline(document, questions)
    with destination.open() as file:
        analyzer = emo_demo.load(model)
        if not can_tell_upset(analyzer.declarations):
            raise InputError(
                f"{analyzer.name} does not read anger or sadness, so it cannot tell who is upset: "
                "choose default or fast with --model."
            )
        run = document.run_of(analyzer)
        for done in document.score(analyzer, run, jobs):
            on_progress(done)
        verdicts = Verdicts(document, run, {})
        findings = Findings(outline, verdicts)
        if not findings.rows:
            raise InputError(
                f"No message of {table.name} that counts could be scored "
                f"({trust.left_unscored(verdicts) or 'there is none'}): check --text and --whose."
            )
        file.write(report_bytes(suffix, findings, verdicts))
    unscored = trust.left_unscored(verdicts)
    notes = [
        f"Read {describe_columns(table.header, columns)}.",
        *document.notes,
        *chat_hints(table, columns),
        summary.whose_note(outline),
        summary.date_note(findings),
        f"Not scored: {unscored}." * bool(unscored),
    ]
    return findings, list(filter(None, notes))


def _read(source: Path) -> Table:
    with stream_table(source) as stream:
        rows = list(within_limits(source.name, stream.rows))
    if not rows:
        raise no_rows(source.name)
    return Table(source.name, stream.header, rows, stream.notes)
