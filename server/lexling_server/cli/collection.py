"""What the commands that work on a whole folder share: their options, their index, and how they print passages."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from lexling.errors import LexlingError
from lexling.project.places import absolute, shown
from lexling.project.sources import read_stream
from lexling.topics.files import Source, open_index, read_sources, source_of
from lexling.topics.index import Index
from lexling.topics.passages import excerpt
from lexling_server.cli.console import Console, standard_input, terminal_safe
from lexling_server.cli.inputs import STANDARD_INPUT, Finder, add_paths_argument

EXCERPT_CHARACTERS = 200


def add_arguments(parser: argparse.ArgumentParser, formats: bool = True) -> None:
    add_paths_argument(parser)
    if formats:
        parser.add_argument("--format", choices=("text", "json"), default="text", help="default: text")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cached index")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


class Documents:
    """The index of the paths on a command line. What cannot be read is reported and left out."""

    def __init__(self, paths: Sequence[str], arguments: argparse.Namespace, console: Console) -> None:
        self._roots = {absolute(given): given for given in reversed(paths or ["."])}
        finder = Finder(console)
        self.projects = finder.projects
        for root in self._roots:
            finder.project_of(root)
        self.piped: Source | None = None
        if STANDARD_INPUT in paths:
            self.piped = source_of(absolute(STANDARD_INPUT), self.projects, read_stream(standard_input(), "-"))
        self.index: Index = open_index(
            {root: self.projects for root, given in reversed(self._roots.items()) if given != STANDARD_INPUT},
            console.error,
            lambda done, total: console.progress(done, total, "Indexing"),
            use_cache=not arguments.no_cache,
        )
        console.clear_progress()
        if self.piped:
            self.index = self.index.updated(list(read_sources([self.piped], console.error)))

    def require_some(self) -> None:
        if not self.index.file_count:
            raise LexlingError(f"no documents in {', '.join(reversed(self._roots.values()))}")

    def name(self, path: str) -> str:
        """As it was given, or under the folder that was."""
        file = Path(path)
        if file in self._roots:
            return self._roots[file]
        root = next((folder for folder in file.parents if folder in self._roots), None)
        return str(self._roots[root] / file.relative_to(root)) if root else shown(file)


def print_place(console: Console, name: str, line: int, remark: str = "") -> None:
    place = console.paint(terminal_safe(f"{name}:{line}"), "cyan")
    console.print(f"{place}  {console.paint(terminal_safe(remark), 'dim')}" if remark else place)


def print_passage(console: Console, text: str, matches: Sequence[tuple[int, int]] = ()) -> None:
    parts = excerpt(terminal_safe(text), matches, EXCERPT_CHARACTERS)
    console.print("  " + "".join(console.paint(part, "bold") if marked else part for part, marked in parts))
