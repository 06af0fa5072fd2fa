"""What the editor can do, and the ways to tell it something."""

import traceback
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any, Literal

from lsprotocol import types

from lexling.errors import LexlingError
from lexling_server.lsp.protocol import Protocol
from lexling_server.lsp.wire import json_name

Refreshable = Literal["diagnostics", "code_lens", "inlay_hint", "semantic_tokens"]
REFRESH_REQUESTS: dict[Refreshable, str] = {
    "diagnostics": types.WORKSPACE_DIAGNOSTIC_REFRESH,
    "code_lens": types.WORKSPACE_CODE_LENS_REFRESH,
    "inlay_hint": types.WORKSPACE_INLAY_HINT_REFRESH,
    "semantic_tokens": types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
}
ENCODINGS = ("utf-8", "utf-16", "utf-32")
MOST_REMEMBERED_FAILURES = 100


class Client:
    def __init__(self, protocol: Protocol) -> None:
        self.capabilities: Any = None  # as the editor has declared them
        self._protocol = protocol
        self._reported: set[str] = set()

    def capability(self, path: str) -> Any:
        """As plain JSON, by its names in lsprotocol, such as `window.show_document.support`; None if not declared."""
        part = self.capabilities
        for name in path.split("."):
            part = part.get(json_name(name)) if isinstance(part, dict) else None
        return part

    def preferred(self, path: str, known: Sequence[str], default: str) -> str:
        """The first that the server knows, in a capability that lists choices."""
        listed = self.capability(path)
        return next((choice for choice in listed if choice in known), default) if isinstance(listed, list) else default

    @property
    def encoding(self) -> str:
        return self.preferred("general.position_encodings", ENCODINGS, "utf-16")

    def notify(self, method: str, params: object) -> None:
        self._protocol.notify(method, params)

    def request(self, method: str, params: object = None) -> Future[Any]:
        """The future's callbacks run on the reading thread. Never wait for it: the editor may not answer."""
        return self._protocol.send_request(method, params)

    def refresh(self, what: Refreshable) -> None:
        """Have the editor ask again, if it can be told to."""
        if self.capability(f"workspace.{what}.refresh_support"):
            self.request(REFRESH_REQUESTS[what])

    def show(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(kind, f"Lexling: {message}"))

    def log(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.notify(types.WINDOW_LOG_MESSAGE, types.LogMessageParams(kind, message))

    def report(self, what: str, error: Exception) -> None:
        """Tell the writer of a failure, once. The trace of an unforeseen one goes to the editor's log."""
        foreseen = isinstance(error, LexlingError)
        message = str(error) if foreseen else f"{what} failed ({type(error).__name__}); the log has the details"
        if message in self._reported:
            return
        if len(self._reported) >= MOST_REMEMBERED_FAILURES:
            self._reported.clear()
        self._reported.add(message)
        if not foreseen:
            self.log("".join(traceback.format_exception(error)), types.MessageType.Error)
        self.show(message, types.MessageType.Error)
