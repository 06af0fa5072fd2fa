"""Gives back the memory of caches that are dropped, in a process that runs all day."""

import gc

from lexling_server.lsp.core import Server
from lexling_server.lsp.worker import Job

COLLECTION_DELAY = 2


class Collector:
    """Caches hold cycles and are long-lived, so Python by itself would be slow to look at them again."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._job: Job[None] | None = None

    def collect_soon(self, _: object) -> None:
        if self._job is None or self._job.done():
            self._job = self._server.start("freeing memory", gc.collect, delay=COLLECTION_DELAY)


def register(server: Server) -> None:
    collector = Collector(server)
    server.on_close.append(collector.collect_soon)
    server.on_settings.append(collector.collect_soon)
