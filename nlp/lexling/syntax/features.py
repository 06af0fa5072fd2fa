"""Turns the attributes of words into the feature keys of a sequence labeller."""

from collections.abc import Iterator, Mapping

import numpy as np

from lexling.arrays import Array, Hashes, Ints, indices
from lexling.models.hashing import hash_words, scramble

Attributes = Mapping[str, Array]  # by name: a small number or a hash for each word
REACH = 3
OUTSIDE = 2**63
KEYS_AT_ONCE = 400


class Templates:
    """Feature templates such as `word[-1]+shape`: the word before, together with this word's shape."""

    def __init__(self, specification: str) -> None:
        names = specification.split()
        self.count = len(names)
        parts = [[self._slot(part) for part in name.split("+")] for name in names]
        slots = sorted({slot for template in parts for slot in template})
        self._attributes = sorted({attribute for attribute, _ in slots})
        self._rows = np.array([self._attributes.index(attribute) for attribute, _ in slots])
        self._offsets = np.array([offset for _, offset in slots])
        self._slot_salts = hash_words([f"{attribute}{offset}" for attribute, offset in slots])[:, None]
        # For each n: the templates that have an nth part, and that part's slot.
        self._users = [indices(np.array([len(it) > n for it in parts])) for n in range(max(map(len, parts)))]
        self._members = [np.array([slots.index(parts[it][n]) for it in users]) for n, users in enumerate(self._users)]
        self._salts = hash_words(names)[:, None]

    @staticmethod
    def _slot(part: str) -> tuple[str, int]:
        attribute, _, offset = part.removesuffix("]").partition("[")
        return attribute, int(offset or 0)

    def key_batches(self, attributes: Attributes, bounds: Ints) -> Iterator[Hashes]:
        """The columns of `keys`, so few at a time that they and their weights stay in the processor's cache."""
        lengths = bounds[1:] - bounds[:-1]
        places = np.arange(bounds[-1] - bounds[0]) + REACH * np.arange(1, len(bounds)).repeat(lengths)
        padded = np.full((len(self._attributes), len(places) + REACH * len(bounds)), OUTSIDE, np.uint64)
        rows = [attributes[name][bounds[0] : bounds[-1]] for name in self._attributes]
        padded[:, places] = np.concatenate(rows, dtype=np.uint64, casting="unsafe").reshape(len(rows), -1)
        shifts = (self._rows * padded.shape[1] + self._offsets)[:, None]
        for start in range(0, len(places), KEYS_AT_ONCE):
            slots = scramble(padded.take(shifts + places[start : start + KEYS_AT_ONCE]) + self._slot_salts)
            keys = slots.take(self._members[0], axis=0) + self._salts
            for members, users in zip(self._members[1:], self._users[1:], strict=True):
                keys[users] += slots.take(members, axis=0)
            yield keys

    def keys(self, attributes: Attributes, bounds: Ints) -> Hashes:
        """Keys shaped (templates, words) for the sentences `bounds[n]:bounds[n + 1]`."""
        return np.concatenate(list(self.key_batches(attributes, bounds)), axis=1)
