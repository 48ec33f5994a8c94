from collections.abc import Iterator
from typing import Annotated

import typer

import emo_demo
from emo_demo.analysis import STATUS_SENTENCES, Analysis
from emo_demo.cli.options import AsJson, Model
from emo_demo.errors import InputError
from emo_demo.formatting import percent, probability
from emo_demo.heads.kinds import Choice
from emo_demo.terminal import print_json, print_table


def analyze(
    turns: Annotated[
        list[str], typer.Argument(metavar="TURN...", help="One to three turns, each in quotes.")
    ],
    model: Model = "default",
    as_json: AsJson = False,
) -> None:
    """Read one message, or the last turn of a chat."""
    analysis = emo_demo.load(model).analyze(*turns)
    if as_json:
        print_json(analysis.to_dict())
    elif analysis.status != "ok":
        raise InputError(STATUS_SENTENCES[analysis.status])
    else:
        print_table(None, _lines(analysis))


def _lines(analysis: Analysis) -> Iterator[tuple[str, str]]:
    if analysis.notice:
        yield "Note", analysis.notice
    for head, result in analysis.answers:
        if isinstance(head, Choice) and not result.sure:
            yield head.title, "not sure: {} or {}".format(*result.ranking)
        elif sentence := head.sentence(result):
            yield head.title, sentence
        if head.name in ("emotion", "toxicity"):
            shares = sorted(head.shares(result).items(), key=lambda pair: -pair[1])
            yield "", ", ".join(f"{label} {probability(share)}" for label, share in shares)
    for number, turn in enumerate(analysis.turns, start=1):
        tokens = " ".join(turn.tokens) if turn.status == "ok" else f"left out: {turn.status}"
        yield (
            f"Turn {number} ({percent(turn.weight)})" if len(analysis.turns) > 1 else "Tokens",
            tokens,
        )
