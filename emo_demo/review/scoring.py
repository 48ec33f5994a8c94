"""Score open files in the background, without keeping anyone else waiting.

One thread serves every visitor. Files take turns in short steps, it rests while the server has
other work, and a file that nobody is watching waits.
"""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Lock

from emo_demo.review.run import Run

BRIEF_SECONDS = 2  # so little work is done without a rest, and shown all at once
_UNWATCHED_SECONDS = 150  # a browser wakes a hidden tab once a minute
_REST_SECONDS, _MOST_RESTS = 0.01, 40

_thread = ThreadPoolExecutor(1, "scoring")


class Scoring:
    """One file's place in the line. It has one, however many tabs and checkpoints ask."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self._rows, self._until = 0, 0.0
        self._turn: Future[None] | None = None
        self._lock = Lock()

    def ask(self, run: Run, rows: int, timeout: float = 0) -> None:
        """Keep asking until `rows` are done. Waits for one step, and raises what a step raised."""
        with self._lock:
            self._run, self._rows = run, rows
            self._until = time.monotonic() + _UNWATCHED_SECONDS
            if (turn := self._turn) and turn.done():
                self._turn = None
                turn.result()
            self._turn = turn = self._turn or _thread.submit(self._take_turn)
        wait([turn], timeout)

    def stop(self) -> None:
        self._run = None

    def _take_turn(self) -> None:
        if (run := self._run) and run.done < self._rows and time.monotonic() < self._until:
            run.step()
            if run.is_timed and run.seconds_left(self._rows) > BRIEF_SECONDS:
                _give_way()
            with self._lock:
                self._turn = _thread.submit(self._take_turn)


def _give_way() -> None:
    """Python runs one thread at a time, so rest for as long as the others use the processor."""
    for _ in range(_MOST_RESTS):
        before = time.process_time()
        time.sleep(_REST_SECONDS)
        if time.process_time() - before < _REST_SECONDS / 5:
            return
