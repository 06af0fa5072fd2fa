import random
import re
import unicodedata

import pytest

import lexling
from lexling import LexlingError, translate, translate_in_detail
from lexling.translation.passage import Translator


def test_senses_and_order_are_chosen_together():
    assert re.fullmatch("The white cat (ran away|fled|escaped)", translate("O gato branco fugiu"))


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("Ele comeu a manga.", "mango"),
        ("Eu gosto de comer manga.", "mango"),
        ("Eu como uma manga todos os dias.", "mango"),
        ("A manga que ele comeu ontem à noite estava doce.", "mango"),
        ("A manga da camisa está rasgada.", "sleeve"),
        ("A camisa que comprei ontem tem uma manga curta.", "sleeve"),
        ("Ele sentou no banco do parque.", "bench"),
        ("Ele depositou o dinheiro no banco.", "bank"),
    ],
)
def test_the_whole_sentence_decides_the_sense(sentence, wanted):
    assert wanted in translate(sentence, "pt")


@pytest.mark.parametrize(
    ("language", "sentence", "english"),
    [
        ("pt", "Eu não sei onde ela mora.", "I don't know where she lives."),
        ("es", "¿Dónde está la estación?", "Where is the station?"),
        ("fr", "J'ai acheté une voiture rouge.", "I bought a red car."),
        ("de", "Ich habe das Buch gelesen.", "read the book."),
        ("zh", "我喜欢猫。", "I like cats."),
        ("zh", "我喜歡貓。", "I like cats."),
        ("ja", "彼は医者です。", "a doctor."),
    ],
)
def test_each_language_is_detected_and_translated(language, sentence, english):
    found = translate_in_detail(sentence)
    assert found.source == language
    assert found.text.replace("Where's", "Where is").endswith(english)


@pytest.mark.parametrize(
    ("language", "english", "wanted"),
    [
        ("pt", "I have a white cat.", "Eu tenho um gato branco."),
        ("es", "Where is the station?", "¿Dónde está la estación?"),
        ("fr", "Do you like school?", "Aimez-vous l'école ?"),
        ("de", "I have a dog.", "Ich habe einen Hund."),
        ("zh", "cat", "猫"),
        ("ja", "water", "水"),
    ],
)
def test_from_english_follows_the_habits_of_the_target(language, english, wanted):
    assert translate(english, "en", language) == wanted


@pytest.mark.parametrize(
    ("language", "word", "wanted"),
    [
        ("pt", "branco", "white"),
        ("de", "Übergänge", "transitions"),
        ("de", "Katze", "cat"),
        ("es", "martillos", "hammers"),
    ],
)
def test_a_single_word_gets_its_usual_sense_in_its_own_form(language, word, wanted):
    assert translate(word, language) == wanted


def test_words_never_seen_together_take_the_order_of_their_classes():
    assert "a ripe " in translate("Comprei uma manga madura.", "pt")


def test_a_compound_is_read_by_its_parts():
    assert "cat garden" in translate("Das ist ein Katzengarten.", "de")


@pytest.mark.parametrize(
    ("language", "sentence"),
    [("de", "Das hat Tom gar nicht gesagt."), ("fr", "Il ne mange pas de viande."), ("zh", "我不喜欢这本书。")],
)
def test_a_negation_survives(language, sentence):
    assert re.search(r"n't|\bnot\b|\bnever\b", translate(sentence, language))


NAMES = ["Maria", "João Branco", "Rosa Coelho", "Hedy Lamarr", "GitHub"]
FIGURES = ["R$ 10,50", "35%", "1990-1995"]
OTHERS = ["`ls -la`", "foo_bar()", "blorgix", "https://example.com/a?b=c", "ana@example.com", "<b>", "$x^2$", "😀"]


@pytest.mark.parametrize("kept", NAMES + FIGURES + OTHERS)
def test_what_is_not_prose_passes_through(kept):
    assert kept in translate(f"Ontem eu vi {kept} na rua.", "pt")


def test_markup_stays_around_the_same_words():
    source = "# Um título\n\n- O **gato** viu [a casa](a.md).\n\n```\no gato\n```\n"
    assert translate(source, "pt") == "# A title\n\n- The **cat** saw [the house](a.md).\n\n```\no gato\n```\n"


def test_only_the_comments_of_source_code_are_translated():
    assert translate("gato = 1  # O gato branco.\n", "pt", format="python") == "gato = 1  # The white cat.\n"


def test_each_paragraph_has_its_own_language():
    assert translate("Ich habe einen Hund.\n\nThis is fine.\n\nTengo un perro.") == (
        "I have a dog.\n\nThis is fine.\n\nI have a dog."
    )


def test_unspaced_sentences_get_a_space_between_them():
    assert translate("我喜欢猫。我喜欢狗。") == "I like cats. I like dogs."


def test_decomposed_accents_and_curly_apostrophes_change_nothing():
    clean = "L'été dernier, j'ai visité l'école."
    assert translate(unicodedata.normalize("NFD", clean).replace("'", "’"), "fr") == translate(clean, "fr")


def test_alternatives_differ_and_words_point_into_the_source():
    text = "O gato branco fugiu"
    found = translate_in_detail(text, alternatives=3)
    assert len({found.text, *found.alternatives}) == 4
    assert [text[word.start : word.end] for word in found.words] == text.split()
    assert [word.translation for word in found.words][:3] == ["the", "cat", "white"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Ciao", "it"), r"'it'.*de \(German\).*zh \(Chinese\)"),
        (("Questa è una frase che non posso capire affatto.",), "cannot tell the language.*Portuguese"),
        (("Olá", "pt", "de"), "one of the two must be English"),
        (("The cat sleeps all day.", "en", "ja"), "only single words"),
    ],
)
def test_what_cannot_be_done_is_explained(arguments, message):
    with pytest.raises(LexlingError, match=message):
        lexling.translate(*arguments)


def test_an_endless_sentence_is_translated_to_its_end():
    assert translate("o gato e " * 100 + "a casa", "pt").count("cat") == 100


@pytest.mark.parametrize("language", ["pt", "de", "fr", "ja"])
def test_no_jumble_loses_a_number_a_code_or_an_unknown_word(language):
    generator = random.Random(language)
    pieces = [
        "o",
        "gato",
        "die",
        "Katze",
        "l'eau",
        "não",
        "ne",
        "pas",
        "猫",
        "は",
        "です",
        ",",
        ".",
        "?",
        "!",
        "¿",
        "¡",
        "(",
        ")",
        '"',
        "«",
        "»",
        "-",
        ":",
        "*",
        "**",
        "%",
        "$",
        "'",
        "、",
        "。",
        "\u200b",
        "�",
    ]
    for _ in range(40):
        kept = [str(generator.randrange(1000, 9999)), "zzyqx", "a_b"]
        words = generator.choices(pieces, k=generator.randrange(12)) + kept
        generator.shuffle(words)
        found = translate_in_detail(" ".join(words), language, format="text")
        assert all(text.lower().count(word) == 1 for text in (found.text, *found.alternatives) for word in kept), words


@pytest.mark.parametrize(("figure", "digits"), [("33万", "330,000"), ("1.5亿", "150,000,000"), ("3万5000", "35,000")])
def test_figures_in_ten_thousands_keep_their_value(figure, digits):
    assert digits in translate(f"这个城市有{figure}人。", "zh")


def test_a_sentence_is_translated_alike_alone_and_among_others():
    sentences = ["O gato branco fugiu.", "Sim.", "Maria Coelho não comprou a casa (velha), mas vendeu o carro.", "Olá"]
    translator = Translator("pt", "en", alternatives=3, aligned=True)
    assert translator.lines(sentences * 40) == [translator.lines([sentence])[0] for sentence in sentences] * 40
