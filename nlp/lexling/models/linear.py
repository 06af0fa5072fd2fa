"""Linear models over hashed features, and the sequence labeller built on them."""

from collections.abc import Iterator

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints
from lexling.models.store import Model
from lexling.models.table import HashTable

ABSENT = np.uint64(0)  # a key that never has weights, for a feature that does not apply
FORBIDDEN = -1e4  # a score that rules a label or a transition out
ROWS_AT_ONCE = 2048


class LinearWeights:
    """One row of byte-sized weights, with a weight for each label, for every known feature key."""

    def __init__(self, model: Model) -> None:
        self._table, self._rows = HashTable(model), model["rows"]  # the last row is zero, for unknown keys
        self._step: np.float32 = model["step"][0]
        self.label_count: int = self._rows.shape[1]

    def rows(self, keys: Hashes) -> Array:
        """Each key's weights, in steps; zeros for an unknown key."""
        return self._rows.take(self._table.find(keys), axis=0)

    def scores(self, keys: Hashes) -> Floats:
        """For keys shaped (features, items), with at most 256 features: scores shaped (items, labels)."""
        scores = np.empty((keys.shape[1], self.label_count), np.float32)
        for start in range(0, len(scores), ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            np.multiply(self.rows(keys[:, part]).sum(axis=0, dtype=np.int16), self._step, out=scores[part])
        return scores

    def bag_scores(self, keys: Hashes, bounds: Array, values: Floats | None = None) -> Floats:
        """Scores for items with any number of features: item `n` has `keys[bounds[n]:bounds[n + 1]]`."""
        rows = self.rows(keys) * (self._step if values is None else self._step * values[:, None])
        scores = np.zeros((len(bounds) - 1, self.label_count), np.float32)
        filled = np.diff(bounds) > 0
        scores[filled] = np.add.reduceat(rows, bounds[:-1][filled], axis=0)
        return scores


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


class Lockstep:
    """Walks many sequences side by side, longest first, so that one numpy call serves one place of them all.

    `order` lists every sequence's first item, then every second item, and so on.
    """

    def __init__(self, bounds: Array) -> None:
        lengths = np.diff(bounds)
        places = np.arange(bounds[-1]) - np.repeat(bounds[:-1], lengths)
        self.order = np.lexsort((-np.repeat(lengths, lengths), places))
        self._widths: list[int] = np.bincount(places).tolist()
        self.first = slice(0, self._widths[0] if self._widths else 0)

    def steps(self) -> Iterator[tuple[slice, slice]]:
        """For each place after the first: the predecessors of its items, and its items, as slices of `order`."""
        start = 0
        for before, width in zip(self._widths, self._widths[1:], strict=False):
            yield slice(start, start + width), slice(start + before, start + before + width)
            start += before


def viterbi(scores: Floats, transitions: Floats, bounds: Array) -> Ints:
    """The best labels for sequences `bounds[n]:bounds[n + 1]` of the rows of `scores`.

    `transitions[a, b]` scores label `b` after `a`; its extra last row and column stand for a sequence's edge.
    """
    walk, inner = Lockstep(bounds), transitions[:-1, :-1]
    scores = scores.astype(np.float32)
    filled = np.diff(bounds) > 0
    scores[bounds[:-1][filled]] += transitions[-1, :-1]
    scores[bounds[1:][filled] - 1] += transitions[:-1, -1]
    best = np.ascontiguousarray(scores[walk.order].T)
    steps = list(walk.steps())
    for before, here in steps:
        arriving = (best[:, None, before] + inner[:, :, None]).max(axis=0)
        best[:, here] += arriving - arriving.max(axis=0)  # rescaled, or a long sequence would exhaust float32
    path = best.argmax(axis=0)
    for before, here in reversed(steps):
        path[before] = (best[:, before] + inner[:, path[here]]).argmax(axis=0)
    labels: Ints = np.empty_like(path)
    labels[walk.order] = path
    return labels


class SequenceLabeller:
    """A linear-chain conditional random field: feature weights, Markov transitions and Viterbi decoding."""

    def __init__(self, model: Model) -> None:
        self.weights = LinearWeights(model)
        self.transitions: Floats = model["transitions"]

    def decode(self, scores: Floats, bounds: Array) -> Ints:
        """The best labels, given `weights.scores` or a sum of several such."""
        return viterbi(scores, self.transitions, bounds)

    def label(self, keys: Hashes, bounds: Array) -> Ints:
        return self.decode(self.weights.scores(keys), bounds)
