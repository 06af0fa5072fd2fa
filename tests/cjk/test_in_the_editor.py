import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from editor_session import editor

FEATURES = ["readings", "inlay_hints", "word_boundaries"]
TOGGLE = "lexling.toggleInlayHints"
ENCODINGS = ["utf-8", "utf-16", "utf-32"]


async def hover(tmp_path, marked, **options):
    async with editor(tmp_path, FEATURES, **options) as session:
        page = session.open(marked)
        answer = await page.request(types.TEXT_DOCUMENT_HOVER)
        return answer and (page.covered(answer.range), answer.contents.value)


async def hinted(page, start=0, end=None):
    """The text with its hints in brackets."""
    text, span = page.text, page.range(start, len(page.text) if end is None else end)
    for hint in reversed(await page.request(types.TEXT_DOCUMENT_INLAY_HINT, range=span)):
        offset = page.offset(hint.position)
        text = f"{text[:offset]}[{hint.label}]{text[offset:]}"
    return text


async def words_by_line(page, **lines):
    answer = await page.session.request("lexling/wordBoundaries", {"textDocument": {"uri": page.uri}, **lines})
    assert answer["version"] == page.version
    return {
        row["line"]: [
            page.covered(types.Range(*(types.Position(row["line"], c) for c in word))) for word in row["words"]
        ]
        for row in answer["lines"]
    }


@pytest.mark.parametrize("marked", ["パンを‸食べました。", "パンを食べま‸した。"])
async def test_hover_explains_an_inflected_verb(tmp_path, marked):
    covered, text = await hover(tmp_path, marked)
    assert covered == "食べました"
    assert text.startswith("**食べました** たべました · verb · a form of **食べる**\n- to eat")


async def test_hover_gives_pinyin_and_the_compound(tmp_path):
    covered, text = await hover(tmp_path, "打开**数‸据**库。")
    assert covered == "数据"
    assert text.startswith("**数据** shùjù · noun\n- data")
    assert "**数据库** shùjùkù · noun\n- database" in text


async def test_hover_reads_a_heading_in_its_document_s_language(tmp_path):
    assert "もくてき" in (await hover(tmp_path, "# ‸目的\n\nこれは本です。"))[1]
    assert "mùdì" in (await hover(tmp_path, "# ‸目的\n\n这是我们的书。"))[1]


async def test_hover_admits_to_guessing(tmp_path):
    (tmp_path / ".lexling-words.txt").write_text("灵析\n", "utf-8")
    covered, text = await hover(tmp_path, "请安装灵‸析。")
    assert covered == "灵析"
    assert "not in the dictionary; the reading is a guess" in text


@pytest.mark.parametrize("marked", ["Plain ‸English.", "日本 and ‸English", "`‸日本`", "日本。‸", "‸ 日本"])
async def test_hover_is_silent_elsewhere(tmp_path, marked):
    assert await hover(tmp_path, marked) is None


async def test_hover_can_be_switched_off(tmp_path):
    assert await hover(tmp_path, "‸日本", settings={"hover": False}) is None


@pytest.mark.parametrize("encoding", ENCODINGS)
async def test_positions_are_exact_after_wide_and_narrow_characters(tmp_path, encoding):
    text = "𠮟るとＡＢＣのﾊﾟﾝを食べる"
    async with editor(tmp_path, FEATURES, {"inlay-hints": "boundaries"}, encoding=encoding) as session:
        page = session.open(text)
        assert await words_by_line(page) == {0: ["𠮟る", "と", "ＡＢＣ", "の", "ﾊﾟﾝ", "を", "食べる"]}
        assert await hinted(page) == "𠮟る[·]と[·]ＡＢＣ[·]の[·]ﾊﾟﾝ[·]を[·]食べる"
    assert (await hover(tmp_path, text.replace("ﾝ", "‸ﾝ"), encoding=encoding))[0] == "ﾊﾟﾝ"


async def test_the_command_cycles_through_the_hints(tmp_path):
    async with editor(tmp_path, FEATURES) as session:
        page = session.open("**学校**で食べる。`日本語`\n\n我们学习")
        assert await hinted(page) == page.text
        assert await session.execute(TOGGLE) == "boundaries"
        assert await hinted(page) == "**学校[·]**で[·]食べる。`日本語`\n\n我们[·]学习"
        assert await session.execute(TOGGLE) == "readings"
        assert await hinted(page) == "**学校[がっこう]**で食[た]べる。`日本語`\n\n我们[wǒmen]学习[xuéxí]"
        assert await hinted(page, start=len(page.text) - 3) == page.text.replace("我们学习", "我们[wǒmen]学习[xuéxí]")
        assert await session.execute(TOGGLE) == "off"
        assert types.WORKSPACE_INLAY_HINT_REFRESH in dict(session.received)
        with pytest.raises(JsonRpcException, match="takes one of"):
            await session.execute(TOGGLE, "loud")


async def test_a_changed_setting_overrides_the_command(tmp_path):
    async with editor(tmp_path, FEATURES) as session:
        page = session.open("我们学习")
        await session.execute(TOGGLE, "readings")
        session.configure({"inlay-hints": "boundaries"})
        await session.until(lambda: session.server.documents.get(page.uri).settings.inlay_hints == "boundaries")
        assert await hinted(page) == "我们[·]学习"


async def test_word_boundaries_cover_the_lines_asked_for(tmp_path):
    async with editor(tmp_path, FEATURES) as session:
        page = session.open("# 我们学习\r\n\r\nPlain words, `code`\r\n最後の行")
        assert await words_by_line(page, startLine=0, endLine=3) == {
            0: ["我们", "学习"],
            1: [],
            2: ["Plain", "words", "code"],
        }
        page.edit(len(page.text), len(page.text), "です")
        assert await words_by_line(page, startLine=3, endLine=99) == {3: ["最後", "の", "行", "です"]}
        assert await words_by_line(page, startLine=7) == {}


async def test_an_endless_paragraph_is_read_around_the_cursor(tmp_path):
    filler = "我们学习。" * 1000
    assert (await hover(tmp_path, f"{filler}打开‸文件。{filler}"))[0] == "文件"
    async with editor(tmp_path, FEATURES, {"inlay-hints": "boundaries"}) as session:
        page = session.open(f"{filler}打开文件。{filler}")
        assert await hinted(page, len(filler), len(filler) + 5) == f"{filler}打开[·]文件。{filler}"
