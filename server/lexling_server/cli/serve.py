"""Run the language server, which speaks LSP on standard input and output."""

import argparse
import gc
import os
import sys

from lexling_server.cli.console import Console, standard_input


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport; accepted because editors pass it")
    parser.add_argument("--clientProcessId", type=int, metavar="PID", help="exit when this process has ended")


def run(arguments: argparse.Namespace, console: Console) -> int:
    # lsprotocol builds each of its classes twice: collecting the young ones as it goes saves 9 MB.
    usual = gc.get_threshold()
    gc.set_threshold(10_000, 10, 1000)
    from lexling_server.lsp.lifetime import exit_with
    from lexling_server.lsp.server import create_server, serve

    server = create_server()
    gc.freeze()
    gc.set_threshold(*usual)
    if arguments.clientProcessId:
        exit_with(arguments.clientProcessId)
    if standard_input().isatty():
        console.note("lexling: waiting for an editor on standard input; to check files here, use `lexling check`")
    output, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not break the stream of messages
    return serve(server, sys.stdin.buffer, output, on_broken=lambda: os._exit(1))
