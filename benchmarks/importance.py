"""Is word importance faithful? Remove the words that it ranks first, and see what the label loses.

    python benchmarks/importance.py MESSAGES [--model NAME_OR_FOLDER]

MESSAGES is UTF-8 with one message a line; whatever follows a tab is ignored.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import emo_demo
from emo_demo.analysis import Analysis
from emo_demo.analyzer import Analyzer
from emo_demo.inspection.importance import (
    chances,
    without,
    word_attention,
    word_importance,
    word_spans,
)
from emo_demo.metrics import estimate, mean

SHORTEST = 6  # words, so that half of a message always remains
# Importance is defined by removing one word, so the first row cannot be lost. The others can.
AMOUNTS: dict[str, Callable[[int], int]] = {
    "1 word": lambda words: 1,
    "3 words": lambda words: 3,
    "Half the words": lambda words: words // 2,
}
COLUMNS = ("Most important", "Most attended", "Random", "Lead over attended", "Lead over random")


def falls(analyzer: Analyzer, analysis: Analysis, random: np.random.Generator) -> np.ndarray:
    """What the verdict's probability loses, as [amount, order of removal]. NaN if unreadable."""
    turn = analysis.turns[-1]
    spans = word_spans(turn)
    importance = word_importance(analyzer, analysis)
    change = {effect.span: effect.change for effect in importance.effects}
    scores = ([change.get(span, 0.0) for span in spans], word_attention(turn))
    # Shuffled first, so that ties fall by chance, as all do in a network with no attention.
    shuffled = random.permutation(len(spans)).tolist()
    orders = [sorted(shuffled, key=score.__getitem__, reverse=True) for score in scores]
    variants = [
        [without(turn.text, [spans[word] for word in order[: amount(len(spans))]])]
        for amount in AMOUNTS.values()
        for order in (*orders, shuffled)
    ]
    left = chances(analyzer, variants, importance.target)
    return (importance.probability - left).reshape(len(AMOUNTS), -1)


def main(
    messages: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    model: str = "default",
    sample: Annotated[int, typer.Option(min=1, help="How many messages to draw.")] = 1000,
) -> None:
    analyzer = emo_demo.load(model)
    lines = messages.read_text(encoding="utf-8-sig").splitlines()
    analyses = analyzer.analyze_many(line.split("\t")[0] for line in lines)
    usable = [found for found in analyses if len(word_spans(found.turns[-1])) >= SHORTEST]
    if not usable:
        raise typer.BadParameter(f"it has no English message of {SHORTEST} words or more.")
    random = np.random.default_rng(0)
    drawn = random.permutation(len(usable))[:sample]
    table = np.array([falls(analyzer, usable[row], random) for row in drawn])
    table = table[~np.isnan(table).any(axis=(1, 2))]

    print(f"{len(table):,} messages, checkpoint {analyzer.name}.")
    print("Mean fall in the verdict's probability; leads are paired, with 95% intervals.\n")
    print(f"| Removed | {' | '.join(COLUMNS)} |\n|{' --- |' * (len(COLUMNS) + 1)}")
    for amount, (important, *others) in zip(AMOUNTS, table.transpose(1, 2, 0), strict=True):
        cells = [f"{mean(fall):.3f}" for fall in (important, *others)]
        cells += [str(estimate(mean, important - fall)) for fall in others]
        print(f"| {amount} | {' | '.join(cells)} |")


if __name__ == "__main__":
    typer.run(main)
