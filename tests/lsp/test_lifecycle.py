"""The protocol's own rules, with messages that a well-behaved client would not send."""

import io
import json
import signal
import subprocess
import sys
from subprocess import PIPE
from types import SimpleNamespace

import pytest

from lexling_server.lsp.server import create_server, serve

HOVER = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 0}}


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def read_message(stream):
    headers = dict(line.split(b": ") for line in iter(lambda: stream.readline().strip(), b""))
    return json.loads(stream.read(int(headers[b"Content-Length"]))) if headers else None


def hello(request_id=0, **params):
    return {"id": request_id, "method": "initialize", "params": {"processId": None, "capabilities": {}, **params}}


def converse(*messages, features=()):
    """The exit status, and all that the reading thread answers."""
    written = []
    status = serve(
        create_server(SimpleNamespace(write=written.append), features), io.BytesIO(b"".join(map(frame, messages)))
    )
    return status, list(map(json.loads, written))


def error_codes(*messages):
    return {reply["id"]: reply["error"]["code"] for reply in converse(*messages)[1] if "error" in reply}


def test_exit_status_tells_whether_shutdown_came_first():
    shutdown, leave = {"id": 1, "method": "shutdown"}, {"method": "exit"}
    assert converse(hello(), shutdown, leave)[0] == 0
    assert converse(hello(), leave)[0] == converse(leave)[0] == converse(hello())[0] == 1


def test_requests_out_of_turn_are_refused():
    early, late = ({"id": name, "method": "textDocument/hover", "params": HOVER} for name in ("early", "late"))
    codes = error_codes(early, hello(), hello("again"), {"id": 1, "method": "shutdown", "params": None}, late)
    assert codes == {"early": -32002, "again": -32600, "late": -32600}


def test_every_malformed_request_is_answered():
    assert error_codes(
        hello(),
        {"id": 1, "method": "textDocument/hover", "params": {"position": "here"}},
        {"id": 2, "method": "textDocument/hover"},
        {"id": 3, "method": "textDocument/rename", "params": {}},
        {"id": 4, "method": "$/unknown"},
        b"{not JSON",
    ) == {1: -32602, 2: -32602, 3: -32601, 4: -32601, None: -32700}
    assert (
        error_codes(b"[]")
        == error_codes(b'{"id": 1}')
        == error_codes(b"7")
        == error_codes(hello([1]))
        == {None: -32600}
    )


@pytest.mark.parametrize(
    "header", [b"content-length:%d", b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nCONTENT-LENGTH:  %d "]
)
def test_headers_are_read_as_in_http_and_a_broken_one_costs_only_its_own_message(header):
    body = json.dumps({"jsonrpc": "2.0", **hello(initializationOptions={"jsonrpc": "2.0"})}).encode()
    stream = header % len(body) + b"\r\n\r\n" + body + b"Length: 2\r\n\r\n{}" + frame({"id": 1, "method": "shutdown"})
    written = []
    assert serve(create_server(SimpleNamespace(write=written.append), ()), io.BytesIO(stream)) == 0
    assert "capabilities" in json.loads(written[0])["result"]


def test_unknown_notifications_and_answers_are_ignored():
    strays = {"method": "$/setTrace", "params": {"value": "off"}}, {"method": "x"}, {"id": 9, "result": 1}
    cancel = {"method": "$/cancelRequest", "params": {"id": 5}}
    assert [reply["id"] for reply in converse(hello(), *strays, cancel)[1]] == [0]


def test_values_from_a_later_version_of_the_protocol_are_tolerated():
    document = {"hover": {"contentFormat": ["asciidoc"]}, "publishDiagnostics": {"tagSupport": {"valueSet": [1, 99]}}}
    capabilities = {"general": {"positionEncodings": ["utf-7", "utf-32"]}, "textDocument": document, "window": []}
    _, [reply] = converse(hello(capabilities=capabilities, trace="compact"))
    assert reply["result"]["capabilities"]["positionEncoding"] == "utf-32"


def test_pulling_the_diagnostics_of_a_closed_document_gives_an_empty_report():
    pull = {"id": 1, "method": "textDocument/diagnostic", "params": HOVER}
    assert converse(hello(), pull, features=["diagnostics"])[1][1]["result"] == {"kind": "full", "items": []}


def test_a_flaw_in_a_capability_does_not_refuse_the_editor():
    document = {"semanticTokens": {}, "codeAction": {"codeActionLiteralSupport": {}}, "hover": {"contentFormat": 1}}
    _, [reply] = converse(hello(capabilities={"textDocument": document, "workspace": {"diagnostics": True}}))
    assert reply["result"]["capabilities"]["positionEncoding"] == "utf-16"


@pytest.mark.parametrize(
    ("answer", "outcome"), [({"result": 7}, 7), ({"result": {}, "error": None}, {}), ({"error": "no"}, "failed")]
)
def test_an_answer_of_any_shape_ends_the_wait_for_it(answer, outcome):
    written = []
    protocol = create_server(SimpleNamespace(write=written.append)).protocol
    asked = protocol.send_request("workspace/codeLens/refresh")
    sent = json.loads(written[0])
    protocol.receive(json.dumps({"jsonrpc": "2.0", "id": sent["id"], **answer}).encode())
    assert "params" not in sent
    assert ("failed" if asked.exception(0) else asked.result()) == outcome


def start(prelude="", **params):
    command = [sys.executable, "-c", f"{prelude}from lexling_server.cli.main import main; main()", "serve", "--stdio"]
    process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0)
    process.stdout = io.BufferedReader(process.stdout)
    process.stdin.write(frame(hello(**params)))
    assert read_message(process.stdout)["result"]["serverInfo"]["name"] == "lexling"
    return process


def test_the_server_exits_when_its_editor_dies():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=PIPE) as parent:
        server = start(processId=parent.pid)
        parent.kill()
    with server:
        assert (server.wait(60), server.stderr.read()) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only /proc tells such a process from a live one")
def test_the_server_exits_when_its_dead_editor_has_not_been_waited_for():
    with (
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=PIPE) as parent,
        start(processId=parent.pid) as server,
    ):
        parent.kill()
        assert server.wait(60) == 1


def test_a_closed_pipe_ends_the_server_without_a_word():
    with start() as server:
        server.stdout.close()
        server.stdin.write(frame({"id": 1, "method": "textDocument/hover", "params": HOVER}))
        assert (server.wait(60), server.stderr.read()) == (1, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_an_interrupt_ends_the_server_without_a_word():
    # A shell starts its background jobs with SIGINT ignored, and their children inherit that.
    with start("import signal; signal.signal(signal.SIGINT, signal.default_int_handler); ") as server:
        server.send_signal(signal.SIGINT)
        assert (server.wait(60), server.stderr.read()) == (-signal.SIGINT, b"")


def test_missing_models_are_named_once_each_and_every_request_is_answered(tmp_path):
    without_models = f"import lexling.models.store as s, pathlib; s.MODELS = pathlib.Path({str(tmp_path)!r}); "
    item = {"uri": "untitled:1", "languageId": "markdown", "version": 1, "text": "We recieve the mail."}
    params = {**HOVER, "position": {"line": 0, "character": 5}}
    methods = ["hover", "completion", "diagnostic", "codeLens"] * 2
    with start(without_models) as server:
        server.stdin.write(frame({"method": "textDocument/didOpen", "params": {"textDocument": item}}))
        for number, method in enumerate(methods, 1):
            server.stdin.write(frame({"id": number, "method": f"textDocument/{method}", "params": params}))
        received = []
        while sum("id" in message for message in received) < len(methods):
            received.append(read_message(server.stdout))
    assert not [message for message in received if "error" in message]
    said = [message["params"]["message"] for message in received if message.get("method", "").startswith("window/")]
    assert said
    assert len(said) == len(set(said))
    assert all("cannot read the model" in text for text in said)
