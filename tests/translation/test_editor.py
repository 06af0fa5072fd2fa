import pytest

from editor_session import editor
from lexling.translation import languages


def open_editor(folder, target="en"):
    return editor(folder, features=["translation"], settings={"translation": {"target": target}})


async def hover_on(folder, text, target="en"):
    async with open_editor(folder, target) as session:
        return await session.open(text).hover()


@pytest.mark.parametrize(
    ("text", "first", "later"),
    [("Ele comeu a man‸ga.", "mango", "sleeve"), ("A man‸ga da camisa está rasgada.", "sleeve", "mango")],
)
async def test_hover_ranks_senses_for_the_sentence(tmp_path, text, first, later):
    shown = await hover_on(tmp_path, text)
    assert f"Portuguese → English: **{first}**" in shown
    assert later in shown


async def test_hover_goes_from_english_only_into_a_chosen_target(tmp_path):
    assert not await hover_on(tmp_path, "The c‸at sleeps.")
    assert "English → Japanese: **猫**" in await hover_on(tmp_path, "The c‸at sleeps.", "ja")


@pytest.mark.parametrize(
    ("text", "target", "title", "result"),
    [
        ("Hi. O gato bra‸nco dorme.", "en", 'Translate "branco" to "white"', "Hi. O gato white dorme."),
        ("Hi. Eu tenho um **ca‸rro**. Bye.", "en", "Translate sentence", "Hi. I have a **car**. Bye."),
        ("I saw ‸o gato branco‸ there.", "en", "Translate selection", "I saw the white cat there."),
        ("‸Eu tenho um carro.\n\n> A casa.‸", "en", "Translate selection", "I have a car.\n\n> The house."),
        ("I ate a red ma‸çã today.", "en", "Translate", "I ate a red apple today."),
        ("I have a ‸dog.", "de", "Translate sentence", "Ich habe einen Hund."),
        ("😀 我喜欢‸猫。", "en", "Translate sentence", "😀 I like cats."),
    ],
)
async def test_an_action_inserts_only_the_translation(tmp_path, text, target, title, result):
    async with open_editor(tmp_path, target) as session:
        page = session.open(text)
        actions = await page.actions()
        await page.apply(next(action for name, action in actions.items() if name.startswith(title)))
        assert page.text == result


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("We sat on a ban‸co in the park.", "bench"),
        ("She put her money in the ban‸co.", "bank"),
        ("They bought a big ca‸sa.", "house"),
        ("She ate a juicy man‸ga.", "mango"),
        ("Please close the Fen‸ster before you leave.", "window"),
        ("We went to the 图书‸馆 to read.", "library"),
    ],
)
async def test_a_stray_word_gets_a_quick_fix_ranked_by_its_neighbours(tmp_path, text, first):
    async with open_editor(tmp_path) as session:
        titles = list(await session.open(text).actions(only=["quickfix"]))
        assert titles[0].endswith(f'to "{first}"')


@pytest.mark.parametrize(
    "text",
    [
        "The wh‸ite cat sleeps.",
        "# Install kub‸ectl",
        "We went to the hospi‸tsl.",
        "Run `o ga‸to` now.",
        "‸A cat. A dog.‸",
        "‸",
    ],
)
async def test_english_gets_no_actions_and_loads_no_language(tmp_path, text, monkeypatch):
    loaded = []
    monkeypatch.setattr(languages, "_load", loaded.append)
    async with open_editor(tmp_path) as session:
        page = session.open(text)
        assert not await page.actions()
        assert not await page.hover()
    assert not loaded
