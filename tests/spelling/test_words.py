import math

import pytest

from lexling.spelling.articles import article_for
from lexling.spelling.derivation import NO_BASE, derivations
from lexling.spelling.edits import OMIT, SWAP, symbol
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.lexicon import english_lexicon
from lexling.spelling.models import spelling_models
from lexling.spelling.neighbours import letter_set, sound_key


def test_the_lexicon_has_terms_but_not_the_corpus_typos():
    words = ["middleware", "Kubernetes", "compiler’s", "recieve", "seperate", "teh"]
    assert english_lexicon().accepts(words, SpellingOptions()).tolist() == [True] * 3 + [False] * 3


def test_entries_read_back_in_their_usual_case():
    words = english_lexicon().words
    assert words.take(words.ids(["london", "house", "nasa"])) == ["London", "house", "NASA"]


def test_derivation_follows_the_spelling_rules():
    found = derivations(["stopped", "carries", "carrys"], english_lexicon())
    assert [bases.inflected > NO_BASE for bases in found] == [True, True, False]


def test_the_error_model_explains_and_ranks_slips():
    errors = spelling_models().errors
    assert errors.explain("receive", "recieve", 1)[1] == ((SWAP, symbol("e"), symbol("i")),)
    assert errors.explain("letter", "leter", 1)[1] == ((OMIT, symbol("t"), symbol("t")),)
    assert errors.explain("letter", "later", 1)[0] == math.inf
    assert errors.cost("separate", "seperate", 1) < errors.cost("separate", "sepxrate", 1)


def test_neighbours_by_spelling_and_by_sound():
    spelled, sounding = spelling_models().neighbours.find(["hosue", "fotograf"], [-1, -1])
    assert ("house", 1) in {(each.text, each.edits) for each in spelled}
    assert ("photograph", True) in {(each.text, each.alike) for each in sounding}
    assert sound_key("night") == sound_key("nite")


def test_the_stored_letter_sets_are_those_that_the_search_computes():
    lexicon = english_lexicon()
    words = ["a", "letter", "mississippi", "don't"]
    assert lexicon.neighbour_index["letter_sets"][lexicon.ids(words)].tolist() == list(map(letter_set, words))


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", "error hour honest umbrella unusual HTTP 8 x unimportant"),
        ("a", "house user unique European one string CPU 7 u"),
        (None, "SQL URL ssh historic ñandú"),
    ],
)
def test_articles(article, words):
    assert {word: article_for(word) for word in words.split()} == dict.fromkeys(words.split(), article)
