"""Keeps a process that runs all day small."""

import ctypes
import gc
import sys

from lexling_server.lsp.core import Server
from lexling_server.lsp.worker import Job, Priority

COLLECTION_DELAY = 2
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def keep_the_heap_small() -> None:
    """glibc gives each thread a heap of its own, and each would keep room for the largest arrays that it has held."""
    _call_glibc("mallopt", M_ARENA_MAX, 1)
    _call_glibc("mallopt", M_MMAP_THRESHOLD, 1 << 20)  # any lower, and each keystroke would pay for fresh pages
    _call_glibc("mallopt", M_TRIM_THRESHOLD, 3 << 20)


def _free_memory() -> None:
    gc.collect()
    _call_glibc("malloc_trim", 0)  # by itself it gives back only the heap's end, and not the gaps


class Collector:
    """Caches hold cycles and are long-lived, so Python by itself would be slow to look at them again."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._job: Job[None] | None = None

    def collect_soon(self, _: object) -> None:
        if self._job is None or self._job.done():
            self._job = self._server.start("freeing memory", _free_memory, Priority.DOCUMENT, COLLECTION_DELAY)


def register(server: Server) -> None:
    collector = Collector(server)
    server.on_close.append(collector.collect_soon)
    server.on_settings.append(collector.collect_soon)
