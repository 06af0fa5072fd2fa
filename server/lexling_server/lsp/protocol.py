"""The JSON-RPC layer: pygls, changed so that every request is answered exactly once, whatever happens to it."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from lsprotocol import types
from pygls import exceptions as rpc
from pygls.protocol import JsonRPCProtocol, JsonRPCResponseMessage

from lexling.errors import LexlingError
from lexling_server.lsp.wire import Request, encode

Id = int | str


class Call(NamedTuple):
    """A request, or without an id a notification, whose parameters are still plain JSON."""

    id: Id | None
    method: str
    params: Any


class Protocol(JsonRPCProtocol):
    """Calls handlers on the reading thread, in order. One that returns a future is answered when that is done.

    pygls keeps the handlers, and our requests until their answers come, which stay plain JSON of any shape.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.params_types: dict[str, type] = {}  # where it is not the one that LSP defines
        self.unadvertised: set[str] = set()  # capabilities that are left out although their requests are answered
        self.on_failure: Callable[[str, Exception], None] = lambda method, error: None
        self._started = self.stopped = self.exited = False
        self._unanswered: dict[Id, Future[Any]] = {}
        self.fm.feature(types.CANCEL_REQUEST)(lambda params: self._cancel(params))

    def get_message_type(self, method: str) -> type[Request]:
        return Request

    def notify(self, method: str, params: object = None) -> None:
        self._send({"method": method, "params": params})

    def receive(self, body: bytes) -> None:
        try:
            message = json.loads(body)
        except (ValueError, RecursionError):
            self._refuse(None, rpc.JsonRpcParseError())
            return
        match message:
            case {"jsonrpc": "2.0", "method": str(method)} if isinstance(message.get("id"), Id | None):
                call = Call(message.get("id"), method, message.get("params"))
                try:
                    self._answer(call, self._dispatch(call))
                except Exception as error:
                    self._fail(call, error)
            case {"jsonrpc": "2.0", "id": int() | str() | None} if "method" not in message:
                self._take_answer(message)
            case _:
                self._refuse(None, rpc.JsonRpcInvalidRequest())

    def _take_answer(self, message: dict[str, Any]) -> None:
        if error := message.get("error"):
            failure = types.ResponseError(types.LSPErrorCodes.RequestFailed.value, "the editor refused", error)
            self.handle_message(types.ResponseErrorMessage(message["id"], failure))  # type: ignore[arg-type]
        else:
            self.handle_message(JsonRPCResponseMessage(message["id"], self.VERSION, message.get("result")))

    def _dispatch(self, call: Call) -> object:
        if call.method == types.EXIT:
            self.exited = True
            return None
        if not self._started and call.method != types.INITIALIZE:
            raise rpc.JsonRpcServerNotInitialized
        if self.stopped or (self._started and call.method == types.INITIALIZE):
            raise rpc.JsonRpcInvalidRequest
        if (handler := self.fm.features.get(call.method)) is None:
            raise rpc.JsonRpcMethodNotFound.of(call.method)
        result = handler(self._params(call))
        self._started, self.stopped = True, call.method == types.SHUTDOWN
        if self.stopped:
            for waiting in list(self._unanswered.values()):
                waiting.cancel()
        return result

    def _params(self, call: Call) -> Any:
        kind = self.params_types.get(call.method) or types.METHOD_TO_TYPES[call.method][2]
        try:
            return kind and self.fm.converter.structure(call.params, kind)
        except Exception as error:
            raise rpc.JsonRpcInvalidParams(f"invalid parameters for {call.method}") from error

    def _cancel(self, params: types.CancelParams) -> None:
        if job := self._unanswered.get(params.id):
            job.cancel()

    def _answer(self, call: Call, result: object) -> None:
        if call.id is not None and isinstance(result, Future):
            self._unanswered[call.id] = result
            result.add_done_callback(partial(self._finish, call))
        elif call.id is not None:
            self._send({"id": call.id, "result": result})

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

    def _refuse(self, request_id: Id | None, error: rpc.JsonRpcException) -> None:
        self._send({"id": request_id, "error": error.to_response_error()})

    def _send(self, message: dict[str, object]) -> None:
        assert self.writer is not None
        self.writer.write(encode({"jsonrpc": self.VERSION, **message}))
