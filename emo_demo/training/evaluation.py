"""Score a checkpoint, through the public `Analyzer`, on the corpora or on one labelled file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from emo_demo import inspection
from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.files.labelled import read_labelled
from emo_demo.labels import EMOCONTEXT, EMOTIONS
from emo_demo.metrics import Estimate
from emo_demo.training.corpora.library import Library
from emo_demo.training.examples import Example, Split, evenly
from emo_demo.training.scoring import (
    EMOTION_ACCURACY,
    TOXICITY_AUC,
    VALENCE_PEARSON,
    Measure,
    emotion_f1,
)


@dataclass(frozen=True)
class Score:
    test: str
    metric: str
    rows: int
    estimate: Estimate


@dataclass(frozen=True)
class Benchmark:
    name: str
    corpus: str
    measure: Measure
    keep: Callable[[Example], bool] = lambda _: True


BENCHMARKS = (
    Benchmark(
        "GoEmotions Ekman, rows with one label",
        "goemotions-ekman",
        emotion_f1("macro"),
        keep=lambda example: len(example.targets["emotion"]) == 1,
    ),
    Benchmark("MELD", "meld", emotion_f1("weighted")),
    Benchmark("DailyDialog", "dailydialog", emotion_f1("micro", leave_out="neutral")),
    Benchmark("SemEval-2018 V-oc", "v-oc", VALENCE_PEARSON),
    Benchmark("Jigsaw", "jigsaw", TOXICITY_AUC),
)


def evaluate_corpora(analyzer: Analyzer, library: Library, split: Split) -> Iterator[Score]:
    """Every benchmark whose corpus is there and whose head the checkpoint has."""
    has_emotions = "emotion" in analyzer.heads and analyzer.heads["emotion"].labels == EMOTIONS
    fitting = [
        benchmark
        for benchmark in BENCHMARKS
        if (
            has_emotions
            if benchmark.measure.head == "emotion"
            else benchmark.measure.head in analyzer.heads
        )
    ]
    present = [benchmark for benchmark in fitting if library.has(benchmark.corpus)]
    if not present:
        library.require(benchmark.corpus for benchmark in fitting)
        raise InputError(
            f"No corpus has the labels of {analyzer.name}. Give a labelled file instead."
        )
    for benchmark in present:
        examples = list(filter(benchmark.keep, library.read(benchmark.corpus, split)))
        yield from _scores(analyzer, benchmark.name, examples, [benchmark.measure])
    if has_emotions:
        for name in ("chats.tsv", "context_pairs.tsv", "messages.tsv"):
            examples = _file_examples(Path(inspection.__file__).parent / "builtin" / name)
            yield from _scores(analyzer, f"Development set {name}", examples, [EMOTION_ACCURACY])


def evaluate_file(analyzer: Analyzer, path: Path) -> Iterator[Score]:
    if "emotion" not in analyzer.heads:
        raise InputError(
            f"{analyzer.name} has no emotion head to score. Choose another with --model."
        )
    examples = _file_examples(path)
    found = {label for example in examples for label in example.targets["emotion"]}
    labels = analyzer.heads["emotion"].labels
    if not found:
        raise InputError(f"{path.name} has no labelled rows. Fill in its label column.")
    if found <= set(EMOCONTEXT) and labels in (EMOTIONS, EMOCONTEXT):
        measures = [emotion_f1("micro", EMOCONTEXT, leave_out="others", field="emocontext")]
    elif found <= set(labels):
        measures = [emotion_f1("accuracy", labels), emotion_f1("macro", labels)]
    else:
        raise InputError(
            f"{path.name} has labels that {analyzer.name} does not know: "
            f"{', '.join(sorted(found - set(labels))[:10])}. Use {', '.join(labels)}."
        )
    return _scores(analyzer, path.name, examples, measures)


def _file_examples(path: Path) -> list[Example]:
    return [Example(row.turns, {"emotion": evenly(row.labels)}) for row in read_labelled(path)]


def _scores(
    analyzer: Analyzer, test: str, examples: Sequence[Example], measures: Sequence[Measure]
) -> Iterator[Score]:
    analyses = analyzer.analyze_many(example.turns for example in examples)
    for measure in measures:
        yield Score(test, measure.name, len(examples), measure.estimate(examples, analyses))
