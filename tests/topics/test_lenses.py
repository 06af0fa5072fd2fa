import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from command_line import write_files
from editor_session import editor
from folder_samples import article, articles
from lexling_server.lsp.features import indexing, sections

FEATURES = ["indexing", "lenses"]
REVIEW = """# Our week

## The hotel

The hotel garden was wonderful. I loved the hotel garden and the friendly staff.

## The ferry

The ferry terminal was filthy and the food was terrible. I hated the ferry terminal.

## The timetable

Trains leave the central station every hour.
"""


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(indexing, "START_DELAY", 0)


async def lenses(page):
    """By line: the command of each lens, by its name."""
    lines = {}
    for lens in await page.request(types.TEXT_DOCUMENT_CODE_LENS):
        name = lens.command.command.removeprefix("lexling.show")
        lines.setdefault(lens.range.start.line, []).append((name, lens.command))
    return {line: dict(commands) for line, commands in lines.items()}


async def titles(page):
    return {line: [it.title for it in commands.values()] for line, commands in (await lenses(page)).items()}


async def click(page, line, name, *options):
    command = (await lenses(page))[line][name]
    details = await page.session.execute(command.command, *command.arguments, *options)
    await page.session.settle()
    return details


def refreshes(session):
    return sum(method == types.WORKSPACE_CODE_LENS_REFRESH for method, _ in session.received)


async def test_the_document_and_each_section_have_one_line(tmp_path):
    async with editor(tmp_path, ["lenses"]) as session:
        lines = await titles(session.open(REVIEW))
        tones = {line: facts[0].removeprefix("Tone: ") for line, facts in lines.items()}
        assert tones == {0: "mixed", 2: "positive", 6: "negative", 10: "neutral"}
        assert lines[2][1].startswith("Topic: hotel garden")
        assert lines[2][2:] == ["16 words, 1 min read"]


async def test_a_document_without_a_title_has_its_own_lenses(tmp_path):
    async with editor(tmp_path, ["lenses"]) as session:
        assert list(await titles(session.open("Plain words.\n\n# Part\n\nMore.\n"))) == [0, 2]
        page = session.open(REVIEW.split("\n", 2)[2], "parts.md")
        first = [lens.command.title for lens in await page.request(types.TEXT_DOCUMENT_CODE_LENS)][:2]
        assert (first[0][:15], first[1]) == ("Document: mixed", "Tone: positive")


async def test_lenses_are_switched_off_one_by_one(tmp_path):
    async with editor(tmp_path, ["lenses"]) as session:
        page, switches = session.open(REVIEW), {"related": False}
        for name, left in (("tone", ["Topic", "Length"]), ("length", ["Topic"]), ("topic", [])):
            switches[name] = False
            session.configure({"lenses": switches})
            await session.settle()
            assert list((await lenses(page)).get(2, [])) == left
        assert refreshes(session) >= 3


@pytest.mark.parametrize(("text", "name"), [("", "a.md"), ("# I love this!\nx = 1\n", "a.py"), (REVIEW, "old/a.md")])
async def test_empty_files_code_and_excluded_files_have_none(tmp_path, text, name):
    async with editor(tmp_path, ["lenses"], settings={"exclude": ["old"]}) as session:
        assert await titles(session.open(text, name, "")) == {}


async def test_another_language_has_a_topic_but_no_tone(tmp_path):
    async with editor(tmp_path, ["lenses"]) as session:
        lines = await titles(session.open("# 银行\n\n银行在北京。我们都去了银行。\n"))
        assert lines[0][0].startswith("Topic: 银行")


async def test_lenses_stay_put_while_typing_and_catch_up_in_a_pause(tmp_path, monkeypatch):
    async with editor(tmp_path, ["lenses"]) as session:
        page = session.open(REVIEW.replace("## The ferry", "## The ferry‸"))
        before = await titles(page)
        monkeypatch.setattr(sections, "PAUSE_SECONDS", 60)
        page.type(" home")
        assert await titles(page) == before
        page.edit(12, 12, "## New\n\n")
        assert await titles(page) == {0: before[0], 2: ["…"], 4: before[2], 8: before[6], 12: before[10]}
        monkeypatch.setattr(sections, "PAUSE_SECONDS", 0)
        asked = refreshes(session)
        await titles(page)
        await session.until(lambda: refreshes(session) > asked)
        assert (await titles(page))[2][-1] == "1 word, 1 min read"


async def test_a_closed_document_leaves_no_job_waiting(tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "PAUSE_SECONDS", 3600)
    async with editor(tmp_path, ["lenses"]) as session:
        page = session.open(REVIEW, "a.md")
        await lenses(page)
        jobs, start = [], session.server.start
        monkeypatch.setattr(
            session.server, "start", lambda *given, **named: jobs.append(start(*given, **named)) or jobs[-1]
        )
        page.edit(0, 0, "Hello.\n\n")
        await lenses(page)
        (job,) = jobs
        page.close()
        await session.settle()
        assert job.cancelled()


async def test_a_large_file_is_read_in_the_background(tmp_path, monkeypatch):
    monkeypatch.setattr(sections, "AT_ONCE_CHARACTERS", 10)
    async with editor(tmp_path, ["lenses"]) as session:
        page = session.open(REVIEW)
        assert await titles(page) == {line: ["…"] for line in (0, 2, 6, 10)}
        await session.settle()
        assert (await titles(page))[2][0] == "Tone: positive"


async def test_tone_shows_its_sentences_and_words(tmp_path):
    async with editor(tmp_path, ["lenses"], encoding="utf-8") as session:
        page = session.open("# Café\n\nThe café opens at nine. The soup was **not good** at all.\n")
        (item,) = (await click(page, 0, "Tone"))["items"]
        assert "not good" in item["label"]
        assert page.covered(session.client.shown_documents[0].selection) == "The soup was **not good** at all."
        assert "“The soup was not good at all.”" in session.client.messages[0].message


async def test_topic_leads_to_its_passages_and_a_quiet_click_shows_nothing(tmp_path):
    async with editor(tmp_path, ["lenses"]) as session:
        page = session.open(REVIEW)
        details = await click(page, 6, "Topic", {"quiet": True})
        assert (details["items"][0]["label"], session.client.messages) == ("ferry terminal", [])
        await click(page, 6, "Topic")
        assert page.covered(session.client.shown_documents[0].selection) == "ferry terminal"
        await click(page, 6, "Length")
        assert "paragraphs: 1" in session.client.messages[-1].message


async def test_related_offers_a_menu_of_documents(tmp_path):
    write_files(tmp_path, articles(range(3)))
    async with editor(tmp_path, FEATURES, capabilities={"window": {"showMessage": {}}}) as session:
        await session.until(lambda: indexing.workspace_index(session.server))
        page = session.open(article("sailing", 0), "sailing/0.md")
        assert (await titles(page))[0][-1] in ("Related: 1.md, 2.md", "Related: 2.md, 1.md")
        items = (await click(page, 0, "Related"))["items"]
        assert {item["uri"] for item in items} == {(tmp_path / f"sailing/{n}.md").as_uri() for n in (1, 2)}
        (menu,) = (params for method, params in session.received if method == types.WINDOW_SHOW_MESSAGE_REQUEST)
        assert sorted(action.title[:6] for action in menu.actions) == ["1.md:1", "2.md:1"]


async def test_a_click_with_bad_arguments_is_refused(tmp_path):
    async with editor(tmp_path, ["lenses"]) as session:
        page = session.open(REVIEW)
        for arguments in (["file:///closed.md", 0], [page.uri, "two"], [[]]):
            with pytest.raises(JsonRpcInvalidParams):
                await session.execute("lexling.showTone", *arguments)


async def test_a_sentence_cannot_become_a_link_in_a_message(tmp_path):
    async with editor(tmp_path, ["lenses"]) as session:
        await click(
            session.open("I love this wonderful [gift](command:quit) so much!", "a.txt", "plaintext"), 0, "Tone"
        )
        assert "[gift] (command" in session.client.messages[0].message


async def test_hovering_over_a_heading_gives_the_same_facts(tmp_path):
    async with editor(tmp_path, ["lenses"]) as session:
        page = session.open(REVIEW.replace("## The ferry", "## The fe‸rry"))
        hover = await page.hover()
        assert all(f"- {title}" in hover for title in (await titles(page))[6])
        assert await session.open("# Title\n\nSome wo‸rds.", "b.md").hover() is None
