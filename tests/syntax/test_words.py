import random
import unicodedata
from itertools import pairwise

import pytest

from lexling.syntax.inflection import forms_of, inflect_all, lemma_candidates, lemmatize_all
from lexling.syntax.tagging import tag
from lexling.syntax.words import LONGEST_SENTENCE, treebank_words
from lexling.text.tokens import tokenize


def words(text):
    tokens, _ = treebank_words(tokenize([text]))
    return " ".join(map(tokens.text, range(len(tokens))))


def tags(text, heading=False):
    return " ".join(tag([text], [heading]).xpos)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don't know Ann's dog", "I do n't know Ann 's dog"),
        ("We can’t, won’t and cannot", "We ca n’t , wo n’t and can not"),
        ("Dr. J. Smith's e-mail, well-known", "Dr. J. Smith 's e-mail , well - known"),
        ("Pens, etc. are from the U.S. too", "Pens , etc. are from the U.S. too"),
        ("Bring pens, etc. Then go to the U.S.", "Bring pens , etc . Then go to the U.S ."),
        ("Call 555-123-4567 at 5:30pm!!! :)", "Call 555-123-4567 at 5:30 pm !!! :)"),
        ("C++ and C# at AT&T, 10MB", "C++ and C# at AT&T , 10 MB"),
    ],
)
def test_words_follow_universal_dependencies(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize("seed", range(20))
def test_recutting_loses_nothing(seed):
    chance = random.Random(seed)
    parts = [*"..!?-/:)'’ \t\u00a0\u0301\ufffc😀", "n't", "Dr", "e", "U.S.", "re", "12", "pm", "cannot", "東京", "  "]
    texts = ["".join(chance.choices(parts, k=chance.randrange(25))) for _ in range(12)]
    tokens, bounds = treebank_words(tokenize(texts))
    for text, (first, end) in zip(texts, pairwise(tokens.bounds), strict=True):
        own = [text[tokens.starts[n] : tokens.ends[n]] for n in range(first, end)]
        assert own == list(map(tokens.text, range(first, end)))
        assert "".join("".join(own).split()) == "".join(text.split())
    assert set(tokens.bounds) <= set(bounds)
    assert all(a < b for a, b in pairwise(bounds))


def test_an_endless_sentence_is_cut():
    _, bounds = treebank_words(tokenize(["word " * (2 * LONGEST_SENTENCE + 1)]))
    assert bounds.tolist() == [0, LONGEST_SENTENCE, 2 * LONGEST_SENTENCE, 2 * LONGEST_SENTENCE + 1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She will book a room and read a book.", "PRP MD VB DT NN CC VB DT NN ."),
        ("Open the file.", "VB DT NN ."),
        ("Returns the number of rows.", "VBZ DT NN IN NNS ."),
        ("Pass \ufffc to the \ufffc function.", "VB NN IN DT NN NN ."),
        ("The glorpers were frobnicating blithely.", "DT NNS VBD VBG RB ."),
    ],
)
def test_tags(text, expected):
    assert tags(text) == expected


def test_capitals_in_a_heading_make_no_names():
    assert tags("Managing Large Files in London", heading=True) == "VBG JJ NNS IN NNP"


def test_curly_quotes_and_decomposed_accents_change_nothing():
    plain = "Zoë Müller's co-opérée café isn't \"open\"."
    fancy = unicodedata.normalize("NFD", "Zoë Müller’s co-opérée café isn’t “open”.")
    assert tags(fancy) == tags(plain)
    assert tag([fancy]).lemmas == tag([plain]).lemmas


def test_a_paragraph_is_tagged_alike_alone_and_in_a_batch():
    texts = ["Flies like bananas", "", "Time flies. So it goes", "Big Data"] * 1500
    assert tag(texts).xpos.tolist() == [xpos for text in texts[:4] for xpos in tag([text]).xpos] * 1500


@pytest.mark.parametrize(
    "row",
    [
        "go VBD went",
        "go VBN gone",
        "put VBD put",
        "run VBN run",
        "stop VBG stopping",
        "hope VBG hoping",
        "try VBZ tries",
        "have VBZ has",
        "child NNS children",
        "box NNS boxes",
        "cache NNS caches",
        "big JJR bigger",
        "good JJS best",
        "frobnicate VBD frobnicated",
    ],
)
def test_inflection_goes_both_ways(row):
    lemma, xpos, form = row.split()
    assert (inflect_all([lemma], [xpos]), lemmatize_all([form], [xpos])) == ([form], [lemma])


def test_some_comparatives_take_two_words():
    assert inflect_all(["careful"], ["JJR"]) == [None]


def test_names_and_acronyms_keep_their_capitals():
    assert lemmatize_all(["Paris", "APIs", "Books"], ["NNP", "NNS", "NNS"]) == ["Paris", "API", "book"]


def test_forms_and_lemmas_without_a_tag():
    assert {"leaf", "leave"} <= lemma_candidates("leaves")
    assert {"am", "is", "are", "was", "were", "been", "being"} <= forms_of("be", ["VBG"])
    assert "cared" not in forms_of("car", ["NNS", "VBD"])
