"""Puts the server together from its features, and runs it on a stream."""

import logging
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import BinaryIO

from lsprotocol import types

from lexling_server.lsp import configuration, dispatch, memory, sync
from lexling_server.lsp.core import Server
from lexling_server.lsp.framing import Writer, bodies
from lexling_server.lsp.handshake import Greeting, welcome
from lexling_server.lsp.lifetime import exit_with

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


def create_server(writer: Writer, features: Sequence[str] = FEATURES) -> Server:
    """`writer` gets each message for the editor, on any thread."""
    server = Server(writer)
    server.receive(types.INITIALIZE, partial(_initialize, server, features), params_type=Greeting)
    return server


def _initialize(server: Server, features: Sequence[str], greeting: Greeting) -> types.InitializeResult:
    """Features register only now, so that they can go by what the editor supports."""
    server.client.capabilities = greeting.capabilities
    sync.register(server)
    memory.register(server)
    configuration.register(server, greeting)
    for name in features:
        with server.guard(f"the feature {name}"):
            import_module(f"lexling_server.lsp.features.{name}").register(server)
    dispatch.register(server)
    server.receive(types.SHUTDOWN, lambda _: server.worker.stop())
    server.worker.start()
    if greeting.process_id is not None:
        exit_with(greeting.process_id)
    return welcome(server.protocol, server.client.encoding)


def serve(server: Server, reader: BinaryIO) -> int:
    """Answer messages until the editor says `exit` or closes the stream, and return the exit status."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it warns of answers that nobody waits for
    sys.setswitchinterval(0.001)  # so that reading a message does not wait long for a busy worker
    for body in bodies(reader):
        server.protocol.receive(body)
        if server.protocol.exited:
            break
    server.worker.stop()
    return 0 if server.protocol.stopped else 1
