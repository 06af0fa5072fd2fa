import asyncio

import pytest
from lsprotocol import types

from editor_session import editor

FEATURES = ["completion", "inline_completion", "word_choice", "indexing"]
Trigger = types.CompletionTriggerKind


async def listed(page, trigger=Trigger.Invoked):
    return await page.request(types.TEXT_DOCUMENT_COMPLETION, context=types.CompletionContext(trigger))


async def labels(page, trigger=Trigger.Invoked):
    return [item.label for item in (await listed(page, trigger)).items]


async def ghost(page):
    context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Automatic)
    return [
        item.insert_text for item in (await page.request(types.TEXT_DOCUMENT_INLINE_COMPLETION, context=context)).items
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_the_list_is_ranked_and_polite(tmp_path, encoding):
    async with editor(tmp_path, FEATURES, encoding=encoding) as session:
        provider = session.capabilities.completion_provider
        assert not provider.trigger_characters and not provider.all_commit_characters
        page = session.open("😀 é For more in‸ see below.")
        answer = await listed(page)
        assert answer.is_incomplete and answer.items[0].label == "information"
        assert list(answer.items) == sorted(answer.items, key=lambda item: item.sort_text)
        for item in answer.items:
            assert page.covered(item.text_edit.range) == item.filter_text == "in"
            assert not item.preselect and not item.commit_characters


async def test_a_space_closes_the_list_and_the_next_word_comes_when_asked_for(tmp_path):
    async with editor(tmp_path, FEATURES) as session:
        page = session.open("Thank you very ‸")
        assert await labels(page, Trigger.TriggerForIncompleteCompletions) == []
        assert (await labels(page))[0] == "much"
        page.type("m")
        assert (await labels(page, Trigger.TriggerForIncompleteCompletions))[0] == "much"


async def test_an_open_document_lends_its_words_until_it_closes(tmp_path):
    async with editor(tmp_path, FEATURES) as session:
        other, page = session.open("We run Zorblatt daily.", "other.md"), session.open("Use zorb‸")
        assert (await labels(page))[0] == "Zorblatt"
        other.close()
        assert "Zorblatt" not in await labels(page)


async def test_the_workspace_lends_words_and_phrases_and_is_left_untouched(tmp_path):
    (tmp_path / "other.md").write_text("We run the Zorblatt Gateway daily.\n\nStop the Zorblatt Gateway at night.\n")
    (tmp_path / ".lexling-words.txt").write_text("KubeFlowX\n")
    files = set(tmp_path.rglob("*"))
    async with editor(tmp_path, FEATURES) as session:
        page = session.open("Start the Zorblatt ‸")
        async with asyncio.timeout(60):  # the index is built by another process
            while (await labels(page))[0] != "Gateway":
                await asyncio.sleep(0.2)
        page.close()
        assert (await labels(session.open("Use zorb‸", "b.md")))[0] == "Zorblatt"
        assert (await labels(session.open("Use kubef‸", "c.md")))[0] == "KubeFlowX"
    assert set(tmp_path.rglob("*")) == files


async def test_a_term_is_escaped_for_the_format(tmp_path):
    async with editor(tmp_path, FEATURES) as session:
        session.open("Set zyx_limit first.")
        (item, *_) = (await listed(session.open("Now set zyx‸", "page.tex", "latex"))).items
        assert (item.label, item.text_edit.new_text) == ("zyx_limit", "zyx\\_limit")


async def test_ghost_text_shows_only_when_it_is_likely(tmp_path):
    async with editor(tmp_path, FEATURES) as session:
        page = session.open("Sign the quartz ledger of record. " * 4 + "Sign the qu‸")
        assert (await ghost(page))[0].startswith("quartz ledger")
        assert await ghost(session.open("For more informatio‸", "d.md")) == []
        assert await ghost(session.open("It was a ‸", "a.md")) == []
        assert await ghost(session.open("`For more inf‸`", "b.md")) == []
        assert await ghost(session.open("For more inf‸ see below", "c.md")) == []


async def test_another_word_can_be_chosen_but_is_not_pressed_on_the_writer(tmp_path):
    async with editor(tmp_path, FEATURES) as session:
        page = session.open("They bo‸ught a house last year.")
        assert await page.actions(automatic=True) == {}
        action = (await page.actions())["Reword “bought” as “purchased”"]
        assert await page.apply(action) == "They purchased a house last year."


@pytest.mark.parametrize("off", ["words", "next-word", "inline", "word-choice"])
async def test_each_part_has_its_own_switch(tmp_path, off):
    async with editor(tmp_path, FEATURES, settings={"completion": {off: False}}) as session:
        answers = {
            "words": await labels(session.open("For more inf‸", "a.md")),
            "next-word": await labels(session.open("For more ‸", "b.md")),
            "inline": await ghost(session.open("For more inf‸", "c.md")),
            "word-choice": await session.open("They bo‸ught a house.", "d.md").actions(),
        }
        assert [part for part, answer in answers.items() if not answer] == [off]
