import random

import pytest

import lexling
from lexling.cjk.dictionary import dictionary
from lexling.cjk.glosses import gloss_words
from lexling.cjk.passages import read_passages


def gloss(marked, language):
    """The gloss of the word after the star, among words with spaces between them."""
    number = marked.partition("*")[0].count(" ")
    return gloss_words(marked.replace("*", "").split(), language)[number]


@pytest.mark.parametrize(
    ("marked", "lemma", "reading", "upos", "sense"),
    [
        ("*食べ まし た", "食べる", "たべ", "VERB", "to eat"),
        ("*読ん で", "読む", "よん", "VERB", "to read"),
        ("*読める", "読む", "よめる", "VERB", "to read"),
        ("*高かっ た", "高い", "たかかっ", "ADJ", "high"),
        ("*来 ない", "来る", "こ", "VERB", "to come"),
        ("*来 ます", "来る", "き", "VERB", "to come"),
        ("学校 に *行っ た", "行く", "いっ", "VERB", "to go"),
        ("会議 を *行っ た", "行う", "おこなっ", "VERB", "to perform"),
        ("*動き が", "動き", "うごき", "NOUN", "movement"),
        ("*動き ます", "動く", "うごき", "VERB", "to move"),
        ("*私 は", "私", "わたし", "PRON", "I"),
        ("*ﾊﾟﾝ", "パン", "パン", "NOUN", "bread"),
        ("*新宿", "新宿", "しんじゅく", "PROPN", "Shinjuku"),
    ],
)
def test_japanese(marked, lemma, reading, upos, sense):
    found = gloss(marked, "ja")
    assert (found.lemma, found.reading, found.upos) == (lemma, reading, upos)
    assert sense in found.senses


@pytest.mark.parametrize(
    ("marked", "reading"), [("あの *人 は", "ひと"), ("日本 *人", "じん"), ("5 *人", "にん"), ("誕生 *日", "び")]
)
def test_a_japanese_reading_follows_its_neighbours(marked, reading):
    assert gloss(marked, "ja").reading == reading


@pytest.mark.parametrize(
    ("marked", "reading", "sense"),
    [
        ("*银行", "yínháng", "bank"),
        ("*銀行", "yínháng", "bank"),
        ("*东西", "dōngxi", "thing"),
        ("*西安", "Xī'ān", "Xi'an"),
        ("*绿色", "lǜsè", "green"),
        ("*英国", "Yīngguó", "United Kingdom"),
        ("*南京", "Nánjīng", "Nanjing"),
        ("*还", "hái", "still"),
        ("*髮", "fà", "hair"),
        ("部 *长", "zhǎng", "to grow"),
    ],
)
def test_chinese(marked, reading, sense):
    found = gloss(marked, "zh")
    assert found.reading == reading
    assert sense in found.senses


def test_an_unknown_word_has_no_senses():
    found = gloss("*灵析", "zh")
    assert (found.is_unknown, found.reading, found.senses) == (True, "língxī", ())
    assert dictionary("zh").entries("") == dictionary("ja").entries("\U0010ffff") == []


def test_other_tokens_get_only_a_part_of_speech():
    assert [g.upos for g in gloss_words(["12", "。", "cat"], "ja")] == ["NUM", "PUNCT", "X"]


@pytest.mark.parametrize("seed", range(5))
def test_any_text_can_be_explained(seed):
    chance = random.Random(seed)
    letters = "私食べましたてでんるれ行っ来ないカｶﾞー々〆𠮷日本人三1a 。的了长髮\u3099\ufe00"
    texts = ["".join(chance.choices(letters, k=30)) for _ in range(20)]
    for text, passage in zip(texts, read_passages(texts, frozenset()), strict=True):
        assert passage.words == lexling.segment(text)
        for number in range(len(passage.words)):
            for found in filter(None, (passage.word(number), passage.inflected_word(number), passage.compound(number))):
                assert text[found.start : found.end] == found.text
                assert len(found.gloss.senses) <= 3
        assert all(0 < place <= len(text) and reading for place, reading in passage.readings())
