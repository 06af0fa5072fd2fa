"""JSON-RPC with the life cycle of LSP. Every request is answered exactly once, whatever happens to it."""

import itertools
import json
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple

from lsprotocol import types
from pygls import exceptions as rpc

from lexling.errors import LexlingError
from lexling_server.lsp.wire import encode, tolerant_converter

Id = int | str


class Call(NamedTuple):
    """A request, or without an id a notification, whose parameters are still plain JSON."""

    id: Id | None
    method: str
    params: Any


class Handler(NamedTuple):
    run: Callable[[Any], object]
    options: object = None  # for the server's capabilities
    params_type: type | None = None  # if it is not the one that LSP defines


class Protocol:
    """Calls handlers on the reading thread, in order. One that returns a future is answered when that is done."""

    def __init__(self, write: Callable[[bytes], object]) -> None:
        self.handlers = {types.CANCEL_REQUEST: Handler(self._cancel)}
        self.unadvertised: set[str] = set()  # capabilities that are left out although their requests are answered
        self.on_failure: Callable[[str, Exception], None] = lambda method, error: None
        self._started = self.stopped = self.exited = False
        self._write, self._converter = write, tolerant_converter()
        self._unanswered: dict[Id, Future[Any]] = {}  # the editor's requests
        self._awaited: dict[Id, Future[Any]] = {}  # and ours
        self._ids = itertools.count(1)

    def notify(self, method: str, params: object) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, params: object = None) -> Future[Any]:
        """The future's result is plain JSON, of any shape."""
        name, answer = f"lexling-{next(self._ids)}", Future[Any]()
        self._awaited[name] = answer
        self._send({"id": name, "method": method} | ({} if params is None else {"params": params}))
        return answer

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
        if answer := self._awaited.pop(message["id"], None):
            if error := message.get("error"):
                answer.set_exception(rpc.JsonRpcException(data=error))
            else:
                answer.set_result(message.get("result"))

    def _dispatch(self, call: Call) -> object:
        if call.method == types.EXIT:
            self.exited = True
            return None
        if not self._started and call.method != types.INITIALIZE:
            raise rpc.JsonRpcServerNotInitialized
        if self.stopped or (self._started and call.method == types.INITIALIZE):
            raise rpc.JsonRpcInvalidRequest
        if (handler := self.handlers.get(call.method)) is None:
            raise rpc.JsonRpcMethodNotFound.of(call.method)
        result = handler.run(self._params(call, handler.params_type or types.METHOD_TO_TYPES[call.method][2]))
        self._started, self.stopped = True, call.method == types.SHUTDOWN
        if self.stopped:
            for waiting in list(self._unanswered.values()):
                waiting.cancel()
        return result

    def _params(self, call: Call, kind: Any) -> Any:
        try:
            return kind and self._converter.structure(call.params, kind)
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
        self._write(encode({"jsonrpc": "2.0", **message}))
