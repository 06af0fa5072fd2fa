"""The JSON-RPC layer: pygls, changed so that every request is answered exactly once, whatever happens to it."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from lsprotocol import types
from pygls import exceptions as rpc
from pygls.protocol import LanguageServerProtocol

from lexling.errors import LexlingError
from lexling_server.lsp.wire import to_json


class Call(NamedTuple):
    """A request, or without an id a notification, whose parameters are still plain JSON."""

    id: int | str | None
    method: str
    params: Any


class Protocol(LanguageServerProtocol):
    """Calls handlers on the reading thread, in order. One that returns a future is answered when that is done.

    Of pygls's built-in handlers only `initialize` runs: its copies of documents are slow to edit, and end lines where
    LSP does not.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.params_types: dict[str, type] = {}  # of methods that LSP does not define
        self.unadvertised: set[str] = set()  # capabilities that are left out although their requests are answered
        self.on_failure: Callable[[str, Exception], None] = lambda method, error: None
        self._unanswered: dict[int | str, Future[Any]] = {}
        self._started = self.stopped = False

    def structure_message(self, data: dict[str, Any]) -> Any:
        if "jsonrpc" in data and "method" in data:
            return Call(data.get("id"), str(data["method"]), data.get("params"))
        return super().structure_message(data)

    def handle_message(self, message: Any) -> None:
        if not isinstance(message, Call) and not hasattr(message, "jsonrpc"):
            self._refuse(None, rpc.JsonRpcInvalidRequest())
        elif not isinstance(message, Call):
            super().handle_message(message)
        else:
            try:
                self._dispatch(message)
            except Exception as error:
                self._fail(message, error)

    def _dispatch(self, call: Call) -> None:
        if call.method == types.EXIT:
            raise SystemExit
        if not self._started and call.method != types.INITIALIZE:
            raise rpc.JsonRpcServerNotInitialized
        if self.stopped or (self._started and call.method == types.INITIALIZE):
            raise rpc.JsonRpcInvalidRequest
        if call.method == types.INITIALIZE:
            self._answer(call, self._initialize(self._params(call)))
        elif call.method == types.SHUTDOWN:
            self.stopped = True
            self.fm.features[call.method](None)
            for waiting in list(self._unanswered.values()):
                waiting.cancel()
            self.send({"id": call.id, "result": None})
        elif call.method == types.CANCEL_REQUEST:
            if job := self._unanswered.get(self._params(call).id):
                job.cancel()
        elif handler := self.fm.features.get(call.method):
            self._answer(call, handler(self._params(call)))
        else:
            raise rpc.JsonRpcMethodNotFound.of(call.method)

    def _initialize(self, params: types.InitializeParams) -> types.InitializeResult:
        """pygls's own handler is a generator: it yields ours, and then lists the features that are registered."""
        steps = self.lsp_initialize(params)
        try:
            while True:
                next(steps)[0](params)
        except StopIteration as stop:
            result: types.InitializeResult = stop.value
        self._started = True
        for name in self.unadvertised:
            setattr(result.capabilities, name, None)
        return result

    def _params(self, call: Call) -> Any:
        kind = self.params_types.get(call.method) or types.METHOD_TO_TYPES[call.method][2]
        try:
            return self.fm.converter.structure(call.params, kind)
        except Exception as error:
            raise rpc.JsonRpcInvalidParams(f"invalid parameters for {call.method}") from error

    def _answer(self, call: Call, result: Any) -> None:
        if call.id is not None and isinstance(result, Future):
            self._unanswered[call.id] = result
            result.add_done_callback(partial(self._finish, call))
        elif call.id is not None:
            self.send({"id": call.id, "result": result})

    def _finish(self, call: Call, job: Future[Any]) -> None:
        assert call.id is not None
        self._unanswered.pop(call.id, None)
        try:
            if job.cancelled():
                raise rpc.JsonRpcRequestCancelled
            self._answer(call, job.result())
        except Exception as error:
            self._fail(call, error)

    def _fail(self, call: Call, error: Exception) -> None:
        if not isinstance(error, rpc.JsonRpcException):
            self.on_failure(call.method, error)
            foreseen = isinstance(error, LexlingError)
            code = types.LSPErrorCodes.RequestFailed if foreseen else types.ErrorCodes.InternalError
            error = rpc.JsonRpcException(str(error) or type(error).__name__, code.value)
        if call.id is not None:
            self._refuse(call.id, error)
        elif isinstance(error, rpc.JsonRpcInvalidParams) and self._started:
            self.on_failure(call.method, LexlingError(f"the editor sent {error}"))

    def unreadable(self, error: Exception) -> None:
        """Answer a message that is not JSON. An answer of the editor's that has the wrong shape is only dropped."""
        if isinstance(error, ValueError | RecursionError):
            self._refuse(None, rpc.JsonRpcParseError())

    def _refuse(self, request_id: int | str | None, error: rpc.JsonRpcException) -> None:
        self.send({"id": request_id, "error": error.to_response_error()})

    def send(self, message: dict[str, Any]) -> None:
        body = json.dumps({"jsonrpc": self.VERSION, **message}, separators=(",", ":"), default=to_json).encode()
        assert self.writer is not None
        self.writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
