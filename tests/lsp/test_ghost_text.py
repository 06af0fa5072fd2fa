from lsprotocol import types

from editor_session import editor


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
