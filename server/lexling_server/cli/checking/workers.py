"""A pool of processes that never outlives the command."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from lexling.errors import LexlingError

Label = TypeVar("Label")
Task = TypeVar("Task")
Result = TypeVar("Result")

# A forked worker starts at once, but macOS's own libraries do not survive a fork and Windows has none.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_MOST_WORKERS = 61  # Windows's limit
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_TASKS_AHEAD = 8  # for each worker: enough to keep the others busy behind one long task


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def keep_freed_memory() -> None:
    """Each batch needs the arrays that the last one freed; glibc would hand them back and fault them in again."""
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_TRIM_THRESHOLD, 2**27)
            mallopt(_M_MMAP_THRESHOLD, 2**24)


def map_in_workers(
    function: Callable[[Task], Result], tasks: Iterable[tuple[Label, Task]], workers: int
) -> Iterator[tuple[Label, Result]]:
    """Each task's label and result, in order. With fewer than two workers, it all happens in this process."""
    if workers < 2:
        yield from ((label, function(task)) for label, task in tasks)
        return
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(min(workers, _MOST_WORKERS), multiprocessing.get_context(START_METHOD), _start)
    except (OSError, NotImplementedError):  # a sandbox without semaphores
        yield from map_in_workers(function, tasks, 1)
        return
    running: deque[tuple[Label, Future[Result]]] = deque()
    try:
        for label, task in tasks:
            with _interrupts_deferred():
                running.append((label, pool.submit(function, task)))
            while running and (len(running) > workers * _TASKS_AHEAD or running[0][1].done()):
                yield running[0][0], running.popleft()[1].result()
        while running:
            yield running[0][0], running.popleft()[1].result()
    except BrokenProcessPool as error:
        raise LexlingError("a worker process was killed, perhaps for lack of memory; try --jobs 1") from error
    finally:
        for child in multiprocessing.active_children() if running else ():
            child.terminate()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A worker that starts in here inherits that, so Ctrl-C cannot reach it before it has chosen to ignore it."""
    if sys.platform == "win32":
        yield
    else:
        import signal

        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start() -> None:
    import multiprocessing
    import signal
    import threading

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=leave_with_parent, daemon=True).start()
