"""Print each line of standard input with spaces between its words.

Chinese and Japanese are recognised line by line. Words in the project dictionary stay whole.
"""

import argparse
from pathlib import Path

from lexling.api.segmentation import LANGUAGES, segment_lines
from lexling.errors import LimitError
from lexling_server.cli.console import Console, terminal_safe
from lexling_server.cli.inputs import Finder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        choices=["auto", *LANGUAGES],
        default="auto",
        help="en also splits English that is written without spaces (default: auto)",
    )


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
    for lines in console.input_batches():
        answers = _segmented(lines, language, words, console)
        console.print("\n".join(map(terminal_safe, answers) if console.is_terminal else answers))
        console.flush()
    return 0
