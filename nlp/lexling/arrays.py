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


def run_starts(values: Array) -> Ints:
    """Where each run of equal values starts."""
    changes: Bools = values != previous(values)
    changes[:1] = True
    return changes.nonzero()[0]


def best_of_each(groups: Array, scores: Array, count: int) -> Ints:
    """The rows of each group's `count` highest scores, by group and then by score."""
    order = np.lexsort((-scores, groups))
    return order[np.arange(len(order)) - np.searchsorted(groups[order], groups[order]) < count]


def expand_ranges(starts: Array, ends: Array) -> tuple[Ints, Ints]:
    """Every index of every range, as (the range's number, the index)."""
    lengths = ends.astype(np.int64) - starts
    owners = np.arange(len(lengths)).repeat(lengths)
    return owners, np.arange(len(owners)) + (starts - bounds_of(lengths)[:-1])[owners]
