import os
import sys
from functools import partial

import pytest
from lsprotocol import types
from pygls import uris

import editor_session
from lexling_server.lsp import configuration, workspace

editor = partial(editor_session.editor, features=["diagnostics"])
TEXT = "We recieve the mail."
QUIET = {"rules": {"misspelling": "off"}}


def messages(session):
    return [shown.message for shown in session.client.messages]


async def test_the_first_diagnostics_already_follow_the_editors_settings(tmp_path):
    async with editor(tmp_path, settings={"rules": {"misspelling": "error"}}) as session:
        session.open(TEXT)
        published = await session.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        assert [found.severity for found in published.diagnostics] == [types.DiagnosticSeverity.Error]


@pytest.mark.parametrize("options", [QUIET, {"lexling": QUIET}])
async def test_an_editor_that_cannot_be_asked_sends_its_settings(tmp_path, options):
    mute = {"workspace": {"configuration": None}}
    async with editor(tmp_path, capabilities=mute, initialization_options=options) as session:
        page = session.open(TEXT)
        assert await page.flagged() == []
        session.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"lexling": {}}))
        assert await page.flagged() == ["recieve"]


async def test_each_folder_has_its_own_settings_and_dictionary(tmp_path):
    folders = [tmp_path / name for name in "abc"]
    for folder in folders:
        folder.mkdir()
    (folders[1] / ".lexling-words.txt").write_text("recieve\n")
    async with editor(tmp_path, folders=folders[:2]) as session:
        pages = [session.open(TEXT, f"{name}/page.md") for name in "abc"]
        assert [await page.flagged() for page in pages] == [["recieve"], [], ["recieve"]]
        session.configure(QUIET, folders[0])
        assert [await page.flagged() for page in pages] == [[], [], ["recieve"]]
        session.client.set_configuration(QUIET, section="lexling", scope_uri=folders[2].as_uri())
        added, removed = ([types.WorkspaceFolder(folders[n].as_uri(), "")] for n in (2, 0))
        change = types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(added, removed))
        session.client.workspace_did_change_workspace_folders(change)
        assert [await page.flagged() for page in pages] == [["recieve"], [], []]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".lexling-words.txt", "recieve\n"),
        ("lexling.toml", 'exclude = ["*.md"]'),
        ("pyproject.toml", '[tool.lexling]\nrules.misspelling = "off"'),
    ],
)
async def test_files_are_picked_up_although_the_editor_watches_none(tmp_path, monkeypatch, name, content):
    monkeypatch.setattr(configuration, "POLL_SECONDS", 0.05)
    async with editor(tmp_path) as session:
        page = session.open(TEXT)
        assert await page.flagged() == ["recieve"]
        (tmp_path / name).write_text(content)
        await session.until(lambda: not session.client.diagnostics[page.uri])
        (tmp_path / name).unlink()
        await session.until(lambda: session.client.diagnostics[page.uri])
        assert not session.received


async def test_an_editor_that_watches_files_is_asked_to_and_heeded_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(configuration, "POLL_SECONDS", 3600)
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    async with editor(tmp_path, capabilities=watching) as session:
        page = session.open("```\nWe recieve the mail.\n```")
        assert await page.flagged() == []
        [(_, params)] = session.received
        assert {"globPattern": "**/lexling.toml"} in params.registrations[0].register_options["watchers"]
        (tmp_path / "lexling.toml").write_text('formats = {"*.md" = "text"}')
        event = types.FileEvent((tmp_path / "lexling.toml").as_uri(), types.FileChangeType.Created)
        session.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        assert await page.flagged() == ["recieve"]


async def test_a_wrong_setting_is_shown_once_and_the_rest_still_count(tmp_path):
    (tmp_path / "lexling.toml").write_text('dialekt = "en-GB"\nwords = ["recieve"]')
    async with editor(tmp_path) as session:
        page = session.open(TEXT)
        page.close()
        assert await session.open(TEXT).flagged() == await session.open(TEXT, "other.md").flagged() == []
        [message] = messages(session)
        assert all(part in message for part in ("lexling.toml", "'dialekt'", "'dialect'"))


async def test_an_editor_that_never_gives_its_settings_still_gets_diagnostics(tmp_path, monkeypatch):
    monkeypatch.setattr(configuration, "ANSWER_SECONDS", 0.01)
    async with editor(tmp_path) as session:
        await session.settle()
        monkeypatch.setattr(session.server.client, "request", lambda *_: configuration.Future())
        session.configure(QUIET)
        assert await session.open(TEXT).flagged() == ["recieve"]


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/My%20Docs/caf%C3%A9.md", r"c:\My Docs\café.md"),
        ("file:///C:/docs/a.md", r"c:\docs\a.md"),
        ("file://localhost/C:/docs/a.md", r"c:\docs\a.md"),
        ("file://host/share/a.md", r"\\host\share\a.md"),
        ("untitled:Untitled-1", None),
        ("file://[broken/a.md", None),
    ],
)
def test_windows_uris_become_paths(monkeypatch, uri, path):
    monkeypatch.setattr(uris, "IS_WIN", True)
    monkeypatch.setattr(workspace, "absolute", str)
    assert workspace.path_of(uri) == path


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name is always text")
async def test_a_folder_whose_name_is_not_utf_8_has_its_settings_and_is_named_in_plain_text(tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    (folder / "lexling.toml").write_text('dialekt = "any"\n[rules]\nmisspelling = "off"\n')
    async with editor(tmp_path) as session:
        assert await session.open(TEXT, f"{folder.name}/page.md").flagged() == []
        assert "caf?/lexling.toml" in messages(session)[0]
