"""Measure `emo-demo report` beside `emo-demo batch`, on the same tickets.

    python benchmarks/report.py MESSAGES

MESSAGES has one real message a line; anything after a tab is ignored. They are dealt into tickets
with dates, channels and assignees. Fails if the report takes over twice as long as the scoring.
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from itertools import cycle
from pathlib import Path

import typer

from emo_demo.terminal import print_table

_MOST_RATIO = 2
_ROWS_A_TICKET = 5


def main(messages: Path, rows: int = 100_000, model: str = "fast") -> None:
    lines = messages.read_text(encoding="utf-8").split("\n")
    texts = [line.split("\t")[0] for line in lines if line.strip()]
    with tempfile.TemporaryDirectory() as scratch:
        tickets = Path(scratch, "tickets.csv")
        _write_tickets(tickets, texts, rows)
        scoring, report = (
            _seconds(command, str(tickets), "-o", str(Path(scratch, out)), "--model", model)
            for command, out in (("batch", "results.csv"), ("report", "report.html"))
        )
    print_table(
        (f"{rows:,} rows", "batch", "report", "Ratio"),
        (
            (name, f"{theirs:.1f} s", f"{ours:.1f} s", f"{ours / theirs:.2f}")
            for name, theirs, ours in zip(("Clock", "Processor"), scoring, report, strict=True)
        ),
    )
    if report[0] > _MOST_RATIO * scoring[0]:
        raise typer.Exit(1)


def _write_tickets(path: Path, texts: list[str], rows: int) -> None:
    chance, start = random.Random(0), datetime(2026, 1, 1)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("ticket_id", "created_at", "channel", "assignee", "role", "message"))
        for row, text in zip(range(rows), cycle(texts)):
            ticket, turn = divmod(row, _ROWS_A_TICKET)
            sent = f"{start + timedelta(minutes=5 * row):%d/%m/%Y %H:%M}"
            channel, role = (
                chance.choice(("email", "chat", "phone")),
                ("customer", "agent")[turn % 2],
            )
            writer.writerow((ticket, sent, channel, f"Person {ticket % 25}", role, text))


def _seconds(*arguments: str) -> tuple[float, float]:
    """By the clock, and of the processor in all its processes."""
    started, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, "-m", "emo_demo", *arguments], check=True, capture_output=True)
    return time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])


if __name__ == "__main__":
    typer.run(main)
