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
HAS_MEANING = 0.35  # a shorter vector is that of a function word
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
    others = own_meanings(vocabulary.ids(list(map(english.words.word, stand_ins.ravel().tolist())), UNKNOWN))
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


def sentence_fit(phrases: Floats, starts: Ints, ends: Ints, chances: Floats) -> tuple[Floats, Floats]:
    """For translations of spans of one sentence: how much better than its rivals each suits the likely translations
    of the rest, and, from 0 to 1, how far it is from the usual meaning of its own span."""
    spans, own = np.unique(starts * (ends.max() + 1) + ends, return_inverse=True)
    firsts, lasts = np.divmod(spans, ends.max() + 1)
    shares = (own == np.arange(len(spans))[:, None]) * chances
    expected = shares @ phrases
    strengths = associations(phrases, expected)
    others, single = strengths * ((lasts <= starts[:, None]) | (firsts >= ends[:, None])), lasts - firsts == 1
    # A phrase can show a sense that its words hide, but it repeats them too, so it does not add to them.
    fit = np.maximum(topic_fit(others * single), others.max(axis=1))
    fit -= (shares @ fit / shares.sum(axis=1))[own]
    has_meaning = np.linalg.norm(expected, axis=1) > HAS_MEANING
    return fit, (2 - 4 * strengths[np.arange(len(own)), own]).clip(0, 1) * has_meaning[own]
