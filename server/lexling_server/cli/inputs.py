"""From the paths on a command line to the documents that they stand for."""

import argparse
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexling.errors import LexlingError
from lexling.project.places import absolute
from lexling.project.projects import Project, Projects
from lexling.project.sources import decode, read_bytes, read_head, within_limit
from lexling_server.cli.console import Console, as_utf8, standard_input

if TYPE_CHECKING:
    from lexling.text.prose import Prose

STANDARD_INPUT = "-"


class Input(NamedTuple):
    name: str  # for printing: as it was given, or relative to the working folder
    path: Path  # absolute; for standard input, the file that it pretends to be
    project: Project
    format: str
    piped: bytes | None = None  # the content of standard input

    def read(self) -> bytes:
        return read_bytes(self.path, self.name) if self.piped is None else within_limit(self.piped, self.name)

    def decode(self, data: bytes) -> str:
        return decode(data, self.name, self.project.settings.encoding)

    def parse(self, source: str) -> "Prose":
        from lexling.markup.reader import read_prose

        try:
            return read_prose(source, self.format)
        except LexlingError as error:
            raise type(error)(f"{self.name}: {error}") from error


def add_paths_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files, folders, or - (default: the working folder)")


class Finder:
    """Lists the inputs that paths name, each once. `overrides` are settings that beat the project's own."""

    def __init__(self, console: Console, overrides: Mapping[str, object] | None = None) -> None:
        self._console = console
        self.projects = Projects(overrides=overrides, home=absolute("."))
        self.excluded = 0  # files that were named, and left out by the settings
        self._reported: set[str] = set()

    def find(self, paths: Sequence[str], stdin_name: str | None = None, only_included: bool = False) -> list[Input]:
        """With `only_included`, a named file counts only if it is of a kind that would be found in a folder."""
        found: dict[Path, Input] = {}
        for given in dict.fromkeys(_expanded(paths) or ["."]):
            is_piped = given == STANDARD_INPUT
            name = stdin_name if is_piped and stdin_name else given
            path = absolute(name)
            if not name:
                self._console.error("an empty path names no file")
                continue
            if not is_piped and os.path.isdir(given):  # noqa: PTH112 - Path.is_dir raises where it may not look
                found |= {item.path: item for item in self._walk(given, path) if item.path not in found}
                continue
            project = self.project_of(path.parent)
            if name != STANDARD_INPUT and project.excludes(path):
                self.excluded += 1
            elif not only_included or project.includes(path):
                piped = read_head(standard_input()) if is_piped else None
                found.setdefault(path, Input(as_utf8(name), path, project, project.format_of(path), piped))
        return list(found.values())

    def project_of(self, folder: Path) -> Project:
        """Reports what is wrong with a project's settings, once."""
        project = self.projects.of_folder(folder)
        for problem in project.problems:
            if problem not in self._reported:
                self._reported.add(problem)
                self._console.error(problem)
        return project

    def _walk(self, given: str, folder: Path) -> Iterator[Input]:
        from lexling.project.discovery import discover

        self.project_of(folder)
        for path in discover(folder, self.projects, self._console.error):
            project = self.project_of(path.parent)
            name = as_utf8(str(Path(given, *path.parts[len(folder.parts) :])))
            yield Input(name, path, project, project.format_of(path))


def _expanded(paths: Sequence[str]) -> Sequence[str]:
    """Windows's shells leave wildcards to the program."""
    if sys.platform == "win32":
        from glob import glob

        paths = [match for path in paths for match in ("*" in path and sorted(glob(path))) or [path]]  # noqa: PTH207
    return paths
