"""Lists of strings that are usable straight from a mapped file, with no load time."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexling.arrays import Array, Hashes, Ints, bounds_of
from lexling.models.hashing import hash_words
from lexling.models.store import Model
from lexling.models.table import HashTable, build_table


class StringList:
    """Strings by number."""

    def __init__(self, model: Model) -> None:
        self._bytes, self._bounds = model["bytes"].data, model["bounds"]

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, number: int) -> str:
        return str(self._bytes[self._bounds.item(number) : self._bounds.item(number + 1)], "utf-8")

    def take(self, numbers: Array) -> list[str]:
        spans = zip(self._bounds[numbers].tolist(), self._bounds[numbers + 1].tolist(), strict=True)
        return [str(self._bytes[start:end], "utf-8") for start, end in spans]

    def tolist(self) -> list[str]:
        return [str(self._bytes[start:end], "utf-8") for start, end in pairwise(self._bounds.tolist())]


class HashedNumbers:
    """Numbers by string. The strings themselves are not stored."""

    def __init__(self, model: Model) -> None:
        self._table, self._ids = HashTable(model), model["ids"]

    def ids(self, words: Sequence[str], missing: int = -1) -> Ints:
        return self.ids_of_hashes(hash_words(words), missing)

    def ids_of_hashes(self, hashes: Hashes, missing: int = -1) -> Ints:
        found, slots, _ = self._table.probe(hashes)
        ids = self._ids.take(slots)
        ids[~found] = missing
        return ids


class Vocabulary(StringList, HashedNumbers):
    """Distinct strings by number, and numbers by string."""

    def __init__(self, model: Model) -> None:
        StringList.__init__(self, model)
        HashedNumbers.__init__(self, model)


def build_strings(strings: Sequence[str]) -> dict[str, Array]:
    encoded = [string.encode() for string in strings]
    bounds = bounds_of(np.fromiter(map(len, encoded), np.int64, len(encoded)))
    return {"bytes": np.frombuffer(b"".join(encoded), np.uint8), "bounds": bounds.astype(np.uint32)}


def build_hashed_numbers(words: Sequence[str], numbers: Array) -> dict[str, Array]:
    table, slots = build_table(hash_words(words))
    ids = np.zeros(len(table["cells"]), np.int32)
    ids[slots] = numbers
    return table | {"ids": ids}


def build_vocabulary(words: Sequence[str]) -> dict[str, Array]:
    """The arrays of a `Vocabulary` in which each word's id is its place in `words`."""
    return build_strings(words) | build_hashed_numbers(words, np.arange(len(words)))
