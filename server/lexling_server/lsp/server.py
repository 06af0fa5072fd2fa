"""Puts the server together from its features, and runs it on two streams."""

import json
import logging
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import BinaryIO

from lsprotocol import types

from lexling_server.lsp import configuration, dispatch, memory, sync
from lexling_server.lsp.core import Server
from lexling_server.lsp.framing import bodies
from lexling_server.lsp.lifetime import exit_with
from lexling_server.lsp.protocol import Protocol
from lexling_server.lsp.wire import Writer

# Modules of `features`, each with a `register(server)`. Hover sections and code actions appear in this order.
FEATURES = [
    "diagnostics",
    "quick_fixes",
    "hover",
    "selection",
    "highlight",
    "semantic_tokens",
    "readings",
    "inlay_hints",
    "word_boundaries",
    "completion",
    "inline_completion",
    "word_choice",
    "indexing",
    "symbols",
    "lenses",
    "translation",
]


def create_server(features: Sequence[str] = FEATURES) -> Server:
    server = Server()
    server.receive(types.INITIALIZE, partial(_initialize, server, features))
    return server


def _initialize(server: Server, features: Sequence[str], params: types.InitializeParams) -> None:
    """Features register only now, so that they can go by what the editor supports."""
    sync.register(server)
    memory.register(server)
    configuration.register(server, params)
    for name in features:
        with server.guard(f"the feature {name}"):
            import_module(f"lexling_server.lsp.features.{name}").register(server)
    dispatch.register(server)
    server.receive(types.SHUTDOWN, lambda _: server.worker.stop())
    server.worker.start()
    if params.process_id is not None:
        exit_with(params.process_id)


def serve(server: Server, reader: BinaryIO, writer: BinaryIO, on_broken: Callable[[], object] = lambda: None) -> int:
    """Answer messages until the editor says `exit` or closes the stream, and return the exit status."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs tracebacks for what the protocol layer answers
    sys.setswitchinterval(0.001)  # so that reading a message does not wait long for a busy worker
    protocol = server.protocol
    protocol.set_writer(Writer(writer, on_broken))
    with suppress(SystemExit):
        for body in bodies(reader):
            _receive(protocol, body)
    server.worker.stop()
    return 0 if protocol.stopped else 1


def _receive(protocol: Protocol, body: bytes) -> None:
    try:
        message = json.loads(body)
        protocol.handle_message(protocol.structure_message(message) if isinstance(message, dict) else message)
    except Exception as error:
        protocol.unreadable(error)
