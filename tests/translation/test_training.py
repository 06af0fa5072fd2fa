import random

import numpy as np
import pytest

from lexling.arrays import bounds_of
from lexling.models.store import Model
from lexling.translation.classes import ANY, EDGE
from lexling.translation.table import PhraseTable, build_phrase_table, pack, unpack
from lexling.translation.words import WordList, build_word_list
from training.translation.alignment import align
from training.translation.chrf import chrf, statistics
from training.translation.classes import class_scores
from training.translation.phrases import Text, extract, sentence_numbers


def word_list(*words):
    blank = np.zeros(len(words) + 1)
    return WordList(Model(build_word_list(["", *sorted(words)], blank, blank, blank)))


def test_alignment_learns_a_word_for_word_code_with_swaps():
    generator, foreign, english, lengths = random.Random(0), [], [], []
    for _ in range(400):
        words = generator.sample(range(1, 40), generator.randrange(2, 9))
        foreign += words
        english += [word + 100 for word in (words[1], words[0], *words[2:])]
        lengths.append(len(words))
    foreign, english, bounds = np.array(foreign), np.array(english), bounds_of(np.array(lengths))
    links = align((foreign, bounds), (english, bounds), np.zeros((2, 0), int))
    assert (foreign[links[0]] + 100 == english[links[1]]).all()
    assert links.shape[1] == len(foreign)


def test_extracted_pairs_are_those_that_no_link_leaves():
    sentences = sentence_numbers(np.array([0, 3]))
    pairs = extract(
        Text(np.array([1, 2, 3]), sentences, np.array([0, 1, 2])),
        Text(np.array([1, 3, 2]), sentences, np.array([0, 2, 1])),
        np.ones(1),
    )
    spelled = [["".join(str(word) for word in row if word) for row in unpack(side)] for side in pairs.phrases]
    assert sorted(zip(*spelled, strict=True)) == [("1", "1"), ("123", "132"), ("2", "2"), ("23", "32"), ("3", "3")]


def test_one_table_serves_both_directions():
    foreign, english = word_list("fugiu", "saiu"), word_list("away", "fled", "ran")
    sides = np.array([[pack([1]), pack([1]), pack([2])], [pack([2]), pack([3, 1]), pack([3, 1])]], np.uint64)
    scores = np.array([[-2, -1, 0], [0, -3, -1]] * 2, float)
    model = Model(build_phrase_table(*sides, scores, np.ones(3)))
    forward = PhraseTable(model, foreign, english, True).entries(["fugiu"], 5)
    backward = PhraseTable(model, english, foreign, False).entries(["ran", "away"], 5)
    assert [(entry.words, entry.forward) for entry in forward] == [(("ran", "away"), -1), (("fled",), -2)]
    assert [(entry.words, entry.forward) for entry in backward] == [(("saiu",), -1), (("fugiu",), -3)]


def test_relatives_differ_in_their_endings_or_by_an_accent():
    words = word_list("fugir", "fumar", "gang", "gato")
    assert words.relatives("fugiu") == [("fugir", "u>r", 0)]
    assert words.relatives("gänge") == [("gang", "´ e>", 0)]


def test_chrf_counts_shared_character_ngrams():
    rows = statistics(["The white cat", "the cat white"], "the white cat")
    assert chrf(rows[0]) == pytest.approx(100)
    assert rows[1, :, 2].tolist() == [11, 9, 6, 3, 1, 0]


def test_a_class_scores_by_how_much_its_context_favours_it():
    counts = np.zeros((6, 6, 6))
    counts[EDGE, 4, 5] = counts[4, 5, EDGE] = counts[5, EDGE, 4] = 1000
    scores = class_scores(counts)
    assert scores[EDGE, 4, 5] > 0 > scores[EDGE, 4, 4]
    assert scores[ANY, 4, 5] > 0
    assert not scores[ANY, ANY].any()
