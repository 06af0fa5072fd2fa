"""The one thread on which all analysis runs, so that features need no locks."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from enum import IntEnum
from typing import Any, TypeVar

Result = TypeVar("Result")
FEW_JOBS = 64
# An editor's requests come in bursts. Background work waits for a gap this long, so that it delays at most the first.
LULL_SECONDS = 0.02


class Priority(IntEnum):
    REQUEST = 0  # the writer is waiting, and the work is local: hover, completion
    DIAGNOSTICS = 1
    DOCUMENT = 2  # requests that read a whole document: lenses, semantic tokens
    BACKGROUND = 3
    IDLE = 4


class Cancelled(BaseException):
    """Unwinds a cancelled job. Not an `Exception`, so that handlers for failures let it pass."""


class Job(Future[Result]):
    """Stays pending while it runs, so that `cancel` succeeds at any moment and takes effect at a checkpoint."""

    def __init__(self, work: Callable[[], Result], priority: Priority) -> None:
        super().__init__()
        self.priority = priority
        self._work: Callable[[], Result] | None = work

    def cancel(self) -> bool:
        self._work = None  # a job that waits for its time must not keep a document alive
        return super().cancel()

    def run(self) -> None:
        work, self._work = self._work, None
        with suppress(InvalidStateError):
            try:
                if work is not None:
                    self.set_result(work())
            except Cancelled:
                self.cancel()
            except Exception as error:
                self.set_exception(error)
            except BaseException as error:  # such as a panic in a Rust extension, which must not end the thread
                self.set_exception(RuntimeError(repr(error)))


class Worker(threading.Thread):
    """Runs jobs by priority, then in order of arrival."""

    def __init__(self) -> None:
        super().__init__(name="worker", daemon=True)
        self._changed = threading.Condition()
        self._order = itertools.count()
        self._ready: list[tuple[Priority, int, Job[Any]]] = []
        self._delayed: list[tuple[float, int, Job[Any]]] = []
        self._running: list[Job[Any]] = []  # each has made way, at a checkpoint, for the next
        self._crowded = FEW_JOBS
        self._last_urgent = 0.0
        self._stopped = False

    def submit(self, work: Callable[[], Result], priority: Priority, delay: float = 0) -> Job[Result]:
        job = Job(work, priority)
        with self._changed:
            if len(self._ready) > self._crowded:  # a worker that is never idle does not reach the last jobs
                self._ready = sorted(entry for entry in self._ready if not entry[2].cancelled())
                self._crowded = 2 * len(self._ready) + FEW_JOBS
            if delay > 0:
                heapq.heappush(self._delayed, (time.monotonic() + delay, next(self._order), job))
            else:
                heapq.heappush(self._ready, (priority, next(self._order), job))
            self._changed.notify()
        return job

    def run(self) -> None:
        while not self._stopped:
            with self._changed:
                lull = self._seconds_to_lull()
                job = self._take(before=Priority.BACKGROUND if lull else len(Priority))
                if job is None and not self._stopped:
                    next_due = self._delayed[0][0] - time.monotonic() if self._delayed else None
                    self._changed.wait(lull or next_due)
            if job is not None:
                self._run(job)

    def stop(self) -> None:
        """Start no more jobs, and end those that are running at their next checkpoint."""
        with self._changed:
            self._stopped = True
            self._changed.notify()

    @property
    def current_job(self) -> Job[Any]:
        return self._running[-1]

    def checkpoint(self) -> None:
        current = self.current_job
        while not (current.cancelled() or self._stopped):
            with self._changed:
                lull = self._seconds_to_lull() if current.priority >= Priority.BACKGROUND else 0
                job = self._take(before=Priority.BACKGROUND if lull else current.priority)
                if job is None and not lull:
                    return
                if job is None:
                    self._changed.wait(lull)
            if job is not None:
                self._run(job)
        raise Cancelled

    def _seconds_to_lull(self) -> float:
        return max(self._last_urgent + LULL_SECONDS - time.monotonic(), 0)

    def _take(self, before: int) -> Job[Any] | None:
        while self._delayed and self._delayed[0][0] <= time.monotonic():
            job = heapq.heappop(self._delayed)[2]
            heapq.heappush(self._ready, (job.priority, next(self._order), job))
        return heapq.heappop(self._ready)[2] if self._ready and self._ready[0][0] < before else None

    def _run(self, job: Job[Any]) -> None:
        self._running.append(job)
        try:
            job.run()
        finally:
            self._running.pop()
            if job.priority < Priority.BACKGROUND:
                self._last_urgent = time.monotonic()


def checkpoint() -> None:
    """Run any more urgent jobs here and now, then raise `Cancelled` if the current job is no longer wanted."""
    if isinstance(worker := threading.current_thread(), Worker):
        worker.checkpoint()
