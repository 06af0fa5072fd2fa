"""Gives each word of some sentences a label, by a conditional random field."""

from itertools import pairwise

import numpy as np

from lexling.arrays import Floats, Ints, run_starts
from lexling.models.linear import LinearWeights, viterbi
from lexling.models.store import Model
from lexling.syntax.features import Attributes, Templates

WORDS_AT_ONCE = 3000


class Decoder:
    """Viterbi decoding that skips the words whose label no neighbour could change, which for tags is nine in ten."""

    def __init__(self, transitions: Floats) -> None:
        """As for `viterbi`."""
        self._transitions, self._inner = transitions, np.pad(transitions[:-1, :-1], (0, 1))
        # At [a, b], the most that the transitions on both sides can gain when label a gives way to b.
        gains = [[(rows - row).max(axis=1) for row in rows] for rows in (transitions[:-1], transitions.T[:-1])]
        self._gains: Floats = np.sum(gains, axis=0)

    def decode(self, scores: Floats, bounds: Ints) -> Ints:
        """The best labels for sequences `bounds[n]:bounds[n + 1]`, none of them empty, of the rows of `scores`."""
        labels: Ints = scores.argmax(axis=1)
        rivals = scores + self._gains.take(labels, axis=0) >= scores[np.arange(len(scores)), labels, None]
        doubts = (np.count_nonzero(rivals, axis=1) > 1).nonzero()[0]
        if not len(doubts):
            return labels
        # Each run of words in doubt is a sequence of its own, between two labels that are settled.
        before, after = np.empty_like(labels), np.empty_like(labels)
        before[1:], after[:-1] = labels[:-1], labels[1:]
        before[bounds[:-1]] = after[bounds[1:] - 1] = scores.shape[1]  # the edge
        runs = np.append(
            run_starts(doubts - np.arange(len(doubts)) + bounds.searchsorted(doubts, "right")), len(doubts)
        )
        firsts, lasts, scores = runs[:-1], runs[1:] - 1, scores[doubts]
        scores[firsts] += self._transitions[before[doubts[firsts]], :-1]
        scores[lasts] += self._transitions.T[after[doubts[lasts]], :-1]
        labels[doubts] = viterbi(scores, self._inner, runs)
        return labels


class WordLabeller:
    def __init__(self, model: Model, templates: Templates) -> None:
        self._weights, self._decoder, self._templates = LinearWeights(model), Decoder(model["transitions"]), templates

    def label(self, attributes: Attributes, bounds: Ints) -> Ints:
        """Each word's label, found a few thousand words at a time so that memory stays small."""
        labels = np.zeros(bounds[-1], np.uint8)
        firsts = run_starts(bounds[:-1] // WORDS_AT_ONCE).tolist()
        for first, end in pairwise([*firsts, len(bounds) - 1]):
            part = bounds[first : end + 1]
            scores = np.concatenate(list(map(self._weights.scores, self._templates.key_batches(attributes, part))))
            labels[part[0] : part[-1]] = self._decoder.decode(scores, part - part[0])
        return labels
