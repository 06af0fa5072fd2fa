"""Fit `lexling.models.linear`: maximum-entropy classifiers and conditional random fields, by AdaGrad."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lexling.arrays import Array, Bools, Floats, Hashes, Ints, bounds_of, expand_ranges
from lexling.models.linear import ABSENT, FORBIDDEN, Lockstep, softmax
from lexling.models.table import build_table

LARGEST_WEIGHT = 127


@dataclass(frozen=True)
class Schedule:
    epochs: int = 8
    rate: float = 0.1
    batch: int = 64  # sequences, or a classifier's items
    dropout: float = 0.1  # the share of features hidden at each step; the only regulariser
    min_count: int = 1  # rarer features are left out
    most_features: int | None = None  # the most useful are kept; each takes 5 bytes and one more a label
    step: float | None = None  # of the quantised weights; a coarse one compresses better


DEFAULTS = Schedule()


class Features:
    """Items as rows of a sparse matrix, whose column `n` is the feature `keys[n]`."""

    def __init__(self, keys: Hashes, bounds: Array, values: Floats | None, min_count: int) -> None:
        distinct, columns, counts = np.unique(keys, return_inverse=True, return_counts=True)
        data = np.ones(len(keys), np.float32) if values is None else values.astype(np.float32)
        kept = (counts >= min_count) & (distinct != ABSENT)
        used = kept[columns]
        columns = (np.cumsum(kept, dtype=np.int32) - 1)[columns[used]]
        self.keys, self.counts = distinct[kept], counts[kept]
        self.matrix = csr_array((data[used], columns, bounds_of(used)[bounds]), (len(bounds) - 1, len(self.keys)))

    def rows(self, items: Ints) -> tuple[Ints, "csr_array[np.float32]"]:
        """The columns that these items use, and the items' rows over just those columns."""
        rows = self.matrix[items]
        columns, local = np.unique(rows.indices, return_inverse=True)
        return columns, csr_array((rows.data, local.astype(np.int32), rows.indptr), (len(items), len(columns)))


class AdaGrad:
    """Weights whose rows are updated a few at a time."""

    def __init__(self, rows: int, columns: int) -> None:
        self.weights = np.zeros((rows, columns), np.float32)
        self._squares = np.full((rows, columns), 0.01, np.float32)

    def descend(self, rows: Ints | slice, gradient: Floats, rate: float) -> None:
        squares = self._squares[rows] + gradient * gradient
        self._squares[rows] = squares
        self.weights[rows] -= np.float32(rate) * gradient / np.sqrt(squares)


def _fit(
    features: Features,
    bounds: Array,
    label_count: int,
    gradient: Callable[[Floats, Ints, Ints, float], Floats],
    schedule: Schedule,
) -> dict[str, Array]:
    """`gradient(scores, items, groups, rate)` differentiates the loss of some groups `bounds[n]:bounds[n + 1]`."""
    random, learner = np.random.default_rng(0), AdaGrad(len(features.keys), label_count)
    lengths = np.diff(bounds)
    # Groups of like length share a batch, since a batch takes as many steps as its longest has items.
    order = np.argsort(lengths * random.uniform(1, 1.5, len(lengths)))
    batches = []
    for groups in np.array_split(order, -(-len(order) // schedule.batch)):
        items = expand_ranges(bounds[groups], bounds[groups + 1])[1]
        batches.append((groups, items, *features.rows(items)))
    for epoch in range(schedule.epochs):
        rate = schedule.rate * min(1, 2 * (1 - epoch / schedule.epochs))
        for number in random.permutation(len(batches)):
            groups, items, columns, rows = batches[number]
            shown = (random.random(rows.nnz, np.float32) >= schedule.dropout) / np.float32(1 - schedule.dropout)
            rows = csr_array((rows.data * shown, rows.indices, rows.indptr), rows.shape)
            learner.descend(columns, rows.T @ gradient(rows @ learner.weights[columns], items, groups, rate), rate)
    usefulness = np.ptp(learner.weights, axis=1) * features.counts**0.25
    kept = np.argsort(-usefulness, kind="stable")[: schedule.most_features]
    return build_weights(features.keys[kept], learner.weights[kept], schedule.step)


def build_weights(keys: Hashes, weights: Floats, step: float | None = None) -> dict[str, Array]:
    """The arrays of `LinearWeights`, from one row of weights for each distinct key."""
    step = step or float(np.abs(weights).max(initial=1e-6)) / LARGEST_WEIGHT
    levels = np.clip(np.rint(weights / step), -LARGEST_WEIGHT, LARGEST_WEIGHT).astype(np.int8)
    useful = levels.any(axis=1)
    table, slots = build_table(keys[useful])
    rows = np.zeros((len(table["cells"]) + 1, weights.shape[1]), np.int8)
    rows[slots] = levels[useful]
    return table | {"rows": rows, "step": np.array([step], np.float32)}


def train_classifier(
    keys: Hashes, bounds: Array, targets: Floats, values: Floats | None = None, schedule: Schedule = DEFAULTS
) -> dict[str, Array]:
    """The arrays of `LinearWeights`, for features as `bag_scores` takes them.

    `targets` has a row of label probabilities for each item; scaling a row weighs its item.
    """
    wanted = targets.astype(np.float32)

    def gradient(scores: Floats, items: Ints, _groups: Ints, _rate: float) -> Floats:
        errors: Floats = softmax(scores) * wanted[items].sum(axis=1, keepdims=True) - wanted[items]
        return errors

    features = Features(keys, bounds, values, schedule.min_count)
    return _fit(features, np.arange(len(bounds)), targets.shape[1], gradient, schedule)


def expectations(scores: Floats, transitions: Floats, bounds: Array, weights: Floats) -> tuple[Floats, Floats]:
    """Forward-backward: each item's label probabilities and each transition's count, times the items' weights."""
    walk, links = Lockstep(bounds), np.exp(transitions)
    inner, firsts, lasts = links[:-1, :-1], bounds[:-1], bounds[1:] - 1
    odds = softmax(scores) + np.float32(1e-20)
    odds[firsts] *= links[-1, :-1]
    odds[lasts] *= links[:-1, -1]
    odds, steps = odds[walk.order], list(walk.steps())
    forward, backward = odds.copy(), np.ones_like(odds)
    forward[walk.first] /= forward[walk.first].sum(axis=1, keepdims=True)
    for before, here in steps:
        reached = (forward[before] @ inner) * odds[here]
        total = reached.sum(axis=1, keepdims=True)
        forward[here] = reached / total
        odds[here] /= total
    counts, weighted = np.zeros_like(links), forward * weights[walk.order, None]
    for before, here in reversed(steps):
        ahead = odds[here] * backward[here]
        backward[before] = ahead @ inner.T
        counts[:-1, :-1] += weighted[before].T @ ahead
    marginals = np.empty_like(odds)
    marginals[walk.order] = weighted * backward
    counts *= links
    counts[-1, :-1], counts[:-1, -1] = marginals[firsts].sum(axis=0), marginals[lasts].sum(axis=0)
    return marginals, counts


def train_labeller(
    keys: Hashes,
    bounds: Array,
    allowed: Bools,
    possible: Bools | None = None,
    weights: Floats | None = None,
    schedule: Schedule = DEFAULTS,
) -> dict[str, Array]:
    """The arrays of a `SequenceLabeller`, for keys shaped (features, items) and sequences that are not empty.

    `allowed[item]` marks the right label, or several where the data does not say which. `possible` marks the
    transitions that may occur, edges included, and `weights` weighs each sequence.
    """
    label_count, lengths = allowed.shape[1], np.diff(bounds)
    item_weights = np.repeat(np.ones(len(lengths)) if weights is None else weights, lengths).astype(np.float32)
    barred = np.float32(0) if possible is None else np.where(possible, 0, FORBIDDEN).astype(np.float32)
    transitions = AdaGrad(label_count + 1, label_count + 1)

    def gradient(scores: Floats, items: Ints, groups: Ints, rate: float) -> Floats:
        links, edges = transitions.weights + barred, bounds_of(lengths[groups])
        free, free_counts = expectations(scores, links, edges, item_weights[items])
        right, right_counts = expectations(
            np.where(allowed[items], scores, FORBIDDEN), links, edges, item_weights[items]
        )
        transitions.descend(slice(None), free_counts - right_counts, rate)
        return free - right

    features = Features(keys.T.ravel(), np.arange(keys.shape[1] + 1) * len(keys), None, schedule.min_count)
    return _fit(features, bounds, label_count, gradient, schedule) | {"transitions": transitions.weights + barred}
