import random
import unicodedata

import pytest
from lsprotocol import types

from editor_session import editor
from lexling_server.lsp.features.semantic_tokens import LEGEND

FEATURES = ["hover", "selection", "highlight", "semantic_tokens"]


@pytest.fixture
async def session(tmp_path):
    async with editor(tmp_path, features=FEATURES) as session:
        yield session
        assert not session.client.messages


async def highlighted(page):
    return [page.covered(it.range) for it in await page.request(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT) or ()]


async def selections(page):
    (step,), texts = await page.request(types.TEXT_DOCUMENT_SELECTION_RANGE, positions=[page.position()]), []
    while step:
        texts.append(page.covered(step.range))
        step = step.parent
    return texts


async def coloured(page, method=types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL):
    data, line, column, words = (await page.request(method)).data, 0, 0, []
    for down, across, length, _, modifiers in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, across + column * (not down)
        span = types.Range(types.Position(line, column), types.Position(line, column + length))
        words.append(f"{page.covered(span)}/{LEGEND.token_modifiers[modifiers.bit_length() - 1]}")
    return " ".join(words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She bo‸oked it.", "**booked**: verb, past tense of *book* · `VERB` `VBD` · uncommon (1 word in"),
        ("She booked‸, then left.", "**booked**: verb"),
        ("Two fri‸ends of mine live here.", "in the noun phrase *Two friends of mine*, subject of *live*"),
        ("Two friends ‸of mine live here.", "in the prepositional phrase *of mine*, which belongs to *friends*"),
        ("We sat in the gar‸den.", "in the noun phrase *the garden*  \n*in the garden* belongs to *sat*"),
        ("The r‸ed car stopped.", "describes *car*"),
        ("Call the `a*b` fun‸ction.", r"*the a\*b function*"),
        ("It is a snorfl‸atious idea.", "very rare"),
        ("It costs $4‸50.", r"**\$450**: sum of money"),
        ("Maria San‸tos came. Santos sang.\n\nPedro Santos saw Maria.", "**Maria Santos**: person, 3 mentions"),
        ("Maria Santos came. Then Dr. San‸tos sang.", "**Maria Santos**: person, 2 mentions"),
        ("word " * 5000 + "and we wal‸ked home " + "word " * 5000, "past tense of *walk*"),
    ],
    ids=lambda text: text[:30],
)
async def test_hover(session, text, expected):
    assert expected in await session.open(text).hover()


@pytest.mark.parametrize(
    "text",
    [
        "Run `pi‸p` now.",
        "Run ‸`pip` now.",
        "```\nsome wo‸rds\n```",
        "A [link](http://exa‸mple.com/page).",
        "Call read_fi‸le now.",
        "Yes , ‸, no",
        "‸",
        "Je suis très con‸tent de vous voir aujourd'hui.",
    ],
)
async def test_hover_is_silent_on_markup_code_and_other_languages(session, text):
    assert not await session.open(text).hover()


async def test_hover_in_plain_text_and_turned_off(tmp_path):
    plain = {"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}
    async with editor(tmp_path, features=FEATURES, capabilities=plain) as session:
        page = session.open("She bo‸oked it.")
        assert (await page.hover()).startswith("booked: verb, past tense of book · VERB VBD")
        session.configure({"hover": False})
        await session.settle()
        assert not await page.hover()


async def test_selection_grows_from_word_to_document(session):
    sentence = "If it rains, we read **the old books** of poems."
    section = f"## Rain\n\n{sentence} It is fine.\n\n```\ncode\n```"
    page = session.open(f"# Days\n\n{section}\n\n## Sun\n\nWe walk.\n".replace("old", "o‸ld"))
    assert await selections(page) == [
        "old",
        "the old books",
        "**the old books** of poems",
        "read **the old books** of poems",
        sentence[:-1],
        sentence,
        f"{sentence} It is fine.",
        section,
        f"# Days\n\n{section}\n\n## Sun\n\nWe walk.",
    ]


async def test_selection_takes_whole_links_and_answers_in_code(session):
    assert "Read [the guide](a.md)" in await selections(session.open("Re‸ad [the guide](a.md). Then go."))
    assert await selections(session.open("```\nco‸de\n```\n", name="code.md")) == ["```\ncode\n```"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We r‸an. She runs.\n\n# Running\n\nA runner can `run` or run.", ["ran", "runs", "Running", "run"]),
        ("I s‸ee it. He saw me. The saw is sharp.", ["see", "saw"]),
        ("They d‸o. It doesn’t. We don't.", ["do", "does", "do"]),
        ("Maria San‸tos came. Maria\nSantos left. I like Santos's hat.", ["Maria Santos", "Maria\nSantos", "Santos"]),
        ("😀 A ca‸fé, a cafe\u0301.", ["café", unicodedata.normalize("NFD", "café")]),
        ("我们在北‸京。他也在北京。", ["北京", "北京"]),
        ("I like Py‸thon.\n\n我们用Python写。", ["Python", "Python"]),
        ("Run `pi‸p` or `pip`.", []),
    ],
)
async def test_highlights(session, text, expected):
    assert await highlighted(session.open(text)) == expected


async def test_semantic_tokens_are_off_until_asked_for(session):
    page = session.open(
        "😀 She *reads* `code` quickly.\r\n\r\n‸Big dogs barked.‸\r\n\r\nJe suis très content de vous voir."
    )
    assert await page.request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL) is None
    session.configure({"semantic-tokens": True})
    await session.settle()
    second = "Big/adjective dogs/noun barked/verb"
    assert await coloured(page, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE) == second
    assert await coloured(page) == f"She/pronoun reads/verb quickly/adverb {second}"
    page.edit(0, 0, "Go.\r\n\r\n")
    assert await coloured(page) == f"Go/verb She/pronoun reads/verb quickly/adverb {second}"


@pytest.mark.parametrize("seed", range(8))
async def test_every_answer_holds_its_position(session, seed):
    chance = random.Random(seed)
    parts = [
        *"*_`[]#.,'’-$ \n\n😀\u0301",
        "Ann ",
        "Lee",
        "'s",
        "n't",
        " ran ",
        "東京",
        "2020",
        "&amp;",
        "](a)",
        "\r\n",
        "C++",
    ]
    source = "".join(chance.choices(parts, k=40))
    page = session.open(source)
    for offset in (n for n in range(0, len(source), 5) if source[n - 1 : n + 1] != "\r\n"):
        position = page.position(offset)
        (step,) = await page.request(types.TEXT_DOCUMENT_SELECTION_RANGE, positions=[position])
        assert page.offset(step.range.start) <= offset <= page.offset(step.range.end)
        marks = await page.request(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, position=position)
        assert marks is None or any(page.offset(it.range.start) <= offset <= page.offset(it.range.end) for it in marks)
        await page.request(types.TEXT_DOCUMENT_HOVER, position=position)


@pytest.mark.parametrize(
    ("marked", "fact"),
    [
        ("We’‸ll go home.", "modal verb"),
        ("She sent an e-m‸ail today.", "**e-mail**: noun"),
        ("It is a non-‸standard tool.", "**non-standard**: adjective"),
    ],
)
async def test_hover_explains_clitics_and_words_with_a_prefix(tmp_path, marked, fact):
    async with editor(tmp_path, ["hover"]) as session:
        assert fact in await session.open(marked).hover()
