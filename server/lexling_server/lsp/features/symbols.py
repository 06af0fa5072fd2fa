"""Search through `workspace/symbol`: each of the best passages is a symbol."""

from functools import partial
from pathlib import Path

from lsprotocol import types

from lexling_server.lsp.core import Server
from lexling_server.lsp.features.indexing import indexer_of
from lexling_server.lsp.features.places import line_place, plain
from lexling_server.lsp.worker import Priority

MOST_SYMBOLS, NAME_CHARACTERS = 50, 120
PATIENCE_SECONDS, RETRY_SECONDS = 4.0, 0.05


def _name(query: str, text: str) -> str:
    """Editors filter symbols again, by the query's letters in order, and would hide a match by stem."""
    letters = iter(text.casefold())
    return text if all(letter in letters for letter in query.casefold()) else f"{query} — {text}"


def _symbols(server: Server, params: types.WorkspaceSymbolParams, waited: float = 0) -> object:
    from lexling.topics.passages import shortened
    from lexling.topics.search import search

    indexer, query = indexer_of(server), " ".join(params.query.split())
    indexer.freshen()
    if indexer.index is None:  # a small or cached index is there in a moment, and "no results" would mislead
        if indexer.is_building and waited < PATIENCE_SECONDS:
            retry = partial(_symbols, server, params, waited + RETRY_SECONDS)
            return server.worker.submit(retry, Priority.REQUEST, RETRY_SECONDS)
        return []
    return [
        {
            "name": plain(_name(query, shortened(hit.text, NAME_CHARACTERS, hit.matches))),
            "kind": int(types.SymbolKind.Namespace if hit.heading else types.SymbolKind.String),
            "location": line_place(server, hit.path, hit.line),
            "containerName": Path(hit.path).name,
        }
        for hit in search(indexer.index, query, MOST_SYMBOLS, unfinished=not params.query.endswith(" "))
    ]


def register(server: Server) -> None:
    server.add_request(types.WORKSPACE_SYMBOL, partial(_symbols, server))
