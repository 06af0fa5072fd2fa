import random
import weakref

import numpy as np
import pytest
from rapidfuzz.distance import OSA

from lexling.completion.completer import Completer, Surroundings
from lexling.completion.memory import Memory
from lexling.completion.passages import WordTable
from lexling.completion.places import find_place
from lexling.completion.prefixes import initials, nearly_starting_with, starting_with
from lexling.completion.recurrent import Reader, english_recurrent
from lexling.lm.vectors import english_vectors
from lexling.markup.reader import read_prose
from lexling.text.offensive import is_offensive


@pytest.mark.parametrize("seed", range(5))
def test_prefix_search_agrees_with_edit_distance(seed):
    choose = random.Random(seed)
    words = ["".join(choose.choices("abc", k=choose.randint(1, 7))) for _ in range(300)]
    for length in (3, 4, 5):
        typed = "".join(choose.choices("abc", k=length))
        distances = [min(OSA.distance(typed, word[:end]) for end in range(8)) for word in words]
        assert starting_with(initials(words, 8), typed).tolist() == [n for n, d in enumerate(distances) if d == 0]
        assert nearly_starting_with(initials(words, 8), typed).tolist() == [
            n for n, d in enumerate(distances) if d == 1
        ]


def test_kept_states_give_the_same_result_as_fresh_ones():
    ids, capitals, reader = np.random.default_rng(0).integers(1, 50_000, 140), np.zeros(140, bool), Reader()
    for end in (10, 11, 9, 95, 97, 140):
        ids[end - 3] += 1
        kept, fresh = (each.hidden_after(ids[:end], capitals[:end]) for each in (reader, Reader()))
        np.testing.assert_allclose(kept, fresh, atol=1e-4)


def test_texts_score_alike_together_and_alone():
    model, ids = english_recurrent(), np.array([[2, 30, 500], [7, 20_000, 4]]).T
    state = model.read(np.array([1]), np.array([False]))[-1]
    together = model.score_texts(state, ids, np.zeros((3, 1), bool))
    hidden = model.read(ids[:2, 1], np.zeros(2, bool), state)[-1][0]
    assert together[2, 1] == pytest.approx(model.common_scores(hidden)[0][4], abs=1e-3)


def test_a_completer_that_has_seen_earlier_versions_answers_like_a_new_one():
    completer, prose = Completer(WordTable()), None
    for text in [
        "We run Zorblatt daily.\n\nUse Zor",
        "We run Zorkmid daily.\n\nUse Zor",
        "We run it daily.\n\nUse Zor",
    ]:
        prose = read_prose(text, "text", prose)
        place = find_place(prose, len(text))
        old, new = (
            [offer.text for offer in c.complete(place, Surroundings())] for c in (completer, Completer(WordTable()))
        )
        assert old == new


def test_words_that_are_alike_have_close_vectors():
    big, huge, walked, unknown = english_vectors().of(["big", "huge", "walked", "zzxqy"])
    assert big @ huge > big @ walked + 0.3
    assert big @ big == pytest.approx(1)
    assert not unknown.any()


@pytest.mark.parametrize("word", ["class", "assess", "cocktail", "title", "shell", "spice", "raccoon", "shiitake"])
def test_innocent_words_are_not_taken_for_offensive(word):
    assert not is_offensive(word)


def test_a_long_paragraph_is_remembered_as_one_and_its_text_is_let_go():
    memory, text = Memory(WordTable()), "The zorblatt flies over Lisbon. " * 200
    prose = read_prose(text, "text")
    remembered, (whole,), alive = memory.whole(prose), memory.encode([text]), weakref.ref(prose)
    assert (remembered.words.tolist(), remembered.cases.tolist()) == (whole.words.tolist(), whole.cases.tolist())
    del prose
    assert alive() is None
