"""Keeps the documents as the editor has them, and calls the hooks for each event."""

from collections.abc import Callable, Sequence
from functools import partial

from lsprotocol import types

from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Buffer, Document
from lexling_server.lsp.lines import Lines
from lexling_server.lsp.worker import Job, Priority

WARM_UP_DELAY = 0.1


class Synchronizer:
    """Runs on the reading thread, so that each request meets the text that the editor had when it asked."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._change_jobs: dict[str, Job[None]] = {}
        self._warm_up_jobs: dict[str, list[Job[None]]] = {}

    def open(self, params: types.DidOpenTextDocumentParams) -> None:
        server, item = self._server, params.text_document
        self._close(item.uri)
        language = item.language_id.value if isinstance(item.language_id, types.LanguageKind) else item.language_id
        buffer = Buffer(item.uri, language, server.workspace, server.client)
        document = Document(buffer, item.version, Lines.of(item.text, server.client.encoding))
        server.documents[item.uri] = document
        self._announce(server.on_open, document)
        self._warm_up_jobs[item.uri] = [
            server.start("loading a model", partial(self._warm_up, warm_up, item.uri), Priority.IDLE, WARM_UP_DELAY)
            for warm_up in server.warm_ups
        ]

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        uri, documents = params.text_document.uri, self._server.documents
        if uri in documents:
            documents[uri] = documents[uri].edited(params.text_document.version, params.content_changes)
            self._skip_change(uri)
            self._change_jobs[uri] = self._announce(self._server.on_change, documents[uri])

    def save(self, params: types.DidSaveTextDocumentParams) -> None:
        if document := self._server.documents.get(params.text_document.uri):
            self._announce(self._server.on_save, document)

    def close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._close(params.text_document.uri)

    def _close(self, uri: str) -> None:
        if document := self._server.documents.pop(uri, None):
            self._skip_change(uri)
            for job in self._warm_up_jobs.pop(uri):
                job.cancel()
            self._announce(self._server.on_close, document)

    def _skip_change(self, uri: str) -> None:
        if job := self._change_jobs.pop(uri, None):
            job.cancel()

    def _announce(self, hooks: Sequence[Callable[[Document], None]], document: Document) -> Job[None]:
        return self._server.worker.submit(partial(self._server.announce, hooks, document), Priority.REQUEST)

    def _warm_up(self, warm_up: Callable[[Document], object], uri: str) -> None:
        if document := self._server.documents.get(uri):
            warm_up(document)


def register(server: Server) -> None:
    synchronizer = Synchronizer(server)
    server.receive(types.TEXT_DOCUMENT_DID_OPEN, synchronizer.open)
    server.receive(types.TEXT_DOCUMENT_DID_CHANGE, synchronizer.change)
    server.receive(types.TEXT_DOCUMENT_DID_SAVE, synchronizer.save)
    server.receive(types.TEXT_DOCUMENT_DID_CLOSE, synchronizer.close)
