"""Print each line of standard input with spaces between its words.

Chinese and Japanese are recognised line by line. Words in the project dictionary stay whole.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from lexling.api.segmentation import LANGUAGES, segment_lines
from lexling.errors import LexlingError, LimitError
from lexling.project.sources import decode
from lexling_server.cli.console import Console, standard_input, terminal_safe
from lexling_server.cli.inputs import Finder

BYTES_AT_ONCE = 1 << 17


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        choices=["auto", *LANGUAGES],
        default="auto",
        help="en also splits English that is written without spaces (default: auto)",
    )


def _line_batches(console: Console) -> Iterator[list[str]]:
    """The lines that have arrived: many from a file, which is faster, and one at a time from whoever awaits each."""
    stream, number = standard_input(), 0
    while data := stream.read1(BYTES_AT_ONCE):
        lines = []
        for line in (data if data.endswith(b"\n") else data + stream.readline()).removesuffix(b"\n").split(b"\n"):
            number += 1
            try:
                lines.append(decode(line, f"standard input, line {number}"))
            except LexlingError as error:
                console.error(error)
                lines.append("")
        yield lines


def _segmented(lines: list[str], language: str | None, words: frozenset[str], console: Console) -> list[str]:
    """A line past a limit is reported and stays as it is; the others are still done."""
    try:
        return [" ".join(row) for row in segment_lines(lines, language, words)]
    except LimitError as error:
        if len(lines) > 1:
            return [answer for line in lines for answer in _segmented([line], language, words, console)]
        console.error(error)
        return lines


def run(arguments: argparse.Namespace, console: Console) -> int:
    words = Finder(console).project_of(Path.cwd()).spelling.words
    language = None if arguments.language == "auto" else arguments.language
    for lines in _line_batches(console):
        answers = _segmented(lines, language, words, console)
        console.print("\n".join(map(terminal_safe, answers) if console.is_terminal else answers))
        console.flush()
    return 0
