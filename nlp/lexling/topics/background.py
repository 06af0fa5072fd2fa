"""Builds an index in a process of its own, so that it takes neither time nor memory from the program that wants it."""

import json
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lexling.errors import LexlingError
from lexling.models.store import read_model
from lexling.topics.files import Roots
from lexling.topics.index import Index
from lexling.topics.segment import Segment


class Build:
    """The callbacks run on a thread of the build's own. Unless it is cancelled, `on_end` is called once."""

    def __init__(
        self,
        roots: Roots,
        on_progress: Callable[[int, int], object],
        on_skip: Callable[[str], object],
        on_end: Callable[[Index | LexlingError], object],
    ) -> None:
        self._on_progress, self._on_skip, self._on_end = on_progress, on_skip, on_end
        self._cancelled = False
        self._process: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._run, args=(pickle.dumps(dict(roots)),), name="indexing", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True
        if self._process:
            self._process.kill()

    def _run(self, request: bytes) -> None:
        outcome: Index | LexlingError
        try:
            outcome = self._follow(request)
        except LexlingError as error:
            outcome = error
        except (OSError, ValueError) as error:
            outcome = LexlingError(f"indexing failed: {error}")
        if not self._cancelled:
            self._on_end(outcome)

    def _follow(self, request: bytes) -> Index:
        # With -P, a module in the working folder, which is the workspace, can never stand in for one of ours.
        command = [sys.executable, "-P", "-m", f"{__name__}_child"]
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=flags) as process:
            assert process.stdin and process.stdout
            self._process = process
            if sys.platform != "win32":
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, process.pid, 10)
            if self._cancelled:
                process.kill()
            process.stdin.write(request)
            process.stdin.flush()
            for line in process.stdout:
                match json.loads(line):
                    case ["progress", done, total]:
                        self._on_progress(done, total)
                    case ["skipped", message]:
                        self._on_skip(message)
                    case ["refused", message]:
                        raise LexlingError(message)
                    case ["built", path]:
                        return Index(Segment(read_model(Path(path)))) if path else Index.of([])
        raise LexlingError(f"indexing stopped with status {process.returncode}")
