"""Run the language server, which speaks LSP on standard input and output."""

import argparse
import gc
import os
from typing import BinaryIO

from lexling_server.cli.console import Console, standard_input
from lexling_server.lsp.libraries import import_sparingly


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport; accepted because editors pass it")
    parser.add_argument("--clientProcessId", type=int, metavar="PID", help="exit when this process has ended")


def run(arguments: argparse.Namespace, console: Console) -> int:
    import_sparingly()
    from lexling_server.lsp.framing import Writer
    from lexling_server.lsp.lifetime import exit_with
    from lexling_server.lsp.memory import keep_the_heap_small
    from lexling_server.lsp.server import create_server, serve

    is_terminal = standard_input().isatty()
    reader, writer = _take_standard_streams()
    server = create_server(Writer(writer, on_broken=lambda: os._exit(1)))
    gc.freeze()
    keep_the_heap_small()
    if arguments.clientProcessId:
        exit_with(arguments.clientProcessId)
    if is_terminal:
        console.note("lexling: waiting for an editor on standard input; to check files here, use `lexling check`")
    return serve(server, reader)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Move the messages to private descriptors, where no library or child process can read or write by mistake."""
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in 0, 1:
        os.dup2(nothing, descriptor)
    return reader, writer
