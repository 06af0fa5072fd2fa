"""An editor for tests: pytest-lsp's client, talking over pipes to a server on a thread of this process.

    async def test_hover(tmp_path):
        async with editor(tmp_path, features=["hover"]) as session:
            page = session.open("She bo‸oked a room.")
            assert "verb" in await page.hover()

Starting one takes a few milliseconds, and models load once for all tests. Leaving fails the test if anything in the
server has failed unforeseen.
"""

import asyncio
import re
import socket
import threading
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from lsprotocol import types
from pygls.io_ import run_async
from pygls.protocol import default_converter
from pytest_lsp import make_test_lsp_client

from lexling_server.lsp.framing import Writer
from lexling_server.lsp.server import FEATURES, create_server, serve
from lexling_server.lsp.worker import Priority

CURSOR = "‸"
TIMEOUT = 60
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LINE_BREAK = re.compile(r"\r\n|\r|\n")
CONVERTER = default_converter()
REFRESH = {"refreshSupport": True}
CAPABILITIES = {
    "workspace": {
        "applyEdit": True,
        "configuration": True,
        "workspaceFolders": True,
        "workspaceEdit": {"documentChanges": True},
        "codeLens": REFRESH,
        "inlayHint": REFRESH,
        "semanticTokens": REFRESH,
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "textDocument": {
        "publishDiagnostics": {"versionSupport": True},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "completion": {"completionItem": {"documentationFormat": ["markdown"]}},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
    },
}
RECORDED_REQUESTS = (
    types.WORKSPACE_CODE_LENS_REFRESH,
    types.WORKSPACE_INLAY_HINT_REFRESH,
    types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
    types.CLIENT_REGISTER_CAPABILITY,
    types.WINDOW_SHOW_MESSAGE_REQUEST,
)


def merged(base, changes):
    """Nested dicts combined; None takes a key out."""
    result = dict(base)
    for key, value in changes.items():
        result[key] = merged(base[key], value) if isinstance(value, dict) and key in base else value
    return {key: value for key, value in result.items() if value is not None}


class Page:
    """An open document. Its positions are worked out here, independently of the server's code."""

    def __init__(self, session, uri, marked):
        self.session, self.client, self.uri = session, session.client, uri
        self.text, self.version = marked.replace(CURSOR, ""), 1
        marks = [match.start() - number for number, match in enumerate(re.finditer(CURSOR, marked))] or [0]
        self.start, self.end = marks[0], marks[-1]  # the selection
        self.identifier = types.TextDocumentIdentifier(uri)

    def position(self, offset=None):
        lines = LINE_BREAK.split(self.text[: self.start if offset is None else offset])
        codec, size = CODECS[self.session.encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec, "surrogatepass")) // size)

    def range(self, start=None, end=None):
        """Of these offsets, or else of the selection."""
        return types.Range(self.position(start), self.position(self.end if end is None else end))

    def offset(self, position):
        start = [0, *(match.end() for match in LINE_BREAK.finditer(self.text))][position.line]
        codec, size = CODECS[self.session.encoding]
        head = self.text[start : start + position.character].encode(codec, "surrogatepass")[: position.character * size]
        return start + len(head.decode(codec, "surrogatepass"))

    def covered(self, range):
        return self.text[self.offset(range.start) : self.offset(range.end)]

    def edit(self, start, end, text):
        """Replace a span, and leave the cursor after the new text."""
        change = types.TextDocumentContentChangePartial(self.range(start, end), text)
        self.text, self.version = self.text[:start] + text + self.text[end:], self.version + 1
        self.start = self.end = start + len(text)
        identifier = types.VersionedTextDocumentIdentifier(uri=self.uri, version=self.version)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [change]))

    def type(self, text):
        self.edit(self.start, self.end, text)

    def save(self):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.identifier))

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.identifier))

    async def request(self, method, **fields):
        """Send a request about this document; `position` and `range` are the cursor's unless they are given."""
        kind = types.METHOD_TO_TYPES[method][2]
        defaults = {"position": self.position(), "range": self.range()}
        defaults = {name: value for name, value in defaults.items() if hasattr(kind, name)}
        return await self.session.request(method, kind(text_document=self.identifier, **defaults | fields))

    async def hover(self):
        """The hover's text at the cursor, or None."""
        answer = await self.request(types.TEXT_DOCUMENT_HOVER)
        return answer and answer.contents.value

    async def actions(self, only=None, automatic=False):
        """The code actions for the selection, by title."""
        trigger = types.CodeActionTriggerKind.Automatic if automatic else types.CodeActionTriggerKind.Invoked
        context = types.CodeActionContext([], only, trigger)
        return {action.title: action for action in await self.request(types.TEXT_DOCUMENT_CODE_ACTION, context=context)}

    async def apply(self, action):
        """Do what a code action says, and return the text."""
        if action.edit:
            edits = action.edit.changes[self.uri] if action.edit.changes else action.edit.document_changes[0].edits
            spans = [(self.offset(edit.range.start), self.offset(edit.range.end), edit.new_text) for edit in edits]
            for span in sorted(spans, reverse=True):
                self.edit(*span)
        if action.command:
            await self.session.execute(action.command.command, *action.command.arguments or ())
        return self.text

    async def diagnostics(self):
        """Those last pushed, once the server has nothing left to do."""
        await self.session.settle()
        return list(self.client.diagnostics[self.uri])

    async def flagged(self):
        return [self.covered(diagnostic.range) for diagnostic in await self.diagnostics()]


class Session:
    """`client` is pytest-lsp's: it has `messages`, `shown_documents` and `progress_reports`."""

    def __init__(self, client, server, root, encoding):
        self.client, self.server, self.root, self.encoding = client, server, root, encoding
        self.capabilities = None  # the server's
        self.received = []  # (method, params) of the server's requests that are only recorded

    def open(self, marked, name="page.md", language="markdown"):
        """`‸` marks the cursor, and two mark a selection. A name with a colon is a URI, such as `untitled:1`."""
        page = Page(self, name if ":" in name else (self.root / name).as_uri(), marked)
        item = types.TextDocumentItem(page.uri, language, page.version, page.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return page

    def configure(self, settings, folder=None):
        """Change the editor's settings, for one workspace folder or for all."""
        self.client.set_configuration(settings, section="lexling", scope_uri=folder and folder.as_uri())
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))

    async def request(self, method, params):
        """For a method that LSP does not define, the parameters can be a dict, and the answer is plain JSON."""
        answer = await asyncio.wait_for(self.client.protocol.send_request_async(method, params), TIMEOUT)
        return answer if method in types.METHOD_TO_TYPES else _plain(answer)

    async def execute(self, command, *arguments):
        return await self.request(types.WORKSPACE_EXECUTE_COMMAND, types.ExecuteCommandParams(command, list(arguments)))

    async def settle(self):
        """Wait until all work is done, in the background too, but for work that waits for a timer."""
        await self.request("test/settle", {})

    async def until(self, condition):
        """Wait for something that a timer brings about."""
        async with asyncio.timeout(TIMEOUT):
            while not condition():
                await asyncio.sleep(0.02)


def _plain(value):
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


def _make_client(session_requests):
    client = make_test_lsp_client()
    converter = client.protocol.fm.converter

    def structure_action(value, _):
        """lsprotocol takes any code action that has a command for a bare command."""
        return converter.structure(value, types.Command if isinstance(value.get("command"), str) else types.CodeAction)

    converter.register_structure_hook(types.Command | types.CodeAction, structure_action)
    for method in RECORDED_REQUESTS:
        client.feature(method)(lambda params, method=method: session_requests.append((method, params)))
    return client


@asynccontextmanager
async def editor(root, features=FEATURES, settings=None, capabilities=None, encoding="utf-16", folders=None, **hello):
    """`capabilities` is JSON, merged into the usual ones. `folders` are the workspace's, by default just `root`."""
    ours, theirs = socket.socketpair()
    server = create_server(Writer(theirs.makefile("wb")), features)
    server.add_request("test/settle", lambda _: None, priority=Priority.IDLE, params_type=dict)
    thread = threading.Thread(target=serve, args=(server, theirs.makefile("rb")), daemon=True)
    thread.start()
    received = []
    client = _make_client(received)
    client.set_configuration(settings or {}, section="lexling")
    reader, writer = await asyncio.open_connection(sock=ours)
    client.protocol.set_writer(writer)
    listening = asyncio.create_task(run_async(threading.Event(), reader, client.protocol))
    session = Session(client, server, Path(root), encoding)
    session.received = received
    declared = merged(CAPABILITIES, {"general": {"positionEncodings": [encoding]}} | (capabilities or {}))
    params = types.InitializeParams(
        CONVERTER.structure(declared, types.ClientCapabilities),
        process_id=0,
        workspace_folders=[types.WorkspaceFolder(f.as_uri(), f.name) for f in ([root] if folders is None else folders)],
        **hello,
    )
    try:
        session.capabilities = (await client.initialize_session(params)).capabilities
        yield session
        await session.request(types.SHUTDOWN, None)
        assert not [log.message for log in client.log_messages if log.type == types.MessageType.Error]
    finally:
        client.exit(None)
        await asyncio.to_thread(thread.join, TIMEOUT)
        listening.cancel()
        writer.close()
        with suppress(OSError):
            await writer.wait_closed()
