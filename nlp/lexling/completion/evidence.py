"""The candidates for the next English word, and what each model and the writer's own text say of them."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexling.arrays import Array, Floats, Ints, indices
from lexling.completion.capitals import english_capitals
from lexling.completion.memory import History
from lexling.completion.passages import LOWER, OPENING
from lexling.completion.prefixes import nearly_starting_with, starting_with
from lexling.completion.recall import Echoes, case_tallies, damped, slots_in, tally
from lexling.completion.recurrent import Reader, english_recurrent, sigmoid
from lexling.lm.ngrams import BOUNDARY, UNKNOWN, english_ngrams
from lexling.lm.vectors import english_vectors, topic_weights, unit
from lexling.text.words import fold

SHORTLIST = 32
COMMON_MATCHES, LIKELY_WORDS, FOLLOWERS = 400, 200, 150
# The shortlist's mixture: n-grams, the recurrent model, and words and phrases nearby and in the background.
MIXTURE = np.array([0.38, 0.42, 0.06, 0.12, 0.005, 0.015], np.float32)
CLASS_SHARE = np.float32(-9)  # one unknown word's part in the probability of all unknown words
INDEXED_SHARE = 2e-5  # for a word of the workspace that starts with the letters typed
SHORTEST_SLIP, SLIP_COST, FIRST_LETTER_COST = 3, 7.5, 2.5
SHARE_OF_THE = 0.05  # of English tokens, which tells the workspace's size
ALIKE_SPAN = 600  # tokens
RARE = 20_000  # a rank
MODEL_WEIGHT = 12  # against the squared lengths of repeated phrases


@dataclass(frozen=True)
class Evidence:
    """A row for each candidate."""

    words: Ints
    scores: Floats  # log probabilities by the plain mixture, given the letters typed
    phrases: Floats  # shares of what has followed the last word in other texts, if that word is rare
    features: Floats
    case_features: Floats  # the first column is a log odds of capitals, which the network corrects


@lru_cache(2048)
def _followers(word: int) -> Ints:
    return english_ngrams().next_words(np.array([word]), FOLLOWERS)[0].astype(np.int32)


def _largest(values: Array, count: int) -> Ints:
    return np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))


def _matrix(columns: list[Array | float], rows: int) -> Floats:
    matrix = np.empty((len(columns), rows), np.float32)
    for row, column in zip(matrix, columns, strict=True):
        row[:] = column
    return matrix.T


def _surprise(counts: Array, total: float, frequencies: Floats) -> Floats:
    """How much commoner each word is here than in English at large."""
    return np.clip(np.log((counts + 0.5) / (total * np.exp(frequencies) + 0.5)), -3, 5)


class Context:
    """The place after a history. It holds all the work that does not depend on the letters typed."""

    def __init__(self, history: History, reader: Reader) -> None:
        self.history = history
        table, before, near = history.table, history.before, history.near
        self.opens_sentence = history.opens_sentence()
        self._ngrams, self._recurrent = english_ngrams(), english_recurrent()
        ids = table.model_ids[before.words]
        self._hidden = reader.hidden_after(ids, before.cases != LOWER)
        self._common_scores, self._normaliser = self._recurrent.common_scores(self._hidden)
        self._context = ids[1 - self._ngrams.order :]
        self._context = self._context[indices(self._context == BOUNDARY).max(initial=0) :]
        self._echoes = Echoes(near, before.words)
        self._far_echoes = Echoes(history.background.passage, before.words)
        self._ages = np.arange(len(near), 0, -1, dtype=np.float32)

    def word_chance(self) -> float:
        """The probability that a word comes next at all, rather than punctuation or the paragraph's end."""
        offerable, echoes = self.history.table.offerable, self._echoes
        by_model = np.exp(self._common_scores) @ offerable[: len(self._common_scores)]
        weights = np.where(echoes.lengths > 1, echoes.lengths**2, 0)
        return float((MODEL_WEIGHT * by_model + weights @ offerable[echoes.words]) / (MODEL_WEIGHT + weights.sum()))

    def _pool(self, prefix: str, indexed: Ints, forgiving: bool) -> tuple[Ints, Floats]:
        """Every word worth scoring, in order, and the cost of the slip that each supposes."""
        history, table = self.history, self.history.table
        known = [indexed, history.near.words, self._far_echoes.words, _followers(int(self._context[-1]))]
        if not prefix:
            pool = np.unique(np.concatenate([*known, _largest(self._common_scores, LIKELY_WORDS)]))
            pool = pool[table.offerable[pool]]
            return pool, np.zeros(len(pool), np.float32)
        forgiving &= len(prefix) >= SHORTEST_SLIP
        known += [history.workspace_matches(prefix[:length]) for length in (2, 4) if forgiving]
        wanted = np.zeros(len(table.offerable), bool)
        wanted[np.concatenate(known)] = True

        def worthwhile(words: Ints) -> Ints:
            common = (np.arange(len(words)) < COMMON_MATCHES) & (words < len(self._ngrams.vocabulary))
            chosen: Ints = words[common | wanted[words] | (history.background.counts(words) > 0)]
            return chosen

        exact = worthwhile(table.find(starting_with, prefix))
        if not forgiving:
            return exact, np.zeros(len(exact), np.float32)
        slipped = worthwhile(table.find(nearly_starting_with, prefix))
        pool = np.union1d(exact, slipped)
        costs = SLIP_COST + FIRST_LETTER_COST * ~np.isin(pool, table.find(starting_with, prefix[0]))
        return pool, np.where(np.isin(pool, slipped), costs, 0).astype(np.float32)

    def evidence(self, typed: str, forgiving: bool = True) -> Evidence:
        """The likeliest words that start with the letters typed or, if `forgiving`, nearly do."""
        history, background = self.history, self.history.background
        indexed = history.workspace_matches(fold(typed))
        pool, slips = self._pool(fold(typed), indexed, forgiving)
        if not len(pool):
            return Evidence(pool, slips, slips, slips[:, None], slips[:, None])
        ids = history.table.model_ids[pool]
        ngram_scores, orders = self._ngrams.score_after(self._context, ids)
        ngram_scores += (ids != pool) * CLASS_SHARE
        recurrent_scores = self._common_scores.take(ids, mode="clip")
        rare = ids >= len(self._common_scores)
        recurrent_scores[rare] = self._recurrent.scores(self._hidden, self._normaliser, ids[rare])
        recurrent_scores += ((ids != pool) | (ids >= len(english_vectors()))) * CLASS_SHARE
        slots, recency = slots_in(pool, history.near.words), 1 / (self._ages + 200)
        parts = [
            np.exp(ngram_scores),
            np.exp(recurrent_scores),
            tally(pool, slots, recency / (recency.sum() + 0.1)),
            self._echoes.shares(pool),
            background.counts(pool) / np.float32(len(background.passage) + 1000),
            self._far_echoes.shares(pool),
        ]
        mixed = np.log(MIXTURE @ np.array(parts, np.float32) + np.isin(pool, indexed) * INDEXED_SHARE + 1e-9)
        weights = mixed - slips + self._rough_case_fit(typed, pool, slots)
        mass = np.log(np.exp(weights).sum())
        best = np.sort(_largest(weights, SHORTLIST))
        words, scores = pool[best], mixed[best] - slips[best] - mass
        columns: list[Array | float] = [np.maximum(scores, -14), mass, orders[best], orders[best].max()]
        for model_scores in (ngram_scores, recurrent_scores):
            share = model_scores[best] - slips[best] - np.log(np.exp(model_scores - slips).sum() + 1e-20)
            columns += [np.maximum(model_scores[best], -20), np.clip(share, -14, 2), np.exp(np.minimum(share, 0))]
        columns += [min(len(typed), 4), typed[:1].isupper(), self.opens_sentence, self._common_scores.max()]
        columns += self._word_features(words) + self._likeness(words)
        columns += self._echoes.features(words) + self._far_echoes.features(words)
        phrases = parts[-1][best] * (slips[best] == 0) * (history.before.words[-1] >= RARE)
        return Evidence(words, scores, phrases, _matrix(columns, len(words)), self._case_features(words))

    def _rough_case_fit(self, typed: str, pool: Ints, slots: Ints) -> Floats | float:
        if not typed or self.opens_sentence:
            return 0
        lower, upper = case_tallies(pool, slots, self.history.near.cases)
        prior = sigmoid(english_capitals().odds(self.history.table.model_ids[pool]))
        capital = (upper + prior) / (upper + lower + 1)
        return np.log((capital if typed[0].isupper() else 1 - capital) + 0.02)

    def _word_features(self, words: Ints) -> list[Array | float]:
        history, near = self.history, self.history.near
        ids = history.table.model_ids[words]
        frequencies = np.where(ids == words, self._ngrams.frequencies[ids], np.float32(-18))
        slots = slots_in(words, near.words)
        counts = tally(words, slots)
        last, last_echo = np.full((2, len(words) + 1), 4000, np.float32)
        np.minimum.at(last, slots, self._ages)
        np.minimum.at(last_echo, slots[self._echoes.places], self._ages[self._echoes.places])
        skipping = slots[2:][near.words[:-2] == near.words[-2:][0]]
        the = self._ngrams.vocabulary.ids(["the"])
        indexed = history.workspace_counts(np.append(words, the))
        elsewhere = np.maximum(history.background.counts(words), indexed[:-1] - counts)
        size = max(len(history.background.passage), indexed[-1] / SHARE_OF_THE - len(near))
        return [
            frequencies,
            ids == UNKNOWN,
            ids != words,
            ids >= len(self._common_scores),
            np.maximum(self._ngrams.score_after(self._context[-1:], ids)[0], -16),
            np.log(min(len(near), 3000)),
            damped(counts),
            counts > 0,
            _surprise(counts, len(near), frequencies),
            *(damped(tally(words, slots, np.exp(-self._ages / span))) for span in (30, 250)),
            np.log(last[:-1]),
            1 / last[:-1],
            np.log(last_echo[:-1]),
            damped(tally(words, skipping)),
            np.sqrt(tally(words, skipping) / (len(skipping) + 1)),
            np.log1p(min(size, 100_000) / 1000),
            damped(elsewhere),
            _surprise(elsewhere, size, frequencies),
        ]

    def _likeness(self, words: Ints) -> list[Array | float]:
        """By word vectors: is each word like those just used, and was it used in places like this one?"""
        vectors, model_ids = english_vectors(), self.history.table.model_ids
        recent, ages = self.history.near.words[-ALIKE_SPAN:], self._ages[-ALIKE_SPAN:]
        distinct, inverse = np.unique(model_ids[recent], return_inverse=True)
        used, candidates = vectors.take(distinct), vectors.take(model_ids[words])
        rarity = topic_weights(distinct)
        cosines = candidates @ used.T
        others = np.where(distinct == model_ids[words][:, None], 0, cosines)
        columns: list[Array | float] = [others.max(axis=1)]
        for span in (8, 40, 400):
            weights = np.bincount(inverse, np.exp(-ages / span)).astype(np.float32) * rarity
            columns += [
                candidates @ unit(weights @ used),
                np.sqrt(np.maximum(others, 0) ** 4 @ weights / (weights.sum() + 1)),
            ]
        places = np.zeros(len(recent), np.float32)
        for distance, weight in ((1, 5), (2, 2.5), (3, 1.5))[: len(recent) - 1]:
            places[distance:] += weight * (used @ used[inverse[-distance]])[inverse[:-distance]]
        attention = np.exp(places) / (np.exp(places).sum() + 500)
        columns.append(np.log(tally(words, slots_in(words, recent), attention) + 1e-4))
        columns.append(np.sqrt(np.maximum(others, 0) ** 3 @ np.bincount(inverse, attention).astype(np.float32)))
        return columns

    def _case_features(self, words: Ints) -> Floats:
        history, near = self.history, self.history.near
        ids, slots = history.table.model_ids[words], slots_in(words, near.words)
        odds = english_capitals().odds(ids)
        columns: list[Array | float] = [odds + self._recurrent.capital_shifts(self._hidden, ids), odds, ids != words]
        columns += [self.opens_sentence, near.words[-1] == BOUNDARY, near.cases[-1] > OPENING]
        columns += [damped(tally(words, slots, near.cases == OPENING))]
        columns += map(damped, case_tallies(words, slots, near.cases))
        columns += map(damped, case_tallies(words, slots, near.cases, np.exp(-self._ages / 100)))
        columns += map(damped, history.background.case_counts(words))
        columns += self._echoes.case_features(words) + self._far_echoes.case_features(words)
        return _matrix(columns, len(words))
