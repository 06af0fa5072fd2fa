"""Finds the files to read in a folder, as git would list them and as the settings say."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexling.errors import LexlingError
from lexling.project.patterns import IgnoreFile
from lexling.project.places import shown
from lexling.project.projects import Projects
from lexling.project.sources import read_bytes

_NEVER_ENTERED = frozenset([".git", ".hg", ".jj", ".svn", ".ipynb_checkpoints", "node_modules"])
_SIGNS_OF_GENERATED = frozenset(["pyvenv.cfg", "CACHEDIR.TAG", "conda-meta"])


class _Ignores(NamedTuple):
    depth: int  # of its folder
    patterns: IgnoreFile


def discover(folder: Path, projects: Projects, on_error: Callable[[LexlingError], None]) -> Iterator[Path]:
    """The files under an absolute folder, sorted. Symbolic links are not followed, so the walk stays inside it."""
    waiting = [(folder, True, _inherited_ignores(folder))]
    while waiting:
        path, is_folder, ignores = waiting.pop()
        if not is_folder:
            yield path
            continue
        try:
            entries = {entry.name: entry for entry in os.scandir(path)}
        except OSError as error:
            on_error(LexlingError(f"{shown(path)}: {error.strerror}"))
            continue
        if path != folder and not _SIGNS_OF_GENERATED.isdisjoint(entries):
            continue
        project = projects.of_folder(path)
        if not project.settings.gitignore:
            ignores = ()
        elif ".git" in entries or ".gitignore" in entries:
            ignores = _with_own_ignores(path, () if ".git" in entries else ignores)
        for name in sorted(entries.keys() - _NEVER_ENTERED, reverse=True):
            child, is_folder = path / name, entries[name].is_dir(follow_symlinks=False)
            wanted = is_folder or (entries[name].is_file(follow_symlinks=False) and project.includes(child))
            if wanted and not project.excludes(child, is_folder) and not _ignored(ignores, child, is_folder):
                waiting.append((child, is_folder, ignores))


def _ignored(ignores: tuple[_Ignores, ...], path: Path, is_folder: bool) -> bool:
    for depth, patterns in reversed(ignores):
        if (parts := path.parts[depth:]) and (decision := patterns.verdict(parts, is_folder)) is not None:
            return decision
    return False


def _inherited_ignores(folder: Path) -> tuple[_Ignores, ...]:
    """The ignore files above a folder, within its repository."""
    above = list(folder.parents)
    depth = next((n for n, place in enumerate(above, 1) if os.path.lexists(place / ".git")), 0)
    ignores: tuple[_Ignores, ...] = ()
    for place in reversed(above[:depth]):
        ignores = _with_own_ignores(place, ignores)
    named_despite_them = any(_ignored(ignores, place, True) for place in (folder, *above[: max(depth - 1, 0)]))
    return () if named_despite_them else ignores


def _with_own_ignores(folder: Path, ignores: tuple[_Ignores, ...]) -> tuple[_Ignores, ...]:
    for path in (folder / ".git/info/exclude", folder / ".gitignore"):
        try:
            if path.is_file() and not (path.name == ".gitignore" and path.is_symlink()):
                ignores += (_Ignores(len(folder.parts), IgnoreFile(read_bytes(path, path.name))),)
        except (OSError, LexlingError):
            continue  # as git does
    return ignores
