from functools import partial

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

import editor_session
from lexling.project.places import user_dictionary

editor = partial(editor_session.editor, features=["diagnostics", "quick_fixes"])


@pytest.mark.parametrize("versioned", [True, None])
async def test_the_best_suggestion_comes_first_and_fixes_the_word(tmp_path, versioned):
    async with editor(
        tmp_path, capabilities={"workspace": {"workspaceEdit": {"documentChanges": versioned}}}
    ) as session:
        page = session.open("😀 We rec‸ieve the mail.")
        first = next(iter((await page.actions()).values()))
        assert (first.title, first.kind, first.is_preferred) == ('Change "recieve" to "receive"', "quickfix", True)
        assert list(first.diagnostics) == await page.diagnostics()
        assert bool(first.edit.document_changes) == bool(versioned)
        assert await page.apply(first) == "😀 We receive the mail."


async def test_a_correct_word_has_no_actions(tmp_path):
    async with editor(tmp_path) as session:
        assert await session.open("We recieve the ma‸il.").actions() == {}


async def test_every_occurrence_is_fixed_in_its_own_case(tmp_path):
    async with editor(tmp_path) as session:
        page = session.open("We ‸recieve the mail.\n\nRecieve the parcel with care.")
        action = (await page.actions())['Change all 2 occurrences of "recieve" to "receive"']
        assert await page.apply(action) == "We receive the mail.\n\nReceive the parcel with care."


async def test_fixing_on_save_applies_the_sure_corrections(tmp_path):
    async with editor(tmp_path) as session:
        page = session.open("We will recieve the mail from zqxvorbix tomorrow.")
        [action] = (await page.actions(only=["source.fixAll"], automatic=True)).values()
        assert await page.apply(action) == "We will receive the mail from zqxvorbix tomorrow."


@pytest.mark.parametrize("which", ["project", "user"])
async def test_an_added_word_is_written_and_accepted_in_every_open_document(tmp_path, which):
    async with editor(tmp_path) as session:
        page, other = session.open("We use ‸zqxvorbix here."), session.open("We like zqxvorbix.", "untitled:1")
        assert await other.flagged() == ["zqxvorbix"]
        await page.apply((await page.actions())[f'Add "zqxvorbix" to the {which} dictionary'])
        assert await page.flagged() == await other.flagged() == []
        dictionary = tmp_path / ".lexling-words.txt" if which == "project" else user_dictionary()
        assert dictionary.read_text() == "zqxvorbix\n"


async def test_a_dictionary_is_not_offered_where_it_would_not_help(tmp_path):
    async with editor(tmp_path, folders=[]) as session:
        assert not [title for title in await session.open("Open the ‸the door.").actions() if "dictionary" in title]
        titles = await session.open("We use ‸zqxvorbix here.", "untitled:1").actions()
        assert [title for title in titles if "dictionary" in title] == ['Add "zqxvorbix" to the user dictionary']


async def test_a_dictionary_that_cannot_be_written_gives_a_message(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "file"))
    async with editor(tmp_path) as session:
        with pytest.raises(JsonRpcException, match="cannot write"):
            await session.execute("lexling.addToUserDictionary", "zqxvorbix")
        assert "cannot write" in session.client.messages[0].message


@pytest.mark.parametrize("name", ["page.md", "page.rst", "page.tex"])
async def test_ignoring_silences_only_that_place(tmp_path, name):
    async with editor(tmp_path) as session:
        page = session.open("We ‸recieve the mail.\n\nIt is seperate from the rest.\n", name)
        await page.apply((await page.actions())['Ignore "recieve" here'])
        assert await page.flagged() == ["seperate"]


async def test_an_editor_that_takes_no_edits_is_offered_none(tmp_path):
    old = {"workspace": {"applyEdit": None}, "textDocument": {"codeAction": {"codeActionLiteralSupport": None}}}
    async with editor(tmp_path, capabilities=old) as session:
        titles = await session.open("We ‸recieve the mail.").actions(only=[""])
        assert list(titles) == [f'Add "recieve" to the {whose} dictionary' for whose in ("project", "user")]


async def test_an_editor_without_action_literals_gets_commands(tmp_path):
    old = {"textDocument": {"codeAction": {"codeActionLiteralSupport": None}}}
    async with editor(tmp_path, capabilities=old) as session:
        edits = []
        session.client.feature(types.WORKSPACE_APPLY_EDIT)(
            lambda params: edits.append(params.edit) or {"applied": True}
        )
        page = session.open("We ‸recieve the mail.")
        command = (await page.actions())['Change "recieve" to "receive"']
        await session.execute(command.command, *command.arguments)
        assert await page.apply(types.CodeAction("", edit=edits[0])) == "We receive the mail."
