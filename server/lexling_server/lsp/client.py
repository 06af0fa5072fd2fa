"""What the editor can do, and the ways to tell it something."""

import traceback
from concurrent.futures import Future
from functools import reduce
from typing import Any, Literal

from lsprotocol import types

from lexling.errors import LexlingError
from lexling_server.lsp.protocol import Protocol

Refreshable = Literal["diagnostics", "code_lens", "inlay_hint", "semantic_tokens"]
REFRESH_REQUESTS: dict[Refreshable, str] = {
    "diagnostics": types.WORKSPACE_DIAGNOSTIC_REFRESH,
    "code_lens": types.WORKSPACE_CODE_LENS_REFRESH,
    "inlay_hint": types.WORKSPACE_INLAY_HINT_REFRESH,
    "semantic_tokens": types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
}
MOST_REMEMBERED_FAILURES = 100


class Client:
    def __init__(self, protocol: Protocol) -> None:
        self._protocol = protocol
        self._reported: set[str] = set()

    def capability(self, path: str) -> Any:
        """A capability by its names in lsprotocol, such as `window.show_document.support`; None if not declared."""
        declared: Any = self._protocol.client_capabilities
        return reduce(lambda part, name: None if part is None else getattr(part, name), path.split("."), declared)

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self._protocol.workspace.position_encoding).value

    def notify(self, method: str, params: object) -> None:
        self._protocol.send({"method": method, "params": params})

    def request(self, method: str, params: object = None) -> Future[Any]:
        """The future's callbacks run on the reading thread. Never wait for it: the editor may not answer."""
        return self._protocol.send_request(method, params)

    def refresh(self, what: Refreshable) -> None:
        """Have the editor ask again, if it can be told to."""
        if self.capability(f"workspace.{what}.refresh_support"):
            self.request(REFRESH_REQUESTS[what])

    def show(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self._say(types.WINDOW_SHOW_MESSAGE, f"Lexling: {message}", kind)

    def log(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self._say(types.WINDOW_LOG_MESSAGE, message, kind)

    def _say(self, method: str, message: str, kind: types.MessageType) -> None:
        """A file's name may hold bytes that are not text, for which some editors would drop the connection."""
        self.notify(method, {"type": kind.value, "message": message.encode(errors="replace").decode()})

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
