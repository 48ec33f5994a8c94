from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

import emo_demo
from emo_demo.analysis import STATUS_SENTENCES, Analysis
from emo_demo.cli.options import AsJson, Model
from emo_demo.cli.terminal import print_json, print_table
from emo_demo.errors import InputError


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
    if emotion := analysis.emotion:
        first, second = emotion.ranking[:2]
        yield "Emotion", first if emotion.sure else f"not sure: {first} or {second}"
        yield "", _shares({label: emotion.probabilities[label] for label in emotion.ranking})
    if analysis.emoji:
        yield "Emoji", " ".join(suggestion.emoji for suggestion in analysis.emoji)
    if analysis.valence:
        yield "Valence", f"{analysis.valence.score:+.1f}, on a scale of -3 to +3"
    if analysis.toxicity:
        yield "Toxicity", _shares(analysis.toxicity)
    for number, turn in enumerate(analysis.turns, start=1):
        tokens = " ".join(turn.tokens) if turn.status == "ok" else f"left out: {turn.status}"
        yield f"Turn {number} ({turn.weight:.0%})" if len(analysis.turns) > 1 else "Tokens", tokens


def _shares(scores: Mapping[str, float]) -> str:
    return ", ".join(f"{label} {score:.0%}" for label, score in scores.items())
