"""The server as features see it: where they register handlers, providers and hooks, and start work."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.server import JsonRPCServer

from lexling.errors import ModelError
from lexling_server.lsp.client import Client
from lexling_server.lsp.document import Document
from lexling_server.lsp.framing import Writer
from lexling_server.lsp.progress import ProgressBars
from lexling_server.lsp.protocol import Protocol
from lexling_server.lsp.wire import tolerant_converter
from lexling_server.lsp.worker import Job, Priority, Worker
from lexling_server.lsp.workspace import Workspace

Event = TypeVar("Event")
EMPTY_ANSWERS = {types.TEXT_DOCUMENT_DIAGNOSTIC: {"kind": "full", "items": []}}  # where LSP does not allow null


class HoverSection(NamedTuple):
    """Markdown about the span from `start` to `end`."""

    markdown: str
    start: int
    end: int


class ActionRequest(NamedTuple):
    start: int
    end: int
    automatic: bool  # the editor asks because the cursor moved, not because the writer asked


class ActionProvider(NamedTuple):
    kind: str  # a `CodeActionKind` or a part of one; the provider is not called when only other kinds are wanted
    actions: Callable[[Document, ActionRequest], Iterable[types.CodeAction]]


class Server:
    """Every handler, provider and hook runs on the worker's thread, and its failure costs only its own part."""

    def __init__(self, writer: Writer) -> None:
        self.pygls = JsonRPCServer(Protocol, tolerant_converter)
        assert isinstance(self.pygls.protocol, Protocol)
        self.protocol = self.pygls.protocol
        self.protocol.set_writer(writer, include_headers=False)
        self.client = Client(self.protocol)
        self.protocol.on_failure = self.client.report
        self.worker = Worker()
        self.progress = ProgressBars(self.client, self.worker)
        self.workspace = Workspace()
        self.documents: dict[str, Document] = {}  # the latest of each by URI; the reading thread changes it

        self.hover_providers: list[Callable[[Document, int], HoverSection | None]] = []
        self.action_providers: list[ActionProvider] = []
        self.warm_ups: list[Callable[[Document], object]] = []  # run when idle, after a document has opened

        self.on_open: list[Callable[[Document], None]] = []
        self.on_change: list[Callable[[Document], None]] = []  # a version that is already replaced is skipped
        self.on_save: list[Callable[[Document], None]] = []
        self.on_close: list[Callable[[Document], None]] = []
        self.on_folders: list[Callable[[Workspace], None]] = []  # at the start too
        self.on_settings: list[Callable[[Workspace], None]] = []
        self.on_files: list[Callable[[Sequence[Path]], None]] = []  # created, changed or deleted on disk
        self.watched_globs: list[str] = []  # what `on_files` should hear of, if the editor watches files

    def open_documents(self) -> list[Document]:
        return list(self.documents.values())

    def is_current(self, document: Document) -> bool:
        return self.documents.get(document.uri) is document

    def add_document_request(
        self,
        method: str,
        handler: Callable[[Document, Any], object],
        options: object = None,
        priority: Priority = Priority.REQUEST,
        params_type: type | None = None,
    ) -> None:
        """The handler sees the document as it was when the request arrived. If it is not open, the answer is empty."""

        empty = EMPTY_ANSWERS.get(method)

        def answer(document: Document, params: Any) -> object:
            with self.guard(method, ModelError):  # said once; an error would be shown again at every keystroke
                return handler(document, params)
            return empty

        def receive(params: Any) -> object:
            document = self.documents.get(params.text_document.uri)
            return self.worker.submit(partial(answer, document, params), priority) if document else empty

        self.receive(method, receive, options, params_type)

    def add_request(
        self,
        method: str,
        handler: Callable[[Any], object],
        options: object = None,
        priority: Priority = Priority.REQUEST,
        params_type: type | None = None,
    ) -> None:
        self.receive(
            method, lambda params: self.worker.submit(partial(handler, params), priority), options, params_type
        )

    def add_notification(self, method: str, handler: Callable[[Any], object]) -> None:
        self.receive(method, lambda params: self.start(method, partial(handler, params), Priority.REQUEST))

    def add_command(self, name: str, handler: Callable[..., object], priority: Priority = Priority.REQUEST) -> None:
        """The handler gets the command's arguments as plain JSON."""

        def receive(*arguments: Any) -> Job[object]:  # pygls would pass itself to an `object`
            try:
                signature(handler).bind(*arguments)
            except TypeError as error:
                raise JsonRpcInvalidParams(f"{name}: {error}") from error
            return self.worker.submit(partial(handler, *arguments), priority)

        self.pygls.command(name)(receive)

    def receive(
        self, method: str, handler: Callable[[Any], object], options: object = None, params_type: type | None = None
    ) -> None:
        """Register a handler that runs on the reading thread, and so must only hand the message on."""
        if params_type:
            self.protocol.params_types[method] = params_type
        self.pygls.feature(method, options)(lambda params: handler(params))  # pygls marks the function that it gets

    def start(
        self, what: str, work: Callable[[], object], priority: Priority = Priority.BACKGROUND, delay: float = 0
    ) -> Job[None]:
        """Work that no request waits for. `what` names it if it fails."""

        def run() -> None:
            with self.guard(what):
                work()

        return self.worker.submit(run, priority, delay)

    def announce(self, hooks: Sequence[Callable[[Event], object]], event: Event) -> None:
        for hook in hooks:
            with self.guard("a hook"):
                hook(event)

    @contextmanager
    def guard(self, what: str, failures: type[Exception] = Exception) -> Iterator[None]:
        """Report a failure to the writer, and go on."""
        try:
            yield
        except failures as error:
            self.client.report(what, error)
