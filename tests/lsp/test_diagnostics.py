import asyncio
import random
from functools import partial

import pytest
from lsprotocol import types

import editor_session
from editor_session import CODECS
from lexling.errors import ModelError
from lexling.project.review import Reviewer
from lexling.spelling import checker
from lexling_server.lsp.features import diagnostics

editor = partial(editor_session.editor, features=["diagnostics"])
PULLING = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}
PIECES = [
    "We recieve the mail. ",
    "It is seperate from the rest. ",
    "the ",
    "😀",
    "語",
    "\n",
    "\r\n",
    "\n\n",
    "\r",
    "`",
]
PIECES += ["\n```\n", "\u2028", "*", "# ", "> ", "- ", "é", "$", "<!-- lexling: ignore-line -->", "\n\n::\n\n  ", "% "]


@pytest.fixture
def long_pause(monkeypatch):
    monkeypatch.setattr(diagnostics, "PAUSE_SECONDS", 3600)


async def pull(page):
    return [page.covered(item.range) for item in (await page.request(types.TEXT_DOCUMENT_DIAGNOSTIC)).items]


@pytest.mark.parametrize("encoding", CODECS)
async def test_a_diagnostic_covers_its_word_in_every_encoding(tmp_path, encoding):
    async with editor(tmp_path, encoding=encoding) as session:
        assert session.capabilities.position_encoding == encoding
        page = session.open("One\u2028line\fstill.\r\n\r\nA café 😀 is where we recieve the mail.")
        [found] = await page.diagnostics()
        assert (page.covered(found.range), found.range.start.line) == ("recieve", 2)
        assert (found.code, found.source, found.severity) == ("misspelling", "lexling", 2)


async def test_an_unknown_word_is_information(tmp_path):
    async with editor(tmp_path) as session:
        [found] = await session.open("We store the files in zqxvorbix for now.").diagnostics()
        assert (found.code, found.severity) == ("unknown-word", types.DiagnosticSeverity.Information)


async def test_an_unsaved_buffer_is_read_in_the_editors_language(tmp_path):
    async with editor(tmp_path, folders=[]) as session:
        text = "We recieve the mail.\n\n```\nWe are seperate.\n```\n"
        assert await session.open(text, "untitled:1", "markdown").flagged() == ["recieve"]
        assert await session.open(text, "untitled:2", "plaintext").flagged() == ["recieve", "seperate"]


async def test_half_a_surrogate_pair_shifts_nothing(tmp_path):
    async with editor(tmp_path) as session:
        assert await session.open("Now \ud83d we recieve the mail.").flagged() == ["recieve"]


async def test_a_change_without_a_range_replaces_the_text(tmp_path):
    async with editor(tmp_path) as session:
        page = session.open("We recieve the mail.")
        page.text = "It is seperate from the rest."
        identifier = types.VersionedTextDocumentIdentifier(uri=page.uri, version=2)
        change = types.TextDocumentContentChangeWholeDocument(page.text)
        session.client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [change]))
        assert await page.flagged() == ["seperate"]


async def test_closing_clears_the_diagnostics(tmp_path):
    async with editor(tmp_path) as session:
        page = session.open("We recieve the mail.")
        page.close()
        assert await page.flagged() == []


@pytest.mark.parametrize(
    "move_on", [lambda page: page.type(" "), lambda page: page.edit(0, 0, "So "), lambda p: p.save()]
)
async def test_the_word_being_typed_waits_until_the_writer_moves_on_or_saves(tmp_path, long_pause, move_on):
    async with editor(tmp_path) as session:
        page = session.open("it is seperate, and we ‸")
        page.type("recieve")
        assert await page.flagged() == ["seperate"]
        move_on(page)
        assert await page.flagged() == ["seperate", "recieve"]


async def test_the_word_before_an_unfinished_one_gets_no_new_finding_and_loses_none(tmp_path, long_pause):
    async with editor(tmp_path) as session:
        page = session.open("We waited for an ‸")
        page.type("house")
        assert await page.flagged() == []
        page = session.open("We recieve ‸", "other.md")
        await session.settle()
        page.type("th")
        assert await page.flagged() == ["recieve"]


async def test_a_pause_releases_the_word(tmp_path):
    async with editor(tmp_path) as session:
        page = session.open("We ‸ the mail.")
        page.type("recieve")
        await session.until(lambda: session.client.diagnostics.get(page.uri))
        assert await page.flagged() == ["recieve"]


async def test_an_editor_that_pulls_gets_no_pushes_and_is_told_when_to_pull_again(tmp_path, long_pause):
    async with editor(tmp_path, capabilities=PULLING) as session:
        assert session.capabilities.diagnostic_provider
        page = session.open("it is seperate, and we ‸")
        page.type("recieve")
        assert await pull(page) == ["seperate"]
        page.save()
        await session.until(lambda: session.client.diagnostic_refresh_count == 1)
        assert await pull(page) == ["seperate", "recieve"]
        session.configure({"words": ["seperate"]})
        await session.until(lambda: session.client.diagnostic_refresh_count == 2)
        assert await pull(page) == ["recieve"]
        assert not session.client.diagnostics


async def test_a_pause_makes_the_editor_pull_again(tmp_path):
    async with editor(tmp_path, capabilities=PULLING) as session:
        page = session.open("We ‸ the mail.")
        await pull(page)
        page.type("recieve")
        if not await pull(page):
            await session.until(lambda: session.client.diagnostic_refresh_count)
        assert await pull(page) == ["recieve"]


async def test_an_editor_that_cannot_be_told_to_pull_again_gets_pushes(tmp_path):
    async with editor(tmp_path, capabilities={"textDocument": {"diagnostic": {}}}) as session:
        assert not session.capabilities.diagnostic_provider
        page = session.open("We recieve the mail.")
        assert await page.flagged() == await pull(page) == ["recieve"]


async def test_an_editor_that_can_only_pull_is_answered_after_the_pause(tmp_path):
    only_pulls = {"textDocument": {"diagnostic": {}, "publishDiagnostics": None}}
    async with editor(tmp_path, capabilities=only_pulls) as session:
        page = session.open("We ‸ the mail.")
        page.type("recieve")
        assert await pull(page) == ["recieve"]


@pytest.mark.parametrize(
    ("encoding", "suffix"), [("utf-8", "md"), ("utf-16", "md"), ("utf-16", "rst"), ("utf-32", "tex")]
)
async def test_any_edits_give_the_diagnostics_of_opening_the_result(tmp_path, encoding, suffix):
    chance, seen = random.Random(f"{encoding}{suffix}"), 0
    async with editor(tmp_path, encoding=encoding) as session:
        page = session.open("We recieve the mail.\n\nIt is seperate from the rest.\n\n" * 4, f"edited.{suffix}")
        for step in range(72):
            places = [at for at in range(len(page.text) + 1) if page.text[max(at - 1, 0) : at + 1] != "\r\n"]
            first = chance.randrange(len(places))
            end = places[min(first + chance.choice([0, 0, 1, 12]), len(places) - 1)]
            page.edit(places[first], end, "".join(chance.choices(PIECES, k=chance.randint(0, 2))))
            await asyncio.sleep(0)
            if step % 6 == 5:
                page.save()
                fresh = session.open(page.text, f"fresh.{suffix}")
                assert await page.diagnostics() == await fresh.diagnostics()
                seen += len(await page.diagnostics())
                fresh.close()
    assert seen


async def test_a_text_that_cannot_be_read_says_why(tmp_path):
    async with editor(tmp_path) as session:
        [found] = await session.open("{not JSON", "book.ipynb", "json").diagnostics()
        assert found.message.startswith("Not checked: ")
        assert not session.client.messages


async def test_a_paragraph_that_trips_a_fault_costs_only_its_own_findings(tmp_path, monkeypatch):
    def faulty(texts, options, check=checker.check_paragraphs):
        return 1 / 0 if any("seperate" in text for text in texts) else check(texts, options)

    monkeypatch.setattr(checker, "check_paragraphs", faulty)
    async with editor(tmp_path) as session:
        assert await session.open("It is seperate from the rest.\n\nWe recieve the mail.").flagged() == ["recieve"]
        assert "ZeroDivisionError" in session.client.log_messages.pop().message


async def test_a_damaged_model_is_named_once_and_leaves_no_stale_diagnostics(tmp_path, monkeypatch):
    def damaged(*_):
        raise ModelError("the model is damaged; reinstall Lexling")

    async with editor(tmp_path) as session:
        page = session.open("We recieve the mail.")
        assert await page.flagged()
        monkeypatch.setattr(Reviewer, "review", damaged)
        for _ in range(2):
            page.type("So ")
            assert await page.flagged() == []
        assert [shown.message for shown in session.client.messages] == [
            "Lexling: the model is damaged; reinstall Lexling"
        ]
