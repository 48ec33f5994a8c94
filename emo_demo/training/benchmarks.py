"""The tests that `evaluate` runs on a folder of corpora, and which checkpoints each suits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from emo_demo import metrics
from emo_demo.analyzer import Analyzer
from emo_demo.errors import InputError
from emo_demo.labels import EMOCONTEXT, EMOJIFY, EMOTIONS
from emo_demo.models.scores import Score
from emo_demo.training import priors, scoring
from emo_demo.training.corpora.library import Library
from emo_demo.training.examples import Example, Split
from emo_demo.training.scoring import Measure, label_measure


def _has(head: str, *label_sets: Sequence[str]) -> Callable[[Analyzer], bool]:
    return lambda analyzer: (
        head in analyzer.heads and (not label_sets or analyzer.heads[head].labels in label_sets)
    )


def _is_general(analyzer: Analyzer) -> bool:
    """Like the default: meant for any text, not built for one corpus."""
    return _has("emotion", EMOTIONS)(analyzer) and {"valence", "toxicity", "emoji"} <= set(
        analyzer.heads
    )


@dataclass(frozen=True)
class Benchmark:
    name: str
    corpus: str
    measures: Sequence[Measure]
    suits: Callable[[Analyzer], bool] = _is_general
    keep: Callable[[Example], bool] = lambda _: True
    published: str = ""


_ACCURACY = label_measure("accuracy")
_THREE_EMOTIONS = label_measure("micro", EMOCONTEXT, leave_out="others", field="emocontext")
_MELD_PUBLISHED = "DialogueRNN 0.570, RoBERTa 0.620"

BENCHMARKS = (
    Benchmark(
        "Held-back chats (model-labelled)",
        "written",
        [_ACCURACY, scoring.SURE_SHARE, scoring.SURE_ACCURACY],
        keep=lambda example: len(example.turns) > 1,
    ),
    Benchmark(
        "Held-back rows (model-labelled)", "written", [_ACCURACY, scoring.EMOTION_CALIBRATION]
    ),
    Benchmark("Held-back support rows (model-labelled)", "written-support", [scoring.UPSET_AUC]),
    Benchmark(
        "GoEmotions Ekman, rows with one label",
        "goemotions-ekman",
        [label_measure("macro")],
        keep=lambda example: len(example.targets["emotion"]) == 1,
    ),
    Benchmark(
        "MELD",
        "meld",
        [label_measure("weighted")],
        _has("emotion", EMOTIONS),
        published=_MELD_PUBLISHED,
    ),
    Benchmark("MELD in four classes", "meld", [_THREE_EMOTIONS], _has("emotion", EMOCONTEXT)),
    Benchmark(
        "DailyDialog in four classes", "dailydialog", [_THREE_EMOTIONS], _has("emotion", EMOCONTEXT)
    ),
    Benchmark(
        "SemEval-2018 V-oc",
        "v-oc",
        [scoring.VALENCE_LEVEL],
        _has("valence"),
        published="BERT 0.805, the task's best 0.860",
    ),
    Benchmark("MELD sentiment", "meld", [scoring.VALENCE_SCORE]),
    Benchmark("XED, pleasant against unpleasant", "xed", [scoring.VALENCE_SCORE]),
    Benchmark(
        "Jigsaw", "jigsaw", [scoring.TOXICITY_AUC, scoring.TOXIC_CALIBRATION], _has("toxicity")
    ),
    Benchmark("Hatemoji", "hatemoji", [scoring.TOXIC_FLAGGED, scoring.HARMLESS_PASSED]),
    Benchmark(
        "Identity templates, held-out groups",
        "identity",
        [scoring.TOXIC_FLAGGED, scoring.HARMLESS_PASSED],
    ),
    Benchmark(
        "Emojify, unseen sentences",
        "emojify",
        [label_measure("accuracy", EMOJIFY, field="emoji")],
        _has("emoji", EMOJIFY),
    ),
)


def evaluate_corpora(analyzer: Analyzer, library: Library, split: Split) -> Iterator[Score]:
    """Every benchmark that suits the checkpoint and whose corpus is there."""
    suitable = [benchmark for benchmark in BENCHMARKS if benchmark.suits(analyzer)]
    if not suitable:
        raise InputError(f"No corpus has the labels of {analyzer.name}. Give a labelled file.")
    public = [
        benchmark.corpus for benchmark in suitable if not benchmark.corpus.startswith("written")
    ]
    if not any(map(library.has, public)):
        library.require(public)
    suffix = ", validation split" if split == "validation" else ""
    for benchmark in suitable:
        if library.has(benchmark.corpus) and (
            examples := list(filter(benchmark.keep, library.read(benchmark.corpus, split)))
        ):
            analyses = analyzer.analyze_many(example.turns for example in examples)
            for measure in benchmark.measures:
                yield measure.score(
                    benchmark.name + suffix, examples, analyses, benchmark.published
                )
    if _is_general(analyzer) and split == "test":
        yield from _with_corpus_priors(analyzer, library)


def _with_corpus_priors(analyzer: Analyzer, library: Library) -> Iterator[Score]:
    def without_neutral(labels: Sequence[str]) -> metrics.Metric:
        return metrics.f1(
            "micro", [place for place, label in enumerate(labels) if label != "neutral"]
        )

    offsets = partial(priors.with_offsets, analyzer)
    for corpus, name, metric, published, estimate in (
        (
            "goemotions-ekman",
            "GoEmotions Ekman, with its thresholds",
            "macro F1",
            "BERT 0.64",
            partial(priors.with_thresholds, analyzer),
        ),
        (
            "meld",
            "MELD, with its prior",
            "weighted F1",
            _MELD_PUBLISHED,
            partial(offsets, "emotion", lambda _: metrics.f1("weighted")),
        ),
        (
            "dailydialog",
            "DailyDialog, with its prior",
            "micro F1 without neutral",
            "DialogueRNN 0.560",
            partial(offsets, "emotion", without_neutral),
        ),
        (
            "tweeteval",
            "TweetEval emoji, with its prior",
            "macro F1",
            "LSTM 0.247, RoBERTa 0.309, both with a leak that we remove",
            partial(offsets, "emoji", lambda _: metrics.f1("macro")),
        ),
    ):
        if library.has(corpus):
            examples = library.read(corpus, "test")
            found = estimate(library.read(corpus, "validation"), examples)
            yield Score(name, metric, len(examples), found, published)
