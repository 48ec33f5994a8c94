"""A stage's batches in order. All their chance follows from the seed and the step."""

import multiprocessing
import pickle
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.training.batches import Batch
from emo_demo.training.tasks import Task

_WORKERS = 6  # enough to keep a GPU busy


class Step(NamedTuple):
    task: int
    batch: Batch
    seed: int  # for the network's own chance


@dataclass
class Feed(IterableDataset[Step]):
    checkpoint: Checkpoint
    tasks: Sequence[Task]
    seed: int
    name: str
    steps: range  # those still to take

    def __iter__(self) -> Iterator[Step]:
        worker = get_worker_info()
        own = self.steps[worker.id :: worker.num_workers] if worker else self.steps
        shares = [task.share for task in self.tasks]
        plan = random.Random(self.seed).choices(range(len(shares)), shares, k=self.steps.stop)
        batches = [task.batches(self.seed) for task in self.tasks]
        for step, index in enumerate(plan):
            rows = next(batches[index])
            if step in own:
                chance = random.Random(f"{self.seed} {self.name} {step}")
                seed = chance.getrandbits(32)
                yield Step(index, self.tasks[index].prepare(self.checkpoint, rows, chance), seed)

    def from_workers(self) -> Iterator[Step]:
        """The same steps, made ahead in forked processes where the system has those."""
        if "fork" not in multiprocessing.get_all_start_methods():
            return iter(self)
        # As bytes, since sharing a step's many small tensors one by one is slower.
        loader = DataLoader(
            self,
            batch_size=None,
            num_workers=min(_WORKERS, multiprocessing.cpu_count()),
            collate_fn=pickle.dumps,
            multiprocessing_context="fork",
            prefetch_factor=8,
        )
        return map(pickle.loads, loader)
