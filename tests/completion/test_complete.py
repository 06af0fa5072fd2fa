import random
import unicodedata

import pytest

import lexling

CURSOR = "‸"


def offers(marked, format="text", **options):
    """The words offered at the mark, or else at the end."""
    offset = marked.find(CURSOR) if CURSOR in marked else None
    return [offer.text for offer in lexling.complete(marked.replace(CURSOR, ""), offset, format, **options)]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Thank you very ", "much"),
        ("On the other ", "hand"),
        ("For more inf", "information"),
        ("The president of the United ", "States"),
        ("This is a well-kn", "known"),
        ("She said (in the begi", "beginning"),
        ("We wrote it in javas", "JavaScript"),
        ("She flew from London to pari", "Paris"),
        ("She bought an ipho", "iPhone"),
        ("It is done. How", "However"),
        ("It is done. unfortu", "Unfortunately"),
        ("WARNI", "WARNING"),
        ("It's fine, and I don", "don't"),
        ("It’s fine, and I don", "don’t"),
        ("I really don’", "don’t"),
        ("Tomorrow we’l", "we’ll"),
        ("\ufeffOne.\r\n\r\nThank you very mu‸\r\n", "much"),
    ],
)
def test_the_likeliest_word_comes_first(text, word):
    assert offers(text)[0] == word


def test_a_new_sentence_gets_capitals():
    assert all(word[0].isupper() for word in offers("The work is done. "))


@pytest.mark.parametrize("typed", ["necce", "nesess", "ncess", "neecss", "mecessa"])
def test_one_slip_is_forgiven(typed):
    assert "necessary" in offers(f"Do this only when it is {typed}")


def test_a_sound_prefix_is_not_taken_for_a_slip():
    assert all(word.startswith("inter") for word in offers("It was an inter"))


def test_an_offer_replaces_what_was_typed():
    first = lexling.complete("Thank you very mu today", 17)[0]
    assert (first.text, first.start) == ("much", 15)
    assert 0.5 < first.probability <= 1


def test_the_list_is_short_and_lacks_what_is_already_there():
    assert len(offers("It was the ")) == 6
    assert len(offers("It was the ", count=2)) == 2
    assert "the" not in offers("It was the") + offers("It was the th")


@pytest.mark.parametrize("term", ["Zorblatt", "QuuxDB", "Quill.js", "Zyx9", "zyx_limit"])
def test_the_writers_terms_come_in_their_own_case(term):
    assert term in offers(f"We run {term} daily.\n\nYou can also use {term[:3].lower()}")[:3]


def test_text_after_the_cursor_counts_too():
    assert offers("Start Zorb‸\n\nWe run Zorblatt daily.")[0] == "Zorblatt"


def test_a_repeated_phrase_is_predicted():
    assert offers("Open the quartz ledger. Then sign the quartz ledger.\n\nFinally, close the quartz ")[0] == "ledger"


def test_a_title_does_not_make_a_name():
    assert offers("# Managing Several Databases\n\nWe keep two large datab", "markdown")[0] == "databases"


def test_dictionary_words_are_offered():
    assert offers("We deploy with kubef", words=["KubeFlowX"])[0] == "KubeFlowX"


@pytest.mark.parametrize("ending", ["They rec", "They recie", "Recei"])
def test_the_writers_typos_are_not_offered(ending):
    words = [word.lower() for word in offers(f"We recieve mail, and we recieve parcels. {ending}")]
    assert "receive" in words
    assert "recieve" not in words


def test_the_article_is_respected():
    assert all(word[0].lower() in "aeiouh" for word in offers("It was an "))


@pytest.mark.parametrize(("dialect", "right", "wrong"), [("en-GB", "colour", "color"), ("en-US", "color", "colour")])
def test_the_dialect_is_followed_even_against_the_text(dialect, right, wrong):
    words = offers(f"I like that {wrong}. The background col", dialect=dialect)
    assert words[0] == right
    assert wrong not in words


def test_without_a_dialect_the_writers_habit_is_followed():
    assert offers("My neighbour has odd behaviour. We changed the background col")[0] == "colour"


def test_obscenities_are_offered_only_once_used():
    assert "bullshit" not in offers("That is bullsh")
    assert "bullshit" in offers("It is all bullshit. That is bullsh")


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("text", "See https://example.com/the"),
        ("text", "See htt‸ps://example.com"),
        ("text", "Write to bob@exam"),
        ("text", "Open src/the"),
        ("text", "Pass --the"),
        ("markdown", "```\nthank you very mu‸\n```"),
        ("markdown", "```\nthank you very ‸\n```"),
        ("markdown", "Run `thank you very mu‸` now"),
        ("markdown", "Run `thank you very mu"),
        ("markdown", "So $a + the‸$ holds"),
        ("markdown", "So $a + the"),
        ("markdown", "A [link](the"),
        ("markdown", "A <span cla"),
        ("latex", "\\sect"),
        ("latex", "\\begin{equation}\nthe val‸\n\\end{equation}"),
        ("python", "x = 1\nretu"),
    ],
)
def test_nothing_is_offered_in_code_maths_or_addresses(format, text):
    assert offers(text, format) == []


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "- Thank you very "),
        ("markdown", "**Thank you very mu"),
        ("markdown", "[Thank you very mu‸](a.md)"),
        ("markdown", "It costs $5. Thank you\nvery mu"),
        ("text", "Set $HOME. Thank you very mu"),
        ("latex", "\\emph{Thank you very mu‸}"),
        ("python", "x = 1  # thank you very mu‸\n"),
    ],
)
def test_prose_inside_markup_is_completed(format, text):
    assert offers(text, format)[0] == "much"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Il y a beaucoup de choses dans la maison, et nous avons une mai", ["maison"]),
        ("Il y a beaucoup de choses dans la maison, et nous avons une inter", []),
        ("Il y a beaucoup de choses dans la maison que nous avons.\n\nLa ", ["maison"]),
        ("Всем привет, и снова при", ["привет"]),
        ("我们使用机器。我们使用机", ["机器"]),
        ("昨日は図書館に行きました。今日も図", ["図書"]),
    ],
)
def test_other_languages_get_only_the_writers_words(text, words):
    assert offers(text) == words


def test_decomposed_accents_make_no_difference():
    text = "We met at the café. Later the café"
    assert offers(unicodedata.normalize("NFD", text + " closed, so the caf"))[0] == "café"


@pytest.mark.parametrize(
    "arguments", [{"offset": 9}, {"offset": -1}, {"format": "doc"}, {"dialect": "en"}, {"count": 0}]
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(lexling.LexlingError):
        lexling.complete("text", **arguments)


@pytest.mark.parametrize("seed", range(4))
def test_any_place_in_any_text_gives_a_sound_answer(seed):
    choose = random.Random(seed)
    pieces = [*"İß中文😀\ud800`$'", "the ", "Zed ", "e\u0301", "\n\n", "\r\n", "* ", ". ", "x" * 50]
    for _ in range(25):
        text = "".join(choose.choices(pieces, k=choose.randrange(12)))
        offset = choose.randint(0, len(text))
        found = lexling.complete(text, offset, choose.choice(["text", "markdown", "latex"]))
        assert all(offer.text and 0 <= offer.start <= offset and 0 <= offer.probability <= 1.001 for offer in found)
        assert len({offer.text for offer in found}) == len(found)
