"""A checkpoint's `scores.json`: what `evaluate` writes and the Models page reads."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from emo_demo.errors import CheckpointError
from emo_demo.metrics import Estimate
from emo_demo.models.folder import SCORES


@dataclass(frozen=True)
class Score:
    test: str
    metric: str
    rows: int
    estimate: Estimate
    published: str = ""  # others' figures on the same test, where they are comparable
    labels: list[str] = field(default_factory=list)
    confusion: list[list[int]] = field(default_factory=list)  # [true label][predicted label]
    reliability: list[list[float]] = field(default_factory=list)  # see `metrics.reliability`


@dataclass(frozen=True)
class Report:
    scores: list[Score] = field(default_factory=list)  # the checkpoint's main test first
    messages_per_second: float | None = None


def read_report(folder: Path) -> Report:
    if not (folder / SCORES).exists():
        return Report()
    try:
        saved = json.loads((folder / SCORES).read_bytes())
        scores = [Score(**s | {"estimate": Estimate(**s["estimate"])}) for s in saved["scores"]]
        return Report(scores, saved["messages_per_second"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CheckpointError(
            f"The {SCORES} of {folder.name} is damaged. Delete it, and run evaluate with --save."
        ) from error


def save_report(folder: Path, report: Report) -> None:
    """Saved scores on other tests stay."""
    scores = {(s.test, s.metric): s for s in [*read_report(folder).scores, *report.scores]}
    lines = ",\n".join(json.dumps(asdict(score), ensure_ascii=False) for score in scores.values())
    speed = json.dumps(report.messages_per_second)
    draft = folder / f".{SCORES}"
    draft.write_text(f'{{"messages_per_second": {speed}, "scores": [\n{lines}\n]}}\n', "utf-8")
    draft.replace(folder / SCORES)
