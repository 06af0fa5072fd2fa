import random

import numpy as np
import pytest

from lexling.lm.ngrams import BOUNDARY, NgramModel, english_ngrams
from lexling.models.store import Model
from training.corpus import tokenize_corpus
from training.ngrams import train_ngrams


@pytest.mark.parametrize("size", [150, 100_000])
def test_probabilities_sum_to_one_with_and_without_pruning(size):
    rng, words = random.Random(0), [letter * 2 for letter in "abcdefghijkl"]
    paragraphs = [" ".join(rng.choices(words, [1 / n for n in range(1, 13)], k=rng.randint(1, 9))) for _ in range(400)]
    model = NgramModel(Model(train_ngrams(tokenize_corpus([("sample", paragraphs)]), 4, 100, size)))
    ids = np.arange(len(model.vocabulary))
    for context in [[BOUNDARY] * 3, [BOUNDARY, BOUNDARY, 2], *(rng.choices(ids[2:], k=3) for _ in range(30))]:
        scores, _ = model.score_after(np.array(context), ids)
        assert np.exp(scores).sum() == pytest.approx(1, abs=0.03)
        assert model.score(np.array([[*context, word] for word in ids]))[0] == pytest.approx(scores)


@pytest.mark.parametrize("context", range(5))
def test_a_run_scores_as_its_words_do_one_by_one(context):
    model = english_ngrams()
    ids = model.vocabulary.ids("it is one of the most zebra important things that we can do".split())  # noqa: SIM905
    runs = np.array([ids, ids[::-1]])
    scores, lengths = model.score_runs(runs, len(ids) - context)
    for run, run_scores, run_lengths in zip(runs, scores, lengths, strict=True):
        for place in range(context, len(ids)):
            score, length = model.score_after(run[place - context : place], run[place : place + 1])
            assert (run_scores[place - context], run_lengths[place - context]) == (score[0], length[0])
    assert lengths.max() == min(context + 1, model.order)


def test_the_english_model_lists_likely_next_words():
    model = english_ngrams()
    words, scores = model.next_words(model.vocabulary.ids(["on", "the", "other"]), 3)
    assert model.vocabulary[words[0]] == "hand"
    assert scores.tolist() == sorted(scores.tolist(), reverse=True)
