"""A back-off n-gram model over word ids. All scores are natural logarithms."""

from functools import cache

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints
from lexling.models.hashing import combine
from lexling.models.store import Model, load_model
from lexling.models.table import HashTable
from lexling.models.words import Vocabulary
from lexling.text.tokens import Tokens

UNKNOWN, BOUNDARY = 0, 1
RESERVED = ("<unk>", "<s>")
LISTED_WORDS = 30_000


def ngram_keys(ngrams: Array) -> Hashes:
    """Hash rows of ids from the last word back, so that a longer n-gram's key follows from a shorter one's."""
    keys = ngrams[:, -1]
    for column in range(ngrams.shape[1] - 2, -1, -1):
        keys = combine(keys, ngrams[:, column])
    return keys


class NgramModel:
    """Ids run from the commonest word to the rarest, after UNKNOWN and BOUNDARY (a paragraph's start and end).

    Every stored n-gram's prefix and suffix are stored too, so a look-up stops at its first miss.
    """

    def __init__(self, model: Model) -> None:
        self.order: int = len(model["levels"]) + 1
        self.vocabulary = Vocabulary(model.part("words"))
        self.frequencies: Floats = model["frequencies"]  # each word's plain share of the training text
        self._unigrams, self._unigram_backoffs = model["unigrams"], model["unigram_backoffs"]
        self._levels, self._backoff_levels = model["levels"], model["backoff_levels"]
        self._tables = [HashTable(model.part(f"order{n}")) for n in range(2, self.order + 1)]
        self._backoffs = [model[f"order{n}.backoffs"] for n in range(2, self.order)]

    def ids(self, tokens: Tokens) -> Ints:
        return self.vocabulary.ids(tokens.form_keys, UNKNOWN)[tokens.form_ids]

    def _longest(self, ngrams: Array) -> tuple[Floats, Ints]:
        """The score and the length of the longest stored suffix of each row."""
        keys = ngrams[:, -1]
        scores, lengths, rows = self._unigrams[keys], np.ones(len(ngrams), np.int8), np.arange(len(ngrams))
        for length in range(2, min(ngrams.shape[1], self.order) + 1):
            keys = combine(keys, ngrams[rows, -length])
            found, _, levels = self._tables[length - 2].probe(keys)
            rows, keys = rows[found], keys[found]
            scores[rows], lengths[rows] = self._levels[length - 2][levels[found]], length
        return scores, lengths

    def _penalties(self, contexts: Array) -> Floats:
        """Column `n - 1`: the cost of backing off from each whole context to a stored n-gram."""
        width = min(contexts.shape[1], self.order - 1)
        penalties = np.zeros((len(contexts), width + 1), np.float32)
        if width:
            keys, rows = contexts[:, -1], np.arange(len(contexts))
            penalties[:, 0] = self._unigram_backoffs[keys]
            for length in range(2, width + 1):
                keys = combine(keys, contexts[rows, -length])
                found, slots, _ = self._tables[length - 2].probe(keys)
                rows, keys = rows[found], keys[found]
                weights = self._backoff_levels[length - 2][self._backoffs[length - 2][slots[found]]]
                penalties[rows, length - 1] = weights
        for column in range(width - 2, -1, -1):
            penalties[:, column] += penalties[:, column + 1]
        return penalties

    def score(self, ngrams: Array) -> tuple[Floats, Ints]:
        """For rows of ids: log P(last word | those before it), and the length of the n-gram that gave it.

        Pad a short context on the left with BOUNDARY at a paragraph's start.
        """
        scores, lengths = self._longest(ngrams)
        return scores + self._penalties(ngrams[:, :-1])[np.arange(len(ngrams)), lengths - 1], lengths

    def score_pairs(self, first: Array, second: Array) -> Floats:
        """Each second word's score after the first alone: a cheap estimate, for thinning candidates."""
        found, _, levels = self._tables[0].probe(combine(second, first))
        return np.where(
            found, self._levels[0].take(levels), self._unigram_backoffs.take(first) + self._unigrams.take(second)
        )

    def score_after(self, context: Array, words: Array) -> tuple[Floats, Ints]:
        """Like `score`, for many words after one context."""
        ngrams = np.empty((len(words), len(context) + 1), np.int32)
        ngrams[:, :-1], ngrams[:, -1] = context, words
        scores, lengths = self._longest(ngrams)
        return scores + self._penalties(context[None, :])[0, lengths - 1], lengths

    def next_words(self, context: Array, count: int) -> tuple[Ints, Floats]:
        """The likeliest next words among the LISTED_WORDS commonest, best first, with their scores."""
        words = np.arange(len(RESERVED), min(len(self.vocabulary), LISTED_WORDS))
        scores, _ = self.score_after(context, words)
        best = np.argpartition(-scores, min(count, len(words) - 1))[:count]
        best = best[np.argsort(-scores[best], kind="stable")]
        return words[best], scores[best]


def padded(ids: Array, tokens: Tokens, margin: int) -> tuple[Ints, Ints]:
    """The ids with `margin` BOUNDARY ids around every paragraph, and each token's place among them."""
    places = np.arange(len(ids)) + margin * (tokens.paragraph_ids + 1)
    stream = np.full(len(ids) + margin * (len(tokens.texts) + 1), BOUNDARY, np.int32)
    stream[places] = ids
    return stream, places


@cache
def english_ngrams() -> NgramModel:
    return NgramModel(load_model("english/ngrams"))
