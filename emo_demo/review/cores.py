"""Score chunks of rows on every core, in order, holding only a few at a time."""

import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import chain
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

import emo_demo
from emo_demo.errors import InputError
from emo_demo.files.rows import Row
from emo_demo.files.turns import Turns

if TYPE_CHECKING:  # a new process must not load PyTorch before it is prepared
    from emo_demo.analyzer import Analyzer

Chunk = Sequence[tuple[Row, Turns]]
Result = TypeVar("Result")
Scorer = Callable[["Analyzer", Sequence[Turns]], list[Result]]  # other processes import it by name

CHUNK_ROWS, CHUNK_CHARACTERS = 512, 100_000
SECONDS_TO_REPAY = 8  # of work for each further process, which takes about three to start
_MOST_BYTES_AHEAD, _BYTES_A_CELL = 40 * 2**20, 150
_CHUNKS_A_PROCESS, _MOST_WAITING_A_PROCESS = 2, 16


def score_chunks(
    analyzer: "Analyzer", chunks: Iterator[Chunk], jobs: int, score: Scorer[Result]
) -> Generator[tuple[Chunk, list[Result]]]:
    """This process is one of the `jobs`. The others start only if the work ahead repays them."""
    paces = []
    for _, chunk in zip(range(2), chunks, strict=False):  # the first may have to load something
        started = time.process_time()
        results = score(analyzer, _chats(chunk))
        paces.append(time.process_time() - started)
        yield chunk, results
    ahead, workers = _look_ahead(chunks, min(paces, default=0), jobs - 1)
    remaining = chain((ahead.popleft() for _ in range(len(ahead))), chunks)
    if not workers:
        yield from ((chunk, score(analyzer, _chats(chunk))) for chunk in remaining)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        yield from _shared_out(analyzer, remaining, pool, workers, score)
    except BrokenProcessPool as error:
        raise InputError(
            "A scoring process was stopped, perhaps for lack of memory, so nothing was saved: "
            "try again with fewer --jobs."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _look_ahead(chunks: Iterator[Chunk], pace: float, most: int) -> tuple[deque[Chunk], int]:
    """The chunks that were read, and how many more processes they call for."""
    ahead: deque[Chunk] = deque()
    size = 0
    for chunk in chunks:
        ahead.append(chunk)
        size += sum(len(cell) + _BYTES_A_CELL for row, _ in chunk for cell in row.cells)
        repaid = int(len(ahead) * pace / SECONDS_TO_REPAY)
        if repaid >= most or size > _MOST_BYTES_AHEAD:
            return ahead, most
    return ahead, int(len(ahead) * pace / SECONDS_TO_REPAY)


def _shared_out(
    analyzer: "Analyzer",
    chunks: Iterable[Chunk],
    pool: ProcessPoolExecutor,
    workers: int,
    score: Scorer[Result],
) -> Iterator[tuple[Chunk, list[Result]]]:
    waiting: deque[tuple[Chunk, Future[list[Result]]]] = deque()
    for chunk in chunks:
        if sum(not future.done() for _, future in waiting) < _CHUNKS_A_PROCESS * workers:
            future = pool.submit(_score_in_worker, score, analyzer.folder, _chats(chunk))
        else:
            future = Future()
            future.set_result(score(analyzer, _chats(chunk)))
        waiting.append((chunk, future))
        while waiting and (
            waiting[0][1].done() or len(waiting) > _MOST_WAITING_A_PROCESS * workers
        ):
            first, future = waiting.popleft()
            yield first, future.result()
    yield from ((chunk, future.result()) for chunk, future in waiting)


def _chats(chunk: Chunk) -> list[Turns]:
    return [turns for _, turns in chunk]


_load_once = cache(emo_demo.load)


def _score_in_worker(score: Scorer[Result], folder: Path, chats: Sequence[Turns]) -> list[Result]:
    return score(_load_once(folder), chats)


def _prepare_worker() -> None:
    """It leaves Ctrl+C to the command, and never outlives it."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow_parent, daemon=True).start()
