import pytest

from lexling.completion.word_choice import word_choices
from lexling.markup.reader import read_prose
from lexling.spelling.findings import SpellingOptions


def reworded(marked, dialect=None):
    """Each word offered at the mark, with the text that results."""
    text, results = marked.replace("‸", ""), {}
    for choice in word_choices(read_prose(text, "markdown"), marked.index("‸"), SpellingOptions(dialect)):
        result = text
        for start, end, new in reversed(choice.edits):
            result = result[:start] + new + result[end:]
        results[choice.word] = result
    return results


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("They ‸bought a house last year.", "purchased"),
        ("The company is buy‸ing new equipment.", "purchasing"),
        ("The work began‸ in March.", "started"),
        ("We need a ‸bigger table.", "larger"),
        ("The population grew ‸quickly after the war.", "rapidly"),
        ("‸Therefore, the test fails.", "Thus"),
        ("She has ‸chosen a new name.", "selected"),
    ],
)
def test_synonyms_take_the_form_of_the_word(text, word):
    assert word in reworded(text)


def test_the_article_follows_the_new_word():
    assert reworded("It was a **‸huge** success.")["enormous"] == "It was an **enormous** success."


@pytest.mark.parametrize(
    ("text", "misfit"),
    [
        ("The meeting will ‸take place on Monday.", "bring"),
        ("She went to ‸high school in Ohio.", "tall"),
        ("We ‸bought a new car.", "bribed"),
        ("The ‸state of the program is saved.", "province"),
        ("They ‸made a decision.", "did"),
        ("He ‸said that it works.", "told"),
        ("This ‸allows you to edit it.", "lets"),
    ],
)
def test_synonyms_that_do_not_fit_are_left_out(text, misfit):
    assert misfit not in reworded(text)


def test_another_spelling_is_not_another_word():
    assert "colour" not in reworded("The ‸color of the sky is blue.")


@pytest.mark.parametrize(
    "text",
    [
        "We saw ‸the house.",
        "He lives in ‸Great Britain.",
        "Run `‸big` now.",
        "A ‸large-scale test.",
        "It was a ‸hu**ge** success.",
        "Il y a une question très ‸simple dans le livre que nous avons lu.",
        "‸",
    ],
)
def test_some_words_have_no_alternatives(text):
    assert reworded(text) == {}
