"""The one trainer: seeded, resumable, with a progress bar."""

import hashlib
import io
import json
import random
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

import torch
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TextColumn

from emo_demo.errors import CheckpointError
from emo_demo.models.checkpoint import Checkpoint, refuse_existing
from emo_demo.models.folder import CARD, HISTORY
from emo_demo.training.tasks import Task

_SECONDS_BETWEEN_SAVES = 30
_STEPS_BETWEEN_AVERAGES = 10
_WARM_UP = 0.05


@dataclass(frozen=True)
class Stage:
    name: str
    tasks: Sequence[Task]
    steps: int
    learning_rate: float = 1e-3
    weight_decay: float = 0.0  # with none, AdamW is plain Adam
    schedule: Literal["constant", "triangle"] = "constant"
    # Named validation scores. The first, for which higher must be better, picks the best weights.
    validate: Callable[[Checkpoint], Mapping[str, float]] | None = None
    validations: int = 5
    keep: Literal["last", "best", "average"] = "last"
    half_precision: bool = False
    # Submodules that learn at another rate than `learning_rate`.
    own_rates: Mapping[str, float] = field(default_factory=dict)


def half_precision(wanted: bool = True) -> torch.autocast:
    """Only where the processor computes in bfloat16. Elsewhere it would be slower."""
    is_native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast("cpu", enabled=wanted and is_native)


class Trainer:
    """Runs a recipe's stages. Until `save`, its state lies in a hidden folder beside `out`."""

    def __init__(self, out: Path, seed: int = 0) -> None:
        refuse_existing(out)
        self.out, self.seed = out, seed
        self.history: list[dict[str, Any]] = []
        self.console = Console(stderr=True, markup=False, highlight=False)
        self._partial = out.with_name(f".{out.name}.partial")
        self._lineage = hashlib.sha256(str(seed).encode())
        torch.set_num_threads(1)
        torch.manual_seed(seed)

    def fit(self, checkpoint: Checkpoint, stage: Stage) -> None:
        """Train the network's unfrozen parameters in place, from where an earlier run stopped."""
        run = _Run(checkpoint, stage, self.seed)
        saved = self._state_file(checkpoint, stage)
        if saved.exists():
            run.restore(torch.load(saved, weights_only=True))
            self.console.print(f"{stage.name}: resuming after step {run.step}")
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        loss_column = TextColumn("loss {task.fields[loss]:.3f}")
        saved_at = time.monotonic()
        with Progress(*columns, loss_column, console=self.console) as progress:
            bar = progress.add_task(stage.name, total=stage.steps, completed=run.step, loss=0.0)
            while run.step < stage.steps:
                progress.update(bar, advance=1, loss=run.advance())
                if run.is_due_for_validation():
                    self.console.print(_describe(run.validate()))
                if run.step == stage.steps or time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    _keep(run.state(), saved)
                    saved_at = time.monotonic()
        run.finish()
        self.history += run.history
        torch.manual_seed(self.seed + len(self.history))  # what follows is the same after a resume

    def save(
        self, checkpoint: Checkpoint, card: str, files: Mapping[str, str] | None = None
    ) -> None:
        history = json.dumps(self.history, indent=1)
        checkpoint.save(self.out, {CARD: card, HISTORY: history, **(files or {})})
        shutil.rmtree(self._partial, ignore_errors=True)

    def _state_file(self, checkpoint: Checkpoint, stage: Stage) -> Path:
        """Named after all that led here, so that a changed run never resumes another's state."""
        settings = {
            key: value for key, value in vars(stage).items() if key not in ("tasks", "validate")
        }
        self._lineage.update(repr((checkpoint.config, settings)).encode())
        for task in stage.tasks:
            self._lineage.update(repr((task.share, task.batch_size, task.rows)).encode())
        for values in checkpoint.network.state_dict().values():
            self._lineage.update(values.numpy().tobytes())
        try:
            self._partial.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CheckpointError(
                f"Could not write in {self.out.parent}: {error.strerror}. Choose another --out."
            ) from error
        return self._partial / f"{self._lineage.hexdigest()[:16]}.state"


class _Run:
    """One stage in progress. All chance follows from the seed and the step."""

    def __init__(self, checkpoint: Checkpoint, stage: Stage, seed: int) -> None:
        self.checkpoint, self.stage, self.seed = checkpoint, stage, seed
        self.network = checkpoint.network
        self.parameters = [p for p in self.network.parameters() if p.requires_grad]
        self.optimizer = torch.optim.AdamW(
            self._groups(), weight_decay=stage.weight_decay, fused=True
        )
        self.kept = [parameter.detach().clone() for parameter in self.parameters]
        shares = [task.share for task in stage.tasks]
        self.plan = random.Random(seed).choices(range(len(shares)), shares, k=stage.steps)
        self.batches = [task.batches(seed) for task in stage.tasks]
        self.step = 0
        self.losses: list[float] = []
        self.history: list[dict[str, Any]] = []
        self.best = -float("inf")

    def _groups(self) -> list[dict[str, Any]]:
        own_rates = {
            parameter: rate
            for name, rate in self.stage.own_rates.items()
            for parameter in self.network.get_submodule(name).parameters()
        }
        by_rate: dict[float, list[torch.Tensor]] = {}
        for parameter in self.parameters:
            rate = own_rates.get(parameter, self.stage.learning_rate)
            by_rate.setdefault(rate, []).append(parameter)
        return [{"params": group, "peak": rate} for rate, group in by_rate.items()]

    def advance(self) -> float:
        """Take one step, and return the recent loss."""
        chance = random.Random(f"{self.seed} {self.stage.name} {self.step}")
        torch.manual_seed(chance.getrandbits(32))
        index = self.plan[self.step]
        self.step += 1
        self.network.train()
        task = self.stage.tasks[index]
        with half_precision(self.stage.half_precision):
            loss = task.loss(self.checkpoint, next(self.batches[index]), chance)
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.parameters, 2.0, foreach=True)
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * self._share_of_peak()
        self.optimizer.step()
        if self.stage.keep == "average" and self.step % _STEPS_BETWEEN_AVERAGES == 0:
            # A moving average that reaches back over about a tenth of the steps so far.
            with torch.no_grad():
                for kept, parameter in zip(self.kept, self.parameters, strict=True):
                    kept.lerp_(parameter, min(1.0, 10 * _STEPS_BETWEEN_AVERAGES / self.step))
        self.losses.append(loss.item())
        return fmean(self.losses[-100:])

    def _share_of_peak(self) -> float:
        if self.stage.schedule == "constant":
            return 1.0
        done = self.step / (self.stage.steps + 1)
        return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))

    def is_due_for_validation(self) -> bool:
        return self.step * self.stage.validations % self.stage.steps < self.stage.validations

    def validate(self) -> dict[str, Any]:
        self.network.eval()
        scores = dict(self.stage.validate(self.checkpoint)) if self.stage.validate else {}
        if self.stage.keep == "best" and (score := next(iter(scores.values()))) > self.best:
            self.best = score
            self.kept = [parameter.detach().clone() for parameter in self.parameters]
        record = {"stage": self.stage.name, "step": self.step, "loss": round(fmean(self.losses), 4)}
        self.history.append(record | {"validation": {k: round(v, 4) for k, v in scores.items()}})
        self.losses = []
        return self.history[-1]

    def finish(self) -> None:
        self.network.eval()
        if self.stage.keep != "last":
            for parameter, kept in zip(self.parameters, self.kept, strict=True):
                parameter.data.copy_(kept)

    def state(self) -> dict[str, Any]:
        plain = {
            name: getattr(self, name) for name in ("step", "losses", "history", "best", "kept")
        }
        return plain | {
            "network": self.network.state_dict(),
            "optimizer": self.optimizer.state_dict(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state.pop("network"))
        self.optimizer.load_state_dict(state.pop("optimizer"))
        vars(self).update(state)
        for index in self.plan[: self.step]:
            next(self.batches[index])


def _keep(state: Mapping[str, Any], file: Path) -> None:
    """The last good state stays until the new one is whole."""
    buffer, draft = io.BytesIO(), file.with_suffix(".new")
    torch.save(state, buffer)
    try:
        draft.write_bytes(buffer.getbuffer())
        draft.replace(file)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise CheckpointError(
            f"Could not save progress in {file.parent}: {error.strerror}. "
            "Free some space, and repeat the command to resume."
        ) from error


def _describe(record: Mapping[str, Any]) -> str:
    scores = ", ".join(f"{name} {value:.3f}" for name, value in record["validation"].items())
    trained = f"{record['stage']}, step {record['step']}: loss {record['loss']:.3f}"
    return f"{trained}; validation {scores}" if scores else trained
