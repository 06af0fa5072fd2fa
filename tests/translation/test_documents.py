"""What must survive translation in real documents."""

import pytest

from lexling import LexlingError, translate


@pytest.mark.parametrize(
    ("format", "start", "wrap"),
    [
        ("text", "", "\n"),
        ("markdown", "- ", "\r\n  "),
        ("markdown", "> ", "\n> "),
        ("python", "# ", "\n# "),
        ("latex", "", "\n\t"),
    ],
)
def test_wrapped_lines_change_no_word_and_stay_wrapped(format, start, wrap):
    found = translate(f"{start}El gato{wrap}blanco duerme en la casa.", "es", format=format)
    assert found == f"{start}The white cat{wrap}sleeps in the house."


@pytest.mark.parametrize(
    ("format", "source", "wanted"),
    [
        ("html", "<p>&Eacute;l est&aacute; <b>aqu&iacute;</b>.</p>", "<p>He is <b>here</b>.</p>"),
        ("latex", r"El ni\~no est\'a aqu\'{\i}.", "The boy is here."),
        ("html", '<img alt="Un gato «blanco»">', '<img alt="A cat “white”">'),
        ("markdown", "---\ntitle: 'No lo sé'\n---\n", "---\ntitle: 'I don’t know'\n---\n"),
        ("markdown", "Mira [la casa].\n\n[La Casa]: a.md\n", "Look at [la casa].\n\n[La Casa]: a.md\n"),
        ("markdown", "Mira [la casa].", "Look at [the house]."),
        ("rst", "Mira `la casa`_.", "Look at `la casa`_."),
        ("rst", "La casa\n=======\n\nMira `la casa`_.", "La casa\n=======\n\nLook at `la casa`_."),
        ("rst", "Casa\n====\n\nMira casa_.", "Casa\n====\n\nLook at casa_."),
        ("rst", "La casa\n::\n\n    ls\n", "The house\n::\n\n    ls\n"),
        (
            "rst",
            "=======\nLa casa\n=======\n\nEl sol\n------\n",
            "=========\nThe house\n=========\n\nThe sun\n-------\n",
        ),
    ],
)
def test_the_format_stays_valid(format, source, wanted):
    assert translate(source, "es", format=format) == wanted


@pytest.mark.parametrize(
    ("language", "source", "start"),
    [
        ("es", "Leí Lord of the Rings.", "I read "),
        ("fr", "Utilisez git push.", "Use "),
        ("auto", "El gato duerme.", "The cat "),
    ],
)
def test_english_words_do_not_hide_a_foreign_sentence(language, source, start):
    assert translate(source, language).startswith(start)


@pytest.mark.parametrize(
    ("language", "source", "wanted"),
    [
        ("zh", "我喜欢**猫**和[狗](a)。", "I like **cats** and [dogs](a)."),
        ("fr", "J'aime l'**école**.", " **school**."),
        ("fr", "Le nom d'`abc`.", " of `abc`."),
    ],
)
def test_markup_gets_the_spaces_that_english_needs(language, source, wanted):
    assert translate(source, language).endswith(wanted)


@pytest.mark.parametrize("words", ["de la", "que", "se lo"])
def test_markup_is_never_left_empty(words):
    assert "[]" not in translate(f"El gato [{words}](a.md) casa come.", "es")


@pytest.mark.parametrize(("name", "count"), [("{nombre}", "{casa}"), ("%s", "%d"), ("${nombre}", "%(n)s")])
def test_the_fields_of_a_message_keep_their_names_and_places(name, count):
    assert translate(f"Hola {name}, tienes {count} mensajes.", "es") == f"Hello {name}, you have {count} messages."


@pytest.mark.parametrize(
    ("language", "source", "wanted"),
    [
        ("es", "Juan y Ana viven en Italia.", "Juan and Ana live in Italy."),
        ("es", "Hablé con la Dra. Pérez.", "Dr. Pérez."),
        ("es", "Nací en mayo.", "in May."),
        ("zh", "他11月来。", "November"),
        ("ja", "5月に来ます。", "May"),
        ("de", "Er sagte: „Ja.“ Dann ging er.", '." Then'),
        ("fr", "Il a dit : « Non ! » Puis il est parti.", '!" Then'),
        ("de", "Die Strasse ist lang.", "street"),
    ],
)
def test_names_dates_and_quotations_come_out_right(language, source, wanted):
    assert wanted in translate(source, language)


def test_no_scale_is_invented():
    assert "illion" not in translate("这本书的价格是50元。", "zh")


def test_a_sentence_in_the_target_language_stays():
    assert translate("Tengo un perro. The cat is on the table.", "es") == "I have a dog. The cat is on the table."


def test_a_paragraph_in_an_unknown_language_stays_unless_it_is_all_there_is():
    italian = "Questa è una frase che non posso capire affatto."
    assert translate(f"Tengo un perro.\n\n{italian}") == f"I have a dog.\n\n{italian}"
    with pytest.raises(LexlingError, match="cannot tell"):
        translate(italian)


def test_wide_signs_are_escaped_when_they_become_plain():
    found = translate("猫＆狗增长了 5 ％。", "zh", format="latex")
    assert r"\&" in found
    assert r"\%" in found
