import os
import tempfile

import pytest
from lsprotocol import types

from command_line import write_files
from editor_session import editor
from folder_samples import articles
from lexling.project.places import cache_folder
from lexling_server.lsp.features import indexing

FEATURES = ["indexing", "symbols"]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(indexing, "START_DELAY", 0)
    monkeypatch.setattr(indexing, "REBUILD_DELAY", 0)
    monkeypatch.setattr("lexling_server.lsp.features.symbols.PATIENCE_SECONDS", 60)


async def snapshot(session, number):
    await session.until(lambda: indexing.indexer_of(session.server).generation >= number)


async def symbols(session, query):
    return await session.request(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(query))


async def found(session, query):
    return sorted(symbol.container_name for symbol in await symbols(session, query))


def changed_on_disk(session, path):
    event = types.FileEvent(path.as_uri(), types.FileChangeType.Changed)
    session.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))


async def test_symbols_are_passages_that_survive_the_editors_own_filter(tmp_path):
    write_files(tmp_path, {"one/a.md": "# Boats\n\nThe anchors hold.\n", "two/b.md": "Nothing."})
    async with editor(tmp_path, FEATURES, folders=[tmp_path / "one", tmp_path / "two"]) as session:
        await session.settle()  # but the index is not ready: the request waits for it
        (symbol,) = await symbols(session, "ancho")
        assert (symbol.name, symbol.location.range.start.line) == ("The anchors hold.", 2)
        assert symbol.location.uri == (tmp_path / "one/a.md").as_uri()
        assert (await symbols(session, "holding anchor"))[0].name == "holding anchor — The anchors hold."
        assert (await found(session, "nothing"), await found(session, "")) == (["b.md"], [])


async def test_saves_that_a_busy_server_puts_off_do_not_pile_up(tmp_path, monkeypatch):
    write_files(tmp_path, {"a.md": "An anchor."})
    async with editor(tmp_path, FEATURES) as session:
        await snapshot(session, 1)
        indexer, put_off = indexing.indexer_of(session.server), []
        monkeypatch.setattr(session.server, "start", lambda _, work, **__: put_off.append(work))
        for _ in range(100):
            indexer.files_changed([tmp_path / "a.md"])
        assert len(put_off) == 1
        put_off[0]()
        indexer.files_changed([tmp_path / "a.md"])
        assert len(put_off) == 2


async def test_saved_created_deleted_and_ignored_files(tmp_path):
    write_files(tmp_path, {"a.md": "An anchor.", "b.md": "A bridge.", ".gitignore": "out.md"})
    async with editor(tmp_path, FEATURES) as session:
        await snapshot(session, 1)
        base = indexing.workspace_index(session.server).segments[0]
        write_files(tmp_path, {"b.md": "A second anchor."})
        session.open("A second anchor.", "b.md").save()
        (tmp_path / "a.md").unlink()
        changed_on_disk(session, tmp_path / "a.md")
        await snapshot(session, 3)
        assert (await found(session, "anchor"), await found(session, "bridge")) == (["b.md"], [])
        assert indexing.workspace_index(session.server).segments[0] is base
        write_files(tmp_path, {"c.md": "A third anchor.", "out.md": "An ignored anchor."})
        changed_on_disk(session, tmp_path / "c.md")
        await snapshot(session, 4)
        assert await found(session, "anchor") == ["b.md", "c.md"]


async def test_progress_is_shown_and_cancelling_stops_until_asked_again(tmp_path, monkeypatch):
    write_files(tmp_path, articles(range(20)))
    monkeypatch.setattr(indexing.Indexer, "_finish", lambda *_: None)  # the build stays unfinished
    async with editor(tmp_path, FEATURES) as session:
        reports = session.client.progress_reports
        await session.until(lambda: any(reports.values()))
        ((token, events),) = reports.items()
        assert (events[0].title, events[0].cancellable) == ("Indexing", True)
        session.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
        await session.until(lambda: isinstance(events[-1], types.WorkDoneProgressEnd))
        changed_on_disk(session, tmp_path / "cooking/1.md")
        await session.settle()
        assert not indexing.indexer_of(session.server).is_building
        monkeypatch.undo()
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".git"))
        await session.execute("lexling.reindex")
        await snapshot(session, 1)
        assert await found(session, "anchor")


async def test_past_the_limit_it_stops_and_says_so(tmp_path):
    for number in range(7):
        (tmp_path / f"{number}.md").touch()
        os.truncate(tmp_path / f"{number}.md", 15 * 2**20)
    async with editor(tmp_path, FEATURES) as session:
        await session.until(lambda: session.client.messages)
        assert "the limit is 50,000 documents or 100 MB" in session.client.messages[0].message
        assert await found(session, "anchor") == []


async def test_it_needs_no_cache_and_runs_nothing_from_the_workspace(tmp_path, monkeypatch):
    write_files(tmp_path, {"a.md": "An anchor.", "bad.md": b"\xff", "json.py": "raise SystemExit(9)"})
    spare = tempfile.mkdtemp(dir=cache_folder().parent.parent)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a.md"))
    monkeypatch.setenv("TMPDIR", spare)
    monkeypatch.chdir(tmp_path)
    async with editor(tmp_path, FEATURES) as session:
        await snapshot(session, 1)
        assert (await found(session, "anchor"), list(os.scandir(spare))) == (["a.md"], [])
        assert "bad.md: not valid UTF-8" in session.client.log_messages[0].message


async def test_a_setting_turns_it_off(tmp_path):
    write_files(tmp_path, {"a.md": "An anchor."})
    async with editor(tmp_path, FEATURES) as session:
        await snapshot(session, 1)
        session.configure({"index": False})
        await snapshot(session, 2)
        assert await found(session, "anchor") == []
