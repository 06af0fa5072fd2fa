"""What a feature can count on from the server."""

import asyncio
import threading

import numpy as np
import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcRequestCancelled

from editor_session import editor
from lexling.errors import LexlingError
from lexling.topics import digest
from lexling_server.lsp.core import ActionProvider, HoverSection
from lexling_server.lsp.markdown import escape
from lexling_server.lsp.worker import Priority, checkpoint

FOLDING = types.TEXT_DOCUMENT_FOLDING_RANGE


def fail(*_):
    raise ZeroDivisionError


def take_failures(session):
    traces = [log.message for log in session.client.log_messages]
    session.client.log_messages.clear()
    return traces


def section(markdown):
    return lambda document, offset: HoverSection(markdown, offset, offset + 1)


async def test_a_failing_hover_provider_costs_only_its_section_and_is_reported_once(tmp_path):
    async with editor(tmp_path, features=[]) as session:
        session.server.hover_providers += [section("one"), fail, section("two")]
        page = session.open("a ‸word")
        assert await page.hover() == await page.hover() == "one\n\n---\n\ntwo"
        assert len(session.client.messages) == len(take_failures(session)) == 1


async def test_hover_is_plain_text_where_the_editor_prefers_it(tmp_path):
    plain = {"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}}
    async with editor(tmp_path, features=[], capabilities=plain) as session:
        session.server.hover_providers.append(section(f"**{escape('a*b_[c](d) <i>')}**: `NN`"))
        assert await session.open("‸word").hover() == "a*b_[c](d) <i>: NN"


async def test_code_actions_are_filtered_by_kind_and_survive_a_failing_provider(tmp_path):
    def provider(kind):
        return ActionProvider(kind, lambda document, request: [types.CodeAction(kind.value)])

    kinds = types.CodeActionKind
    async with editor(tmp_path, features=[]) as session:
        session.server.action_providers.append(ActionProvider(kinds.QuickFix, fail))
        session.server.action_providers += map(provider, (kinds.QuickFix, kinds.RefactorRewrite, kinds.SourceFixAll))
        page = session.open("word")
        assert list(await page.actions()) == ["quickfix", "refactor.rewrite"]
        assert list(await page.actions(only=["refactor"])) == ["refactor.rewrite"]
        assert list(await page.actions(only=["source.fixAll"])) == ["source.fixAll"]
        assert take_failures(session)


async def test_a_feature_that_cannot_load_leaves_the_server_running(tmp_path):
    async with editor(tmp_path, features=["missing"]) as session:
        assert await session.open("word").hover() is None
        assert "ModuleNotFoundError" in take_failures(session)[0]


async def test_a_request_sees_the_text_as_it_was_when_it_was_sent(tmp_path):
    release = threading.Event()
    async with editor(tmp_path, features=[]) as session:
        session.server.hover_providers.append(lambda document, _: HoverSection(document.text, 0, 0))
        page = session.open("before‸")
        session.server.start("waiting", release.wait, Priority.REQUEST)
        answer = asyncio.ensure_future(page.hover())
        await asyncio.sleep(0.05)
        page.type(" after")
        await session.until(lambda: session.server.documents[page.uri].version == 2)
        release.set()
        assert await answer == "before"


async def test_running_work_makes_way_for_requests_and_stops_when_cancelled(tmp_path):
    started = threading.Event()

    def endless(document, params):
        started.set()
        while True:
            checkpoint()

    async with editor(tmp_path, features=[]) as session:
        session.server.add_document_request(FOLDING, endless, priority=Priority.DOCUMENT)
        page = session.open("word")
        asked = session.client.protocol.send_request(FOLDING, types.FoldingRangeParams(page.identifier), msg_id="slow")
        await session.until(started.is_set)
        assert await page.hover() is None
        session.client.cancel_request(types.CancelParams("slow"))
        with pytest.raises(JsonRpcRequestCancelled):
            await asyncio.wrap_future(asked)
        await session.settle()


async def test_numpy_values_are_sent_and_anything_else_is_an_error_not_silence(tmp_path):
    async with editor(tmp_path, features=[]) as session:
        session.server.add_command("numpy", lambda: {"a": np.int64(3), "b": np.arange(2), "c": np.float32(0.5)})
        session.server.add_command("object", lambda: object())
        assert await session.execute("numpy") == {"a": 3, "b": [0, 1], "c": 0.5}
        with pytest.raises(JsonRpcException, match="cannot be sent"):
            await session.execute("object")
        assert take_failures(session)


async def test_a_panic_in_an_extension_does_not_end_the_worker(tmp_path):
    def panic():
        raise BaseException("panic")

    async with editor(tmp_path, features=[]) as session:
        session.server.add_command("panic", panic)
        with pytest.raises(JsonRpcException, match="panic"):
            await session.execute("panic")
        await session.settle()
        assert take_failures(session)


async def test_commands_refuse_wrong_arguments_and_show_foreseen_errors(tmp_path):
    def refuse(reason):
        raise LexlingError(reason)

    async with editor(tmp_path, features=[]) as session:
        session.server.add_command("refuse", refuse)
        for call in ("refuse",), ("refuse", 1, 2), ("unknown",):
            with pytest.raises(JsonRpcInvalidParams):
                await session.execute(*call)
        with pytest.raises(JsonRpcException, match="no room"):
            await session.execute("refuse", "no room")
        assert [shown.message for shown in session.client.messages] == ["Lexling: no room"]


async def test_state_lasts_from_opening_to_closing(tmp_path):
    def count(document, _):
        document.state(list).append(document.version)
        return HoverSection(str(document.state(list)), 0, 0)

    async with editor(tmp_path, features=[]) as session:
        session.server.hover_providers.append(count)
        page = session.open("word")
        await page.hover()
        page.type("a ")
        assert await page.hover() == "[1, 2]"
        page.close()
        assert await page.hover() is None
        assert await session.open("word").hover() == "[1]"


async def test_progress_is_shown_and_its_button_stops_the_work(tmp_path):
    def work():
        stop = threading.Event()
        progress = session.server.progress.open("Reading", stop.set)
        while not stop.is_set():
            checkpoint()
            progress.report(1, 2)
        progress.end()

    async with editor(tmp_path, features=[]) as session:
        session.server.start("reading", work)
        await session.until(lambda: any(len(reports) == 2 for reports in session.client.progress_reports.values()))
        ((token, reports),) = session.client.progress_reports.items()
        session.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        await session.settle()
        assert [report.kind for report in reports] == ["begin", "report", "end"]


async def test_a_paragraph_that_fails_costs_only_the_lenses_of_the_sections_that_hold_it(tmp_path, monkeypatch):
    def feelings(tokens, english, real=digest.feelings):
        if any("poison" in text for text in tokens.texts):
            raise LexlingError("cannot feel")
        return real(tokens, english)

    monkeypatch.setattr(digest, "feelings", feelings)
    async with editor(tmp_path, features=["lenses"]) as session:
        page = session.open("Intro.\n\n# One\n\nIt is poison.\n\n# Two\n\nIt is fine.\n")
        assert {lens.range.start.line for lens in await page.request(types.TEXT_DOCUMENT_CODE_LENS)} == {6}
        assert [shown.message for shown in session.client.messages] == ["Lexling: cannot feel"]
