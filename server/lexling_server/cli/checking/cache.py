"""Results of earlier runs, by everything that they depend on. A damaged cache is an empty one."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import lexling
from lexling.project.issues import Issue
from lexling.project.places import cache_folder
from lexling.project.projects import Project
from lexling_server.cli.console import Console
from lexling_server.cli.inputs import Input

_MOST_UNUSED_ENTRIES = 5000
_MOST_FOLDERS = 50


def _digest(value: object) -> str:
    return sha256(value if isinstance(value, bytes) else ascii(value).encode()).hexdigest()[:32]


def _installed_files(folder: str) -> list[object]:
    """The name, size and time of every module and model, so that no result outlives a change to them."""
    return [
        _installed_files(entry.path) if entry.is_dir() else (entry.name, entry.stat().st_size, entry.stat().st_mtime_ns)
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name)
        if entry.name != "__pycache__"
    ]


class ResultCache:
    """One file for each working folder, in the user's cache folder, where a repository cannot plant results."""

    def __init__(self) -> None:
        self._path = cache_folder() / "results" / _digest(str(Path.cwd()))
        self._program = _digest(_installed_files(lexling.__path__[0]))
        self._contexts: dict[Project, str] = {}
        self._unused: dict[str, list[list[Any]]] = {}
        self._used: dict[str, Any] = {}
        self._changed = False
        with suppress(OSError):
            seal, _, content = self._path.read_bytes().partition(b"\n")
            if seal == self._seal(content):
                self._unused = json.loads(content)

    def get(self, item: Input, data: bytes) -> list[Issue] | None:
        key = self._key(item, data)
        if key in self._unused:
            self._used[key] = self._unused.pop(key)
        return [Issue(*fields) for fields in self._used[key]] if key in self._used else None

    def put(self, item: Input, data: bytes, issues: list[Issue]) -> None:
        self._used[self._key(item, data)] = issues
        self._changed = True

    def save(self, console: Console) -> None:
        if not self._changed:
            return
        content = json.dumps(dict(list(self._unused.items())[-_MOST_UNUSED_ENTRIES:]) | self._used).encode()
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.write_bytes(self._seal(content) + b"\n" + content)  # a torn write fails the seal
        except OSError as error:
            console.note(f"lexling: the cache in {self._path.parent} was not saved: {error.strerror}")
        with suppress(OSError):
            for old in sorted(self._path.parent.iterdir(), key=os.path.getmtime)[:-_MOST_FOLDERS]:
                old.unlink()

    def _seal(self, content: bytes) -> bytes:
        return f"{self._program} {_digest(content)}".encode()

    def _key(self, item: Input, data: bytes) -> str:
        if (project := item.project) not in self._contexts:
            self._contexts[project] = _digest((project.settings.values, project.words))
        return _digest((self._contexts[project], item.format, _digest(data)))
