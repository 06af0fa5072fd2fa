"""Every feature sees the same words, however accents are encoded and wherever the dictionary has a say."""

import random
import unicodedata

import pytest

import lexling
from command_line import write_files
from editor_session import editor

TERM = "星雲計画機構"


def composed(text):
    return unicodedata.normalize("NFC", text)


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def offers(text, **options):
    return [offer.text for offer in lexling.complete(text, **options)]


@pytest.mark.parametrize("seed", range(20))
def test_decomposed_accents_change_no_analysis(seed):
    chance = random.Random(seed)
    a, b, c, d = ("".join(chance.choice("bflmn") + chance.choice("aiéëôü") for _ in range(3)) for _ in range(4))
    text = f"We met {a.title()} {b.title()}-{c.title()} at the {d}-{a} café. Ask É. {d.title()} about the ÉU."

    def facts(analysis):
        tokens = [[(it.text, it.lemma, it.xpos) for it in sentence.tokens] for sentence in analysis.sentences]
        return composed(str([tokens, [(it.text, it.label) for it in analysis.entities], analysis.keyphrases]))

    assert facts(lexling.analyze(decomposed(text))) == facts(lexling.analyze(text))


@pytest.mark.parametrize(
    "text", ["It is a résumé-wri", "We met Müller. Then Mül", "これです。それで", "これがパンです。それが"]
)
def test_decomposed_accents_change_no_completion(text):
    assert offers(decomposed(text)) == offers(text) != []


async def test_decomposed_kana_change_no_hover(tmp_path):
    async with editor(tmp_path, ["readings"]) as session:
        plain = await session.open("これは学校‸です。").hover()
        assert await session.open(decomposed("これは学校‸です。"), "other.md").hover() == plain


def test_dictionary_words_stay_whole_in_decomposed_text():
    word = "がらがらどんぶり機構"
    assert decomposed(word) in lexling.segment(decomposed(f"私は{word}に入る"), words=[word])


def test_dictionary_words_stay_whole_in_completion():
    text = f"私は{TERM}に入る。\n\n私は"
    assert TERM not in offers(text)
    assert offers(text, words=[TERM]) == [TERM]


def test_dictionary_words_stay_whole_in_key_phrases_and_analysis():
    term = "云图数据平台系统"
    text = f"我们的{term}是新的。"
    assert term not in lexling.key_phrases(text)
    assert term in lexling.key_phrases(text, words=[term])
    assert term in lexling.analyze(text, words=[term]).keyphrases
    english = lexling.analyze(f"We have moved all of the files that you sent to {term} this week.", words=[term])
    assert term in [token.text for token in english.tokens]


async def test_completion_follows_a_change_of_the_dictionary(tmp_path):
    write_files(tmp_path, {"lexling.toml": ""})
    async with editor(tmp_path, ["completion"]) as session:
        page = session.open(f"私は{TERM}に入る。\n\n私は‸")

        async def labels():
            await session.settle()
            return [item.label for item in (await page.request("textDocument/completion")).items]

        assert TERM not in await labels()
        session.configure({"words": [TERM]})
        await session.until(lambda: TERM in session.server.documents[page.uri].project.words)
        assert await labels() == [TERM]
