"""The `lexling` command: it loads the one command that is asked for, and turns every failure into a message."""

import argparse
import errno
import gc
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from lexling import __version__
from lexling.errors import LexlingError
from lexling_server.cli.console import Console, describe

# Each is a module of this package with `configure(parser)` and `run(arguments, console) -> int`.
COMMANDS = {
    "check": "Find misspellings, confused words and other slips",
    "serve": "Run the language server on standard input and output",
    "words": "Propose, add or prune words of the project dictionary",
    "analyze": "Show parts of speech, entities, sentiment and key phrases",
    "search": "Find the passages that best answer a query",
    "similar": "Find related documents and near-duplicate passages",
    "topics": "Find the topics of a folder",
    "classify": "Label documents like a folder of examples",
    "report": "Write a self-contained HTML page about a folder",
    "segment": "Split Chinese or Japanese text into words",
    "translate": "Translate each line of standard input, word by word",
}
INCOMPLETE = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

# With a width given, argparse need not import shutil to ask for it.
_Formatter = partial(argparse.RawDescriptionHelpFormatter, width=100, max_help_position=30)


def main() -> NoReturn:
    # Our matrices are small: more threads only slow down numpy's import, and make forking unsafe.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    gc.set_threshold(100_000)
    status = run(sys.argv[1:])
    if status == INTERRUPTED and sys.platform != "win32":
        import signal

        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)  # only this stops the shell's loop that runs us
    os._exit(status)  # the output is flushed, and tearing the interpreter down would only take time


def run(argv: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    console = Console()
    try:
        status = _dispatch(argv, console)
        console.flush()
    except KeyboardInterrupt:
        console.clear_progress()
        return INTERRUPTED
    except OSError as error:  # such as a full disk behind standard output
        closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or closed_on_windows:
            return PIPE_CLOSED
        console.error(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    return INCOMPLETE if console.errors else status


def _dispatch(argv: Sequence[str], console: Console) -> int:
    try:
        name = argv[0] if argv and argv[0] in COMMANDS else _refuse(argv)
        command = import_module(f"lexling_server.cli.{name}")
        parser = argparse.ArgumentParser(f"lexling {name}", description=command.__doc__, formatter_class=_Formatter)
        command.configure(parser)
        arguments = parser.parse_args(argv[1:]) if "--" in argv else _parse_in_any_order(parser, argv[1:])
        return int(command.run(arguments, console))
    except SystemExit as exit:
        return exit.code if isinstance(exit.code, int) else 0
    except OSError:
        raise
    except Exception as error:
        console.error(describe(error))
        return INCOMPLETE


def _parse_in_any_order(parser: argparse.ArgumentParser, argv: Sequence[str]) -> argparse.Namespace:
    arguments, left_over = parser.parse_known_args(argv)
    return parser.parse_intermixed_args(argv) if left_over else arguments


def _refuse(argv: Sequence[str]) -> NoReturn:
    """Answer a command line that does not begin with a command."""
    parser = argparse.ArgumentParser(
        "lexling",
        usage="lexling COMMAND [OPTION...]",
        description="An offline language server and checker for prose.\n\ncommands:\n"
        + "\n".join(f"  {name:11}{summary}" for name, summary in COMMANDS.items()),
        epilog="`lexling COMMAND --help` describes a command.",
        formatter_class=_Formatter,
    )
    parser.add_argument("--version", action="version", version=f"lexling {__version__}")
    if not argv:
        parser.exit(INCOMPLETE, parser.format_help())
    parser.parse_known_args(argv[:1])
    from lexling.project.values import nearest

    guess = f"check {argv[0]}" if os.path.lexists(argv[0]) else nearest(argv[0], COMMANDS)
    raise LexlingError(f"there is no command {argv[0]!r}; did you mean `lexling {guess}`?")
