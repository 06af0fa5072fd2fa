"""Work-done progress for the job that is running."""

import uuid
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from lsprotocol import types

from lexling_server.lsp.client import Client
from lexling_server.lsp.worker import Job, Priority, Worker


class Progress:
    """Silent until the editor has accepted the token, which the job does not wait for."""

    def __init__(self, client: Client, title: str) -> None:
        self.token = str(uuid.uuid4())
        self._client, self._title = client, title
        self._begun = self._ended = False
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
        if self._ended:
            self.end()

    def end(self) -> None:
        self._ended = True
        if self._begun:
            self._send(types.WorkDoneProgressEnd())

    def _send(self, value: object) -> None:
        self._client.notify(types.PROGRESS, {"token": self.token, "value": value})


class ProgressBars:
    def __init__(self, client: Client, worker: Worker) -> None:
        self._client, self._worker = client, worker
        self._jobs: dict[int | str, Job[Any]] = {}

    @contextmanager
    def show(self, title: str) -> Iterator[Progress]:
        """A bar whose cancel button cancels the current job."""
        progress = Progress(self._client, title)

        def on_created(reply: Future[None]) -> None:
            if reply.exception() is None:
                self._worker.submit(progress.begin, Priority.REQUEST)

        if self._client.capability("window.work_done_progress"):
            params = types.WorkDoneProgressCreateParams(progress.token)
            self._client.request(types.WINDOW_WORK_DONE_PROGRESS_CREATE, params).add_done_callback(on_created)
        self._jobs[progress.token] = self._worker.current_job
        try:
            yield progress
        finally:
            del self._jobs[progress.token]
            progress.end()

    def cancel(self, params: types.WorkDoneProgressCancelParams) -> None:
        if job := self._jobs.get(params.token):
            job.cancel()
