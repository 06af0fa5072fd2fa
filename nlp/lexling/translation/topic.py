"""How well a translation suits the whole sentence, by English word vectors."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Floats, Ints
from lexling.lm.ngrams import UNKNOWN, english_ngrams
from lexling.lm.vectors import english_vectors, unit
from lexling.translation.installed import ENGLISH
from lexling.translation.languages import language

HALF_WEIGHT = 5e-4  # the share of all text at which a word counts half
RELIABLE_VECTORS = 25_000
STAND_INS = 3
CHANCE = 0.1  # a smaller cosine means nothing


def own_meanings(ids: Ints) -> Floats:
    """A vector for each n-gram id, short for common words, which say little about a topic."""
    shares = np.exp(english_ngrams().frequencies[ids].astype(np.float32))
    vectors: Floats = english_vectors().take(ids) * (HALF_WEIGHT / (HALF_WEIGHT + shares))[:, None]
    return vectors


def meanings(words: Sequence[str]) -> Floats:
    """A rare word, such as `mango`, is placed among a few common ones, such as `fruit` and `tropical`."""
    english, vocabulary = language(ENGLISH), english_ngrams().vocabulary
    ids = vocabulary.ids(words, UNKNOWN)
    vectors = own_meanings(ids)
    rare = np.flatnonzero((ids == UNKNOWN) | (ids >= RELIABLE_VECTORS))
    stand_ins = english.model["stand_ins"][:, np.array([english.words.id(words[n]) for n in rare.tolist()], np.intp)]
    others = own_meanings(vocabulary.ids(english.words.strings.take(stand_ins.ravel().astype(np.intp)), UNKNOWN))
    vectors[rare] = unit(vectors[rare] + unit(others.reshape(STAND_INS, len(rare), vectors.shape[1]).sum(axis=0)))
    return vectors


def associations(phrases: Floats, others: Floats) -> Floats:
    """From 0 to 1, for each phrase and each other word. Both hold sums of `meanings`."""
    phrases, others = (
        rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 0.8) for rows in (phrases, others)
    )
    strengths: Floats = (phrases @ others.T - CHANCE).clip(0)
    return strengths


def topic_fit(strengths: Floats) -> Floats:
    """One strong association counts for more than many weak ones."""
    fit: Floats = np.linalg.norm(strengths, axis=1)
    return fit
