"""Keeps segments in the user's cache folder. They hold the user's text, so they are private and few."""

import math
import os
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lexling import __version__
from lexling.errors import ModelError
from lexling.models.hashing import hash_words
from lexling.models.store import Model, read_model, write_model
from lexling.project.places import cache_folder
from lexling.topics.segment import Segment

VERSION = f"{__version__}/4"  # raise the last number when the same files would give another segment
MOST_FILES, MOST_BYTES, MOST_DAYS = 24, 1024**3, 30
PLACES = 3


def cache_paths(roots: Sequence[Path]) -> list[Path]:
    """Where the index of these absolute files and folders may be kept, the last one used first.

    There are several places because Windows replaces no file that a program has mapped.
    """
    (key,) = hash_words(["\0".join(sorted(set(map(str, roots))))]).tolist()
    return sorted((cache_folder() / "index" / f"{key:016x}-{place}.lxm" for place in range(PLACES)), key=_age)


def _age(path: Path) -> float:
    try:
        return -path.stat().st_mtime_ns
    except OSError:
        return math.inf


def _checksum(model: Model) -> int:
    checksum = 0
    for array in model.arrays.values():
        checksum = zlib.crc32(array.ravel().data, checksum)
    return checksum


def load_segment(path: Path) -> Segment | None:
    """None if the file is missing, damaged or another version's."""
    try:
        model = read_model(path)
    except ModelError:
        return None
    if model.meta.get("version") != VERSION or model.meta.get("checksum") != _checksum(model):
        return None
    with suppress(OSError):
        os.utime(path)  # the least recently used go first
    return Segment(model)


def save_segment(segment: Segment, paths: Sequence[Path]) -> Path | None:
    """The first of some places in one folder at which it could be written. A cache that cannot be is no error."""
    meta = {**segment.model.meta, "version": VERSION, "checksum": _checksum(segment.model)}
    own = paths[0].with_name(f"{os.urandom(8).hex()}.new")  # several programs may index one folder at once
    with suppress(OSError):
        own.parent.mkdir(0o700, parents=True, exist_ok=True)
        own.parent.chmod(0o700)
        write_model(own, segment.model.arrays, meta)
        own.chmod(0o600)
        for path in paths:
            with suppress(PermissionError):
                own.replace(path)
                _prune(path)
                return path
    remove([own, own.with_suffix(".partial")])
    return None


def remove(paths: Sequence[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _prune(newest: Path) -> None:
    with suppress(OSError):  # another program may be pruning too
        total, oldest = 0, time.time() - MOST_DAYS * 86400
        entries = sorted(os.scandir(newest.parent), key=lambda entry: -entry.stat().st_mtime)
        for number, entry in enumerate(entries):
            total += entry.stat().st_size
            if entry.name != newest.name and (
                number >= MOST_FILES or total > MOST_BYTES or entry.stat().st_mtime < oldest
            ):
                remove([Path(entry)])
