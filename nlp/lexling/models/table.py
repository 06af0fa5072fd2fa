"""A static hash table: a perfect hash, so a batch look-up is two gathers and never probes.

Keys fall into small buckets. Each bucket stores the pilot value that sends its keys to free slots. A slot holds a
24-bit fingerprint and one byte of payload, about 4.7 bytes a key in all; an absent key is mistaken for a stored
one once in 17 million look-ups.
"""

import numpy as np

from lexling.arrays import Array, Bools, Hashes, Ints, bounds_of
from lexling.models.hashing import HALF, MULTIPLIER, SCRAMBLER
from lexling.models.store import Model

KEYS_PER_BUCKET = 3.5
LOAD = 0.97
PAYLOAD_BITS = np.array(8, np.uint32)


def _scale(hashes: Hashes, size: Array | int) -> Ints:
    return (((hashes >> HALF) * size) >> HALF).view(np.int64)


def _slots(keys: Hashes, pilots: Array, size: Array | int) -> Ints:
    return _scale((keys ^ (pilots * MULTIPLIER)) * SCRAMBLER, size)


def _fingerprints(keys: Hashes) -> Array:
    fingerprints: Array = keys.astype(np.uint32) >> PAYLOAD_BITS
    return fingerprints


class HashTable:
    """Maps well-mixed 64-bit keys (see `hashing`) to slots. Larger values go in arrays indexed by slot."""

    def __init__(self, model: Model) -> None:
        self._pilots, self._cells = model["pilots"], model["cells"]
        self._buckets, self._size = (np.array(len(array), np.uint64) for array in (self._pilots, self._cells))

    def __len__(self) -> int:
        """The number of slots, a little more than the number of keys."""
        return len(self._cells)

    def probe(self, keys: Hashes) -> tuple[Bools, Ints, Array]:
        """Whether each key is stored, its slot and its payload. The last two are arbitrary where it is not."""
        slots = _slots(keys, self._pilots.take(_scale(keys, self._buckets)), self._size)
        cells = self._cells.take(slots)
        return cells >> PAYLOAD_BITS == _fingerprints(keys), slots, cells.astype(np.uint8)

    def find(self, keys: Hashes) -> Ints:
        """Each key's slot, or -1."""
        found, slots, _ = self.probe(keys)
        return np.where(found, slots, -1)


def build_table(keys: Hashes, payloads: Array | None = None) -> tuple[dict[str, Array], Ints]:
    """The arrays of a `HashTable` over distinct keys, and each key's slot."""
    order = np.argsort(keys)
    ordered = keys[order]
    if (ordered[1:] == ordered[:-1]).any():
        raise ValueError("the keys are not distinct")
    pilots = np.zeros(int(len(keys) / KEYS_PER_BUCKET) + 16, np.uint16)
    taken = np.zeros(int(len(keys) / LOAD) + 16, bool)
    sizes = np.bincount(_scale(ordered, len(pilots)), minlength=len(pilots))
    starts = bounds_of(sizes)
    for size in range(sizes.max(), 0, -1):  # full buckets first, while there is room
        buckets = np.flatnonzero(sizes == size)
        pilots[buckets] = _place(ordered[starts[buckets, None] + np.arange(size)], taken)
    slots = _slots(keys, pilots[_scale(keys, len(pilots))], len(taken))
    cells = np.zeros(len(taken), np.uint32)
    cells[slots] = _fingerprints(keys) << PAYLOAD_BITS | (0 if payloads is None else payloads.astype(np.uint32))
    return {"pilots": pilots, "cells": cells}, slots


def _place(buckets: Hashes, taken: Bools) -> Array:
    """Find a pilot for each row of keys, and mark the slots that it takes."""
    pilots, waiting = np.zeros(len(buckets), np.uint16), np.arange(len(buckets))
    claims = np.zeros(len(taken), np.int32)
    for pilot in np.arange(2**16, dtype=np.uint64)[:, None]:
        if not len(waiting):
            return pilots
        slots = _slots(buckets[waiting], pilot, len(taken))
        free = np.flatnonzero(~taken[slots].any(axis=1))
        slots = slots[free]
        tickets = np.arange(slots.size).reshape(slots.shape)
        claims[slots] = tickets  # of several keys that want one slot, only one keeps its ticket
        won = (claims[slots] == tickets).all(axis=1)
        taken[slots[won]] = True
        pilots[waiting[free[won]]] = pilot
        waiting = np.delete(waiting, free[won])
    raise ValueError("no pilot fits: the keys are not well mixed")
