from itertools import pairwise, product

import numpy as np
import pytest

from lexling.arrays import bounds_of
from lexling.models.hashing import hash_words
from lexling.models.linear import LinearWeights, SequenceLabeller, viterbi
from lexling.models.store import Model
from training.linear import Schedule, build_weights, expectations, train_classifier, train_labeller


def path_score(scores, transitions, path):
    return scores[np.arange(len(path)), path].sum() + sum(transitions[a, b] for a, b in pairwise([-1, *path, -1]))


def random_lattice(seed, shortest):
    random = np.random.default_rng(seed)
    bounds = bounds_of(random.integers(shortest, 5, 6))
    return random.normal(size=(bounds[-1], 3)).astype("f4"), random.normal(size=(4, 4)).astype("f4"), bounds


@pytest.mark.parametrize("seed", range(5))
def test_viterbi_finds_the_best_of_all_paths(seed):
    scores, transitions, bounds = random_lattice(seed, shortest=0)
    labels = viterbi(scores, transitions, bounds)
    for start, end in pairwise(bounds):
        paths = map(list, product(range(3), repeat=end - start))
        assert labels[start:end].tolist() == max(paths, key=lambda p: path_score(scores[start:end], transitions, p))


def test_viterbi_takes_no_items():
    assert len(viterbi(np.zeros((0, 3)), np.zeros((4, 4)), np.array([0]))) == 0


def test_expectations_equal_a_sum_over_all_paths():
    scores, transitions, bounds = random_lattice(1, shortest=1)
    marginals, counts = np.zeros(scores.shape), np.zeros((4, 4))
    for start, end in pairwise(bounds):
        paths = list(map(list, product(range(3), repeat=end - start)))
        odds = np.exp([path_score(scores[start:end], transitions, path) for path in paths])
        for path, share in zip(paths, odds / odds.sum(), strict=True):
            marginals[np.arange(start, end), path] += share
            np.add.at(counts, ([-1, *path], [*path, -1]), share)
    found = expectations(scores, transitions, bounds, np.ones(len(scores), "f4"))
    assert np.allclose(found[0], marginals, atol=1e-4)
    assert np.allclose(found[1], counts, atol=1e-4)


def test_unknown_features_and_empty_bags_score_nothing():
    weights = LinearWeights(Model(build_weights(hash_words(["a", "b"]), np.array([[1.0, 0], [0, -2]]), step=0.5)))
    keys = hash_words(["a", "b", "unseen", "a"])
    assert weights.scores(keys.reshape(2, 2)).tolist() == [[1, 0], [1, -2]]
    assert weights.bag_scores(keys, np.array([0, 0, 3, 4, 4])).tolist() == [[0, 0], [1, -2], [1, 0], [0, 0]]


def test_a_classifier_learns_its_examples():
    keys, bounds = hash_words(["good", "film", "bad", "film"]), np.array([0, 2, 4])
    weights = LinearWeights(Model(train_classifier(keys, bounds, np.eye(2))))
    assert weights.bag_scores(keys, bounds).argmax(axis=1).tolist() == [0, 1]


def test_a_labeller_learns_what_only_transitions_show():
    keys, bounds = hash_words(["a", "x", "b", "x"] * 20)[None], np.arange(0, 81, 2)
    allowed = np.eye(2, dtype=bool)[[0, 0, 1, 1] * 20]
    labeller = SequenceLabeller(Model(train_labeller(keys, bounds, allowed, schedule=Schedule(batch=4))))
    assert labeller.label(hash_words(["b", "x", "a", "x"])[None], bounds[:3]).tolist() == [1, 1, 0, 0]
