"""Builds an index in a process of its own, so that it takes neither time nor memory from the program that wants it.

The child reads its roots from standard input, writes one JSON message a line, and leaves the index in the cache.
"""

import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexling.errors import LexlingError
from lexling.models.store import read_model
from lexling.topics.files import Roots, find_sources, refresh
from lexling.topics.index import Index
from lexling.topics.segment import Segment
from lexling.topics.storage import cache_path, load_segment, save_segment

FILES_PER_REPORT = 25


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
        command = [sys.executable, "-P", "-m", __name__]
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


def _say(*message: Any) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def _build(roots: Roots, spare: Path) -> Path | None:
    """Where the index is; None if it has no files. `spare` is a folder for it when the cache cannot be written."""

    def skip(error: LexlingError) -> None:
        _say("skipped", str(error))

    def report(done: int, total: int) -> None:
        if done % FILES_PER_REPORT == 0:
            _say("progress", done, total)

    sources, path = find_sources(roots, skip), cache_path(list(roots))
    if not sources:
        with suppress(OSError):
            path.unlink()
        return None
    old = load_segment(path)
    segment = refresh(old, sources, skip, report)
    if segment is old or save_segment(segment, path):
        return path
    if not save_segment(segment, spare / path.name):
        raise LexlingError("the index can be written neither to the cache folder nor to the temporary folder")
    return spare / path.name


def _serve() -> None:
    """Work until the parent closes our input: because it has mapped the index, or because it has died."""
    roots = pickle.load(sys.stdin.buffer)
    spare = Path(tempfile.gettempdir(), f"lexling-{os.urandom(16).hex()}")

    def leave() -> None:
        sys.stdin.buffer.read()
        shutil.rmtree(spare, ignore_errors=True)
        os._exit(0)

    threading.Thread(target=leave, daemon=True).start()
    with suppress(BrokenPipeError):
        try:
            _say("built", str(_build(roots, spare) or ""))
        except LexlingError as error:
            _say("refused", str(error))
        except Exception as error:
            _say("refused", f"indexing failed ({type(error).__name__}: {error})")
    threading.Event().wait()


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):
        _serve()
