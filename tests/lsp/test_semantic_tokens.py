import random

import pytest
from lsprotocol import types

from editor_session import editor
from lexling.text.outline import LONGEST_PIECE
from lexling_server.lsp.features import colours

FULL, DELTA = types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA
SCRAPS = [
    "She reads. ",
    "big ",
    "\n",
    "\n\n",
    "# ",
    "`",
    "😀",
    "*",
    "do&#110;'t ",
    "&fjlig;ord ",
    "[^1]",
    "東京で食べた。",
]


@pytest.fixture
async def session(tmp_path):
    async with editor(tmp_path, ["semantic_tokens"], settings={"semantic-tokens": True}) as session:
        yield session


async def test_deltas_add_up_to_the_tokens_of_a_fresh_document_which_never_overlap(session):
    chance, page = random.Random(0), session.open("We booked a quiet room near the old harbour.\n\n" * 6)
    answer = await page.request(FULL)
    data = list(answer.data)
    for number in range(40):
        start = chance.randint(0, len(page.text))
        page.edit(start, min(start + chance.choice([0, 0, 9]), len(page.text)), chance.choice(SCRAPS))
        answer = await page.request(DELTA, previous_result_id=answer.result_id)
        (edit,) = answer.edits
        data[edit.start : edit.start + edit.delete_count] = edit.data
        assert data == list((await session.open(page.text, f"{number}.md").request(FULL)).data)
        steps = zip(data[5::5], data[6::5], data[2::5], strict=False)
        assert all(down or across >= length for down, across, length in steps)
    assert len(data) > 50


async def test_a_text_without_english_has_no_tokens(session):
    assert not (await session.open("東京で寿司を食べました。").request(FULL)).data


async def test_an_editor_that_missed_an_answer_gets_all_tokens(session):
    page = session.open("She reads.")
    first, second = await page.request(FULL), await page.request(FULL)
    assert (await page.request(DELTA, previous_result_id=first.result_id)).data == second.data


async def test_a_long_paragraph_is_tagged_in_pieces_and_an_edit_repeats_few(session, monkeypatch):
    sizes, tokenize = [], colours.tokenize
    monkeypatch.setattr(colours, "tokenize", lambda texts: sizes.append(len("".join(texts))) or tokenize(texts))
    page = session.open("".join(f"She reads {number} books. " for number in range(2000)) + "‸")
    assert len((await page.request(FULL)).data) == 5 * 4 * 2000
    assert max(sizes) <= colours.BATCH_CHARACTERS + LONGEST_PIECE
    sizes.clear()
    page.type("Go.")
    await page.request(FULL)
    assert 0 < sum(sizes) <= 2 * LONGEST_PIECE
