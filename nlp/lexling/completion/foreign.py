"""Ranking for languages without a model: the writer's own words and phrases, and nothing else."""

import numpy as np

from lexling.completion.memory import History
from lexling.completion.prefixes import starting_with
from lexling.completion.ranking import Ranking
from lexling.completion.recall import Echoes, slots_in, tally
from lexling.text.words import fold

MOST_MATCHES = 200
PHRASE_WEIGHT, FAR_WEIGHT = 4, 0.3


def rank_own_words(history: History, typed: str) -> Ranking:
    """With nothing typed, only words that have followed the last one are listed."""
    near, background, context = history.near, history.background, history.before.words
    echoes, far_echoes = Echoes(near, context), Echoes(background.passage, context)
    if typed:
        indexed = history.workspace_matches(fold(typed))
        words = history.table.find(starting_with, fold(typed))
        words = words[np.isin(words, np.append(near.words, indexed)) | (background.counts(words) > 0)]
    else:
        words = np.union1d(echoes.words, far_echoes.words)
    words = words[history.table.offerable[words]]
    if not len(words):
        return Ranking(words, np.zeros(0), np.zeros(0))
    slots, recency = slots_in(words, near.words), 1 / np.arange(len(near) + 200, 200, -1)
    weights = PHRASE_WEIGHT * (echoes.shares(words) + FAR_WEIGHT * far_echoes.shares(words))
    weights += tally(words, slots, recency / recency.sum())
    weights += FAR_WEIGHT * background.counts(words) / (len(background.passage) + 1000)
    best = np.argsort(-weights, kind="stable")[:MOST_MATCHES]
    words, weights = words[best], weights[best] + np.log1p(history.workspace_counts(words[best])) * 1e-5 + 1e-9
    order = np.argsort(-weights, kind="stable")
    return Ranking(words[order], weights[order] / weights.sum(), np.zeros(len(words)))
