"""Brings the index of some files up to date, reading only those that have changed."""

import os
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexling.errors import LexlingError, LimitError
from lexling.project.discovery import discover
from lexling.project.places import shown
from lexling.project.projects import Projects
from lexling.project.sources import MOST_MEGABYTES as LARGEST_FILE_MEGABYTES
from lexling.project.sources import decode, read_bytes
from lexling.text.prose import Prose
from lexling.text.tokens import has_cjk
from lexling.topics.building import Document, Part, merge, pieces
from lexling.topics.index import Index
from lexling.topics.passages import passages_of
from lexling.topics.segment import Segment
from lexling.topics.storage import cache_paths, load_segment, save_segment

MOST_FILES, MOST_MEGABYTES = 50_000, 100
CACHED_FROM_BYTES = 50_000  # less is indexed in a few hundredths of a second
REPORT_OPENING = "<!DOCTYPE html><!-- A Lexling report --><!-- lexling: ignore-file -->"  # it only quotes documents
UNSURE = 0  # the stamp of a file that could still change without its times changing
_CLOCK_STEP_NS = 2 * 10**9  # of the coarsest file systems, whose times have no fractions

Roots = Mapping[Path, Projects]  # absolute files and folders, each with what resolves its settings
OnError = Callable[[LexlingError], None]
OnProgress = Callable[[int, int], None]


class Source(NamedTuple):
    path: Path  # absolute
    format: str
    encoding: str
    size: int
    stamp: int
    content: bytes | None = None  # where it is not on disk

    def is_unchanged(self, old_stamp: int) -> bool:
        return old_stamp == self.stamp != UNSURE

    def prose(self) -> Prose:
        from lexling.markup.reader import read_prose  # not needed while the cache is fresh

        name = shown(self.path)
        text = decode(read_bytes(self.path, name) if self.content is None else self.content, name, self.encoding)
        try:
            return read_prose("" if text.startswith(REPORT_OPENING) else text, self.format)
        except LexlingError as error:
            raise type(error)(f"{name}: {error}") from error

    def read(self) -> Document:
        return Document(str(self.path), self.stamp, passages_of(self.prose()))


def source_of(path: Path, projects: Projects, content: bytes | None = None) -> Source:
    project = projects.of_file(path)
    format, encoding = project.format_of(path), project.settings.encoding
    if content is not None:
        return Source(path, format, encoding, len(content), UNSURE, content)
    try:
        status = path.stat()
    except OSError as error:
        raise LexlingError(f"{shown(path)}: {error.strerror}") from error
    reading = zlib.crc32(f"{format} {encoding}".encode())
    stamp = hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns, reading))  # numbers hash alike in every run
    unsure = status.st_mtime_ns % 10**9 == 0 and abs(time.time_ns() - status.st_mtime_ns) < _CLOCK_STEP_NS
    return Source(path, format, encoding, status.st_size, UNSURE if unsure else stamp)


def find_sources(roots: Roots, on_error: OnError) -> list[Source]:
    """The documents under the folders, and the files that are named. Past the limits it raises LimitError."""
    found: dict[Path, Source] = {}
    size = 0
    for path, projects in _paths(roots, on_error):
        try:
            if path not in found:
                found[path] = source_of(path, projects)
                size += found[path].size if found[path].size <= LARGEST_FILE_MEGABYTES * 2**20 else 0
        except LexlingError as error:
            on_error(error)
        if len(found) > MOST_FILES or size > MOST_MEGABYTES * 2**20:
            raise LimitError(
                f"too much to index: the limit is {MOST_FILES:,} documents or {MOST_MEGABYTES} MB; "
                "choose a smaller folder, or leave some out with the `exclude` setting"
            )
    return list(found.values())


def _paths(roots: Roots, on_error: OnError) -> Iterator[tuple[Path, Projects]]:
    for root, projects in roots.items():
        if os.path.isdir(root):  # noqa: PTH112 - Path.is_dir raises where it may not look
            yield from ((path, projects) for path in discover(root, projects, on_error))
        elif not projects.of_file(root).excludes(root):
            yield root, projects


def read_sources(sources: Iterable[Source], on_error: OnError) -> Iterator[Document]:
    for source in sources:
        try:
            yield source.read()
        except LexlingError as error:
            on_error(error)


def refresh(
    old: Segment | None, roots: Roots, sources: Sequence[Source], on_error: OnError, on_progress: OnProgress
) -> Segment:
    """A segment of exactly these sources: `old` itself, if nothing has changed."""
    governing = {projects.of_folder(root) for root, projects in roots.items()}
    whole_words = frozenset(word for project in governing for word in project.words if has_cjk(word))
    if old and old.whole_words != whole_words:
        old = None
    known = dict(zip(old.paths, old.stamps.tolist(), strict=True)) if old else {}
    fresh = {str(source.path) for source in sources if source.is_unchanged(known.get(str(source.path), UNSURE))}
    stale = [source for source in sources if str(source.path) not in fresh]

    def counted() -> Iterator[Source]:
        for number, source in enumerate(stale):
            on_progress(number, len(stale))
            yield source

    parts = list(pieces(read_sources(counted(), on_error), whole_words))
    if old is None:
        return merge(parts)
    if len(fresh) == len(old.paths) and not any(part.segment.paths for part in parts):
        return old
    return merge([Part(old, np.array([path in fresh for path in old.paths], bool)), *parts])


def open_index(
    roots: Roots,
    on_error: OnError,
    on_progress: OnProgress = lambda done, total: None,
    use_cache: bool = True,
) -> Index:
    """The index of some files and folders. What cannot be read is reported and left out."""
    sources, paths = find_sources(roots, on_error), cache_paths(list(roots))
    old = load_segment(paths[0]) if use_cache else None
    segment = refresh(old, roots, sources, on_error, on_progress)
    if use_cache and segment is not old and (old or sum(source.size for source in sources) >= CACHED_FROM_BYTES):
        save_segment(segment, paths)
    return Index(segment)
