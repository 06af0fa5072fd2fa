"""Leads the writer to passages, with whatever the editor offers: a menu, a jump or a message."""

from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypedDict

from lsprotocol import types

from lexling_server.lsp.core import Server
from lexling_server.lsp.document import JsonRange
from lexling_server.lsp.worker import Priority
from lexling_server.lsp.workspace import path_of

MENU_ITEMS, MENU_CHARACTERS = 6, 70


class Place(TypedDict):
    uri: str
    range: JsonRange


class Item(Place):
    label: str  # short
    detail: str  # the passage


class Details(TypedDict):
    """What a lens's command returns."""

    title: str
    items: list[Item]


def line_place(server: Server, path: str, line: int) -> Place:
    """The start of a line, counted from 1. An open document keeps the editor's spelling of its URI."""
    file, point = Path(path), {"line": line - 1, "character": 0}
    uri = next((document.uri for document in server.open_documents() if document.path == file), file.as_uri())
    return {"uri": uri, "range": {"start": point, "end": point}}


def plain(text: str) -> str:
    """For a message or a lens, where VS Code would follow `[text](command:...)` and draw `$(icon)`."""
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text.replace("](", "] (").replace("$(", "$ (")


def _caption(item: Item) -> str:
    path = path_of(item["uri"])
    return plain(f"{path.name if path else 'line'}:{item['range']['start']['line'] + 1} {item['label']}")


def _jump(server: Server, item: Item) -> None:
    selection = types.Range(*(types.Position(**item["range"][edge]) for edge in ("start", "end")))
    params = types.ShowDocumentParams(item["uri"], take_focus=True, selection=selection)
    server.client.request(types.WINDOW_SHOW_DOCUMENT, params)


def tell(server: Server, details: Details) -> None:
    """List the first items in a message, and go to the very first."""
    items = details["items"][:MENU_ITEMS]
    lines = [f"{_caption(item)}: “{plain(item['detail'])}”" for item in items]
    server.client.show("\n".join([plain(details["title"]), *lines]))
    if items and server.client.capability("window.show_document.support"):
        _jump(server, items[0])


def offer(server: Server, details: Details) -> None:
    """Let the writer choose where to go, if the editor can both ask and go there."""
    choices = {_caption(item)[:MENU_CHARACTERS]: item for item in details["items"][:MENU_ITEMS]}
    capability = server.client.capability
    able = capability("window.show_document.support") and capability("window.show_message") is not None
    if len(choices) < 2 or not able:
        tell(server, details)
        return

    def go(reply: Future[Any]) -> None:
        match None if reply.exception() else reply.result():
            case {"title": str(title)} if title in choices:
                server.start("opening a passage", lambda: _jump(server, choices[title]), Priority.REQUEST)

    actions = [types.MessageActionItem(title) for title in choices]
    params = types.ShowMessageRequestParams(types.MessageType.Info, plain(details["title"]), actions)
    server.client.request(types.WINDOW_SHOW_MESSAGE_REQUEST, params).add_done_callback(go)
