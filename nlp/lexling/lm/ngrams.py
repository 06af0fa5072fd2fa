"""A back-off n-gram model over word ids. All scores are natural logarithms."""

from functools import cache

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints, indices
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
        return self.vocabulary.ids_of_hashes(tokens.form_hashes, UNKNOWN)[tokens.form_ids]

    def _match_at(self, ids: Array, places: Ints, longest: int) -> tuple[Floats, Ints, Floats]:
        """`match` for the n-grams of up to `longest` words that end at these places in a flat array of ids.

        The penalties are for n-grams of that length too, and so for contexts of one word less.
        """
        words = ids.astype(np.int64, copy=False)
        keys: Array = words.take(places)
        rows = np.arange(len(places))
        scores, lengths = self._unigrams.take(keys), np.ones(len(places), np.int64)
        penalties = np.zeros((self.order, len(places)), np.float32)
        if longest > 1:
            penalties[0] = self._unigram_backoffs.take(keys)
        for number, table in enumerate(self._tables[: longest - 1]):
            keys = combine(keys, words.take(places := places - 1))
            found, slots, levels = table.probe(keys)
            hits = indices(found)
            keys, rows, places = keys[hits], rows[hits], places[hits]
            scores[rows], lengths[rows] = self._levels[number].take(levels[hits]), number + 2
            if number + 2 < min(longest, self.order):
                penalties[number + 1][rows] = self._backoff_levels[number].take(
                    self._backoffs[number].take(slots[hits])
                )
        for number in range(self.order - 3, -1, -1):
            penalties[number] += penalties[number + 1]
        return scores, lengths, penalties

    def match(self, ngrams: Array) -> tuple[Floats, Ints, Floats]:
        """For a search, which meets each n-gram again as a context, and so need not look it up twice.

        Gives the score and the length of each row's longest stored suffix, and what a next row of this width pays for
        backing off: row `n - 1` of the last array, if its own longest suffix has `n` words.
        """
        width = ngrams.shape[1]
        return self._match_at(ngrams.ravel(), np.arange(width - 1, ngrams.size, width), width)

    def score_runs(self, runs: Array, count: int) -> tuple[Floats, Ints]:
        """For each row's last `count` ids: log P(word | those before it), and the length of the n-gram that gave it.

        The ids before them say how much context counts. Pad it on the left with BOUNDARY at a paragraph's start.
        """
        width = runs.shape[1]
        places = np.arange(0, runs.size, width)[:, None] + np.arange(width - count - 1, width)
        scores, lengths, penalties = self._match_at(runs.ravel(), places.ravel(), width - count + 1)
        scores[1:] += penalties[lengths[1:] - 1, np.arange(places.size - 1)]
        return scores.reshape(places.shape)[:, 1:], lengths.reshape(places.shape)[:, 1:]

    def score(self, ngrams: Array) -> tuple[Floats, Ints]:
        """Like `score_runs`, for each row's last word."""
        scores, lengths = self.score_runs(ngrams, 1)
        return scores[:, 0], lengths[:, 0]

    def score_pairs(self, first: Array, second: Array) -> Floats:
        """Each second word's score after the first alone: a cheap estimate, for thinning candidates."""
        found, _, levels = self._tables[0].probe(combine(second, first))
        return np.where(
            found, self._levels[0].take(levels), self._unigram_backoffs.take(first) + self._unigrams.take(second)
        )

    def score_after(self, context: Array, words: Array) -> tuple[Floats, Ints]:
        """Like `score`, for many words after one context."""
        ngrams = np.zeros((len(words) + 1, len(context) + 1), np.int64)
        ngrams[0, 1:], ngrams[1:, :-1], ngrams[1:, -1] = context, context, words
        scores, lengths, penalties = self.match(ngrams)
        return scores[1:] + penalties[lengths[1:] - 1, 0], lengths[1:]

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
    stream = np.full(len(ids) + margin * (len(tokens.texts) + 1), BOUNDARY, ids.dtype)
    stream[places] = ids
    return stream, places


@cache
def english_ngrams() -> NgramModel:
    return NgramModel(load_model("english/ngrams"))
