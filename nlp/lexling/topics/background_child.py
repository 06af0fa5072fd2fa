"""The child process of `background`. It reads its roots, writes a JSON message a line, and leaves the index on disk."""

import json
import os
import pickle
import shutil
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from lexling.errors import LexlingError
from lexling.topics.files import Roots, find_sources, refresh
from lexling.topics.storage import cache_paths, load_segment, remove, save_segment

FILES_PER_REPORT = 25


def _say(*message: object) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def _build(roots: Roots, spare: Path) -> Path | None:
    """Where the index is; None if it has no files. `spare` is a folder for it when the cache cannot be written."""

    def skip(error: LexlingError) -> None:
        _say("skipped", str(error))

    def report(done: int, total: int) -> None:
        if done % FILES_PER_REPORT == 0:
            _say("progress", done, total)

    sources, paths = find_sources(roots, skip), cache_paths(list(roots))
    if not sources:
        remove(paths)
        return None
    old = load_segment(paths[0])
    segment = refresh(old, roots, sources, skip, report)
    if segment is old:
        return paths[0]
    if not (path := save_segment(segment, paths) or save_segment(segment, [spare / paths[0].name])):
        raise LexlingError("the index can be written neither to the cache folder nor to the temporary folder")
    return path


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
