import random
import unicodedata

import pytest

import lexling
from folder_samples import index_of
from lexling.syntax.tagging import tag
from lexling.text.tokens import tokenize
from lexling.topics.keyphrases import rank_phrases
from lexling.topics.phrases import phrases_of


def english_phrases(texts):
    return phrases_of(tokenize(texts), [True] * len(texts), tag(texts))


TEXT = (
    "Solar panels turn sunlight into power. Last year many people bought a solar panel, and other people bought heat "
    "pumps. A heat pump needs less energy than a gas boiler. Solar panels can feed it."
)


def key_phrases(texts):
    """Of each text, as a document of its own."""
    found = zip(texts, english_phrases(texts), strict=True)
    return [[phrase.text for phrase in rank_phrases([text], [phrases], 10)] for text, phrases in found]


def test_a_lone_text_has_its_noun_phrases_best_first():
    (phrases,) = key_phrases([TEXT])
    assert phrases[:3] == ["Solar panels", "heat pumps", "gas boiler"]
    assert not {"solar panel", "many people", "other people"} & set(phrases)


def test_each_document_of_a_batch_has_its_own():
    assert key_phrases([TEXT, "?", "", "The old lighthouse fell."]) == [
        *key_phrases([TEXT]),
        [],
        [],
        ["old lighthouse"],
    ]


def test_hyphens_hold_and_code_and_addresses_are_no_phrases():
    text = "Run `make all` for the state-of-the-art build at https://example.org/a with a real-time kernel."
    phrases = lexling.key_phrases(text, "markdown")
    assert "real-time kernel" in phrases
    assert not [
        phrase for phrase in phrases if "\ufffc" in phrase or "example" in phrase or "-" in (phrase[0], phrase[-1])
    ]


def test_decomposed_accents_give_the_same_phrases():
    text = "The café menu changed. We printed a new café menu."
    assert lexling.key_phrases(unicodedata.normalize("NFD", text)) == lexling.key_phrases(text) == ["café menu"]


def test_a_word_that_is_everywhere_in_the_workspace_weighs_less():
    texts = ["The quasar is near the valley."]
    phrases, index = english_phrases(texts), index_of({str(n): "A quasar." for n in range(20)})
    assert [rank_phrases(texts, phrases, 1, known)[0].text for known in (None, index)] == ["quasar", "valley"]


def test_a_language_without_a_tagger_has_runs_of_content_words():
    text = "La energía solar es muy barata. Por eso la energía solar está en todas las casas de la ciudad."
    assert lexling.key_phrases(text)[0] == "energía solar"


@pytest.mark.parametrize("seed", range(5))
def test_every_phrase_is_in_its_text(seed):
    chance = random.Random(seed)
    parts = ["red", "car", "other", "the", "-", "—", "3", "John's", "of", "\ufffc", "x_y", ".", "data", "东京"]
    texts = [" ".join(chance.choices(parts, k=chance.randrange(15))).replace(" - ", "-") for _ in range(50)]
    for text, phrases in zip(texts, key_phrases(texts), strict=True):
        assert all(phrase and phrase in text for phrase in phrases)


@pytest.mark.parametrize(("text", "phrase"), [("私は図書館に行きます。", "図書館"), ("这是一个新的数据库。", "数据库")])
def test_a_compound_keeps_its_last_character(text, phrase):
    assert phrase in lexling.key_phrases(text)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("We flew to São Paulo.", "São Paulo"),
        ("She lives in Los Angeles.", "Los Angeles"),
        ("They moved to New York.", "New York"),
        ("He studied at MIT.", "MIT"),
    ],
)
def test_a_name_keeps_what_is_a_stop_word_elsewhere(text, phrase):
    assert lexling.key_phrases(text) == [phrase]


def test_a_commands_options_are_no_phrases():
    assert lexling.key_phrases("We pass the --cache-clear switch.") == ["switch"]
