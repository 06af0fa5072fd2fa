"""Work-done progress for work on the worker's thread."""

import uuid
from collections.abc import Callable
from concurrent.futures import Future
from weakref import WeakValueDictionary

from lsprotocol import types

from lexling_server.lsp.client import Client
from lexling_server.lsp.worker import Priority, Worker


class Progress:
    """Silent until the editor has accepted the token, which the job does not wait for."""

    def __init__(self, client: Client, title: str, on_cancel: Callable[[], object]) -> None:
        self.on_cancel = on_cancel
        self.token = str(uuid.uuid4())
        self._client, self._title = client, title
        self._begun = self.ended = False
        self._percentage = 0

    def report(self, done: int, total: int) -> None:
        """Cheap to call often: only a new percentage is sent."""
        percentage = min(100 * done // max(total, 1), 100)
        if self._begun and percentage > self._percentage:
            self._percentage = percentage
            self._send(types.WorkDoneProgressReport(message=f"{done}/{total}", percentage=percentage))

    def begin(self) -> None:
        self._begun = True
        self._send(types.WorkDoneProgressBegin(self._title, cancellable=True, percentage=0))
        if self.ended:
            self.end()

    def end(self) -> None:
        self.ended = True
        if self._begun:
            self._send(types.WorkDoneProgressEnd())

    def _send(self, value: object) -> None:
        self._client.notify(types.PROGRESS, {"token": self.token, "value": value})


class ProgressBars:
    def __init__(self, client: Client, worker: Worker) -> None:
        self._client, self._worker = client, worker
        self._open: WeakValueDictionary[int | str, Progress] = WeakValueDictionary()

    def open(self, title: str, on_cancel: Callable[[], object]) -> Progress:
        """A bar that lasts until its `end` is called. `on_cancel` runs on the reading thread."""
        progress = Progress(self._client, title, on_cancel)
        self._open[progress.token] = progress

        def on_created(reply: Future[None]) -> None:
            if reply.exception() is None:
                self._worker.submit(progress.begin, Priority.REQUEST)

        if self._client.capability("window.work_done_progress"):
            params = types.WorkDoneProgressCreateParams(progress.token)
            self._client.request(types.WINDOW_WORK_DONE_PROGRESS_CREATE, params).add_done_callback(on_created)
        return progress

    def cancel(self, params: types.WorkDoneProgressCancelParams) -> None:
        if (progress := self._open.get(params.token)) and not progress.ended:
            progress.on_cancel()
