from types import SimpleNamespace

from lsprotocol import types

from editor_session import editor
from lexling_server.lsp.features import diagnostics


async def ghost(page):
    """What it would add."""
    context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Automatic)
    items = (await page.request(types.TEXT_DOCUMENT_INLINE_COMPLETION, context=context)).items
    return "".join(item.insert_text.removeprefix(page.covered(item.range)) for item in items)


async def test_ghost_text_stays_to_its_last_letter_while_it_is_typed_along(tmp_path):
    async with editor(tmp_path, ["inline_completion"]) as session:
        page = session.open("For more inf‸")
        for done, letter in enumerate("ormation"):
            assert (await ghost(page)).startswith("ormation"[done:])
            page.type(letter)


async def test_ghost_text_goes_when_the_writer_leaves_it(tmp_path):
    async with editor(tmp_path, ["inline_completion"]) as session:
        page = session.open("For more inf‸")
        assert await ghost(page)
        page.type("x")
        assert await ghost(page) == ""
        page.edit(0, len(page.text), "For `mor informati")
        assert await ghost(page) == ""


async def test_a_half_typed_word_is_not_marked_under_its_own_ghost(tmp_path, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(diagnostics, "time", clock)
    async with editor(tmp_path, ["diagnostics", "inline_completion"]) as session:
        haunted, bare = (session.open("For more inform‸", name) for name in ("a.md", "b.md"))
        for page in haunted, bare:
            page.type("a")
        assert await ghost(haunted)
        clock.monotonic = lambda: 2 * diagnostics.PAUSE_SECONDS
        await session.until(lambda: session.client.diagnostics.get(bare.uri))
        assert await haunted.flagged() == []
        haunted.save()
        assert await haunted.flagged() == ["informa"]
