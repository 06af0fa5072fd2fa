import random
import unicodedata

import numpy as np
import pytest

import lexling
from lexling.sentiment.classifier import Sentiment, sentiments
from lexling.sentiment.context import Context
from lexling.sentiment.tone import felt_sentences
from lexling.sentiment.words import whole_texts
from lexling.text.tokens import tokenize

PRAISE, COMPLAINT, FACT = "I loved this wonderful place. ", "The food was awful and I hated it. ", "It opens at nine. "


def judged(text):
    return sentiments([text])[0]


def flagged(text, flag):
    words = whole_texts([text])
    return " ".join(words.forms[form] for form in words.ids[getattr(Context(words), flag)])


@pytest.mark.parametrize(
    ("text", "flag", "expected"),
    [
        ("I don’t like it, though it works.", "negated", "like it"),
        ("It is not fast but cheap.", "negated", "fast"),
        ("It is not only fast.", "negated", ""),
        ("No. Good.", "negated", ""),
        ("Fine. It is slow but good. Yes.", "before_contrast", "It is slow"),
        ("Fine. It is slow but good. Yes.", "after_contrast", "good ."),
        ("It is very good and SO NICE", "boosted", "good NICE"),
        ("If it fails, retry.", "supposed", "it fails"),
    ],
)
def test_scopes(text, flag, expected):
    assert flagged(text, flag) == expected


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Thanks, this is a really elegant solution!", "positive"),
        ("This API is a horrible mess.", "negative"),
        ("This error message is useless and annoying.", "negative"),
        ("The meeting is on Tuesday.", "neutral"),
        ("This is not good.", "negative"),
        ("The food was great but the service was terrible.", "negative"),
        ("The service was terrible but the food was great.", "positive"),
        ("👍", "positive"),
        ("Ridiculous.", "negative"),
    ],
)
def test_labels(text, label):
    assert judged(text).label == label


@pytest.mark.parametrize(
    "text",
    [
        "a fatal error kills the process",
        "breaking change",
        "Kill the child process and abort the transaction.",
        "Invalid input throws an exception.",
        "Orphaned and zombie processes are killed.",
        "Returns true on success.",
        "Security vulnerabilities",
    ],
)
def test_technical_wording_is_not_emotion(text):
    assert (judged(text).label, lexling.tone(text)) == ("neutral", "neutral")


def test_emphasis_strengthens_and_negation_softens():
    assert judged("This is VERY good!").score > judged("This is good.").score > 0
    assert judged("This is not bad.").score > judged("This is bad.").score + 0.5


def test_typography_makes_no_difference():
    plain = "I don't like this naïve café."
    assert judged(plain) == judged(unicodedata.normalize("NFD", plain).replace("'", "’").replace(" ", "\u00a0"))


def test_nothing_is_neutral():
    assert sentiments([]) == []
    assert sentiments(["", " \t"]) == [Sentiment("neutral", 0)] * 2


@pytest.mark.parametrize("seed", range(5))
def test_a_text_is_judged_alike_alone_and_among_others(seed):
    chance = random.Random(seed)
    parts = [
        "not",
        "but",
        "good",
        "BAD",
        "very",
        "only",
        "if",
        ",",
        ".",
        "(a/b)",
        "--x",
        "don't",
        "\u0301",
        "\n",
        "",
        " ",
    ]
    texts = [
        "".join(chance.choice(parts) + chance.choice(["", " ", " "]) for _ in range(chance.randrange(9)))
        for _ in range(60)
    ]
    assert [it.score for it in sentiments(texts)] == pytest.approx([judged(text).score for text in texts], abs=1e-5)
    words, tokens = whole_texts(texts), tokenize(texts)
    assert [words.forms[form] for form in words.ids] == [tokens.text(n) for n in range(len(tokens))]
    assert np.array_equal(words.bounds, tokens.bounds)


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        (PRAISE + FACT, "positive"),
        (COMPLAINT * 4 + PRAISE, "negative"),
        (PRAISE + COMPLAINT, "mixed"),
        (PRAISE + FACT * 20, "neutral"),
        ("Hotel\n\nDas Essen war leider nicht gut, und wir sind sehr früh nach Hause gegangen.", None),
        ("Сегодня очень хорошая погода, и мы идём гулять.", None),
        ("Awful!", "negative"),
        ("", None),
    ],
)
def test_the_tone_of_a_text(text, tone):
    assert lexling.tone(text) == tone


def test_code_has_no_tone():
    assert lexling.tone(f"{FACT}\n\n```\n{COMPLAINT}\n```\n", "markdown") == "neutral"


def test_a_long_document_is_judged_by_its_sentences():
    assert lexling.analyze("\n\n".join([COMPLAINT] * 100)).sentiment == Sentiment("negative", -1)
    assert lexling.analyze("\n\n".join([PRAISE] + [FACT] * 200)).sentiment.label == "neutral"


def test_felt_sentences_come_with_their_words():
    (sentence,) = felt_sentences([FACT, FACT + "The soup was not very tasty."])
    assert sentence[:4] == (1, len(FACT), len(FACT) + 28, "negative")
    assert "not very tasty" in sentence.words
