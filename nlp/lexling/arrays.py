"""Array types and the few array idioms that every feature needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Hashes = NDArray[np.uint64]


def bounds_of(lengths: Array) -> Ints:
    """Offsets at which consecutive runs of these lengths start, and the total at the end."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=bounds[1:])
    return bounds


def previous(values: Array) -> Array:
    """The value before each; the first gets the last."""
    return np.concatenate((values[-1:], values[:-1]))


def following(values: Array) -> Array:
    """The value after each; the last gets the first."""
    return np.concatenate((values[1:], values[:1]))


def run_starts(values: Array) -> Ints:
    """Where each run of equal values starts."""
    changes: Bools = values != previous(values)
    changes[:1] = True
    return indices(changes)


def best_of_each(groups: Array, scores: Array, count: int) -> Ints:
    """The rows of each group's `count` highest scores, by group and then by score."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - ordered.searchsorted(ordered) < count]


def expand_ranges(starts: Array, ends: Array) -> tuple[Ints, Ints]:
    """Every index of every range, as (the range's number, the index)."""
    lengths = (ends := ends.astype(np.int64, copy=False)) - starts
    owners = np.arange(len(lengths)).repeat(lengths)
    return owners, np.arange(len(owners)) + (ends - np.add.accumulate(lengths))[owners]


def indices(chosen: Array) -> Ints:
    """Where a row of values is not zero. `np.flatnonzero` takes six times as long for a paragraph's tokens."""
    return chosen.nonzero()[0]


def has(flags: Array, bits: Array | int) -> Bools:
    """Whether each set of flags holds any of these bits."""
    return (flags & bits).astype(bool)
