"""Score a file's rows a little at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

import emo_demo
from emo_demo.analyzer import Analyzer
from emo_demo.chunks import chunks
from emo_demo.files.columns import ColumnChoices, describe_columns
from emo_demo.files.destination import Destination
from emo_demo.files.labelled import labelled_columns
from emo_demo.files.proposals import SAMPLE_ROWS, chat_hints
from emo_demo.files.results import Value, joined_header, result_names, result_values
from emo_demo.files.rows import Table, no_rows
from emo_demo.files.tables import stream_table
from emo_demo.files.turns import Context, Turns
from emo_demo.files.writing import writer_for
from emo_demo.review.cores import CHUNK_CHARACTERS, CHUNK_ROWS, score_chunks


@dataclass(frozen=True)
class Summary:
    columns: str
    notes: list[str]
    statuses: Counter[str]
    emotions: Counter[str]


def score_file(
    source: Path,
    out: Path,
    model: str,
    choices: ColumnChoices,
    on_progress: Callable[[int], None],
    force: bool = False,
    jobs: int = 1,
) -> Summary:
    """Streams from one file to the other. What can be refused is, before any row is scored."""
    write = writer_for(out)
    destination = Destination(out, source, "batch", force)
    destination.check()
    with stream_table(source) as table, destination.open() as file:
        sample = list(islice(table.rows, SAMPLE_ROWS))
        if not sample:
            raise no_rows(source.name)
        beginning = Table(source.name, table.header, sample, table.notes)
        columns = labelled_columns(beginning, choices)
        analyzer = emo_demo.load(model)
        context = Context(replace(table, rows=chain(sample, table.rows)), columns)
        table.notes.extend(context.notes + chat_hints(beginning, columns))
        names = result_names(analyzer.declarations)
        summary = Summary(
            describe_columns(table.header, columns), table.notes, Counter(), Counter()
        )

        parts = score_chunks(analyzer, chunks(context, CHUNK_ROWS, CHUNK_CHARACTERS), jobs, _values)

        def scored() -> Iterator[list[Value]]:
            for chunk, results in parts:
                for (row, _), values in zip(chunk, results, strict=True):
                    yield [*row.cells, *values]
                    found = dict(zip(names, values, strict=True))
                    summary.statuses[str(found["status"])] += 1
                    if emotion := found.get("emotion"):
                        summary.emotions[str(emotion)] += 1
                on_progress(summary.statuses.total())

        with closing(parts):
            write(file, joined_header(table.header, names), scored())
    return summary


def _values(analyzer: Analyzer, chats: Sequence[Turns]) -> list[list[Value]]:
    names = result_names(analyzer.declarations)
    return [result_values(analysis, names) for analysis in analyzer.analyze_many(chats)]
