"""Stable 64-bit hashes of strings and of their combinations, computed for many at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Hashes, Ints

BASE = 0x9E3779B97F4A7C15
BASE_INVERSE = pow(BASE, -1, 2**64)
# As arrays, which numpy combines with other arrays faster than it does scalars.
ONE, HALF, MULTIPLIER, SCRAMBLER = (np.array(n, np.uint64) for n in (1, 32, BASE, 0xD6E8FEB86659FD93))


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def scramble(values: Hashes) -> Hashes:
    """A one-to-one mapping after which every bit depends on every input bit."""
    values = (values ^ (values >> HALF)) * SCRAMBLER
    values ^= values >> HALF
    values *= SCRAMBLER
    values ^= values >> HALF
    return values


def combine(first: Array, second: Array) -> Hashes:
    """Hash ordered pairs of hashes or ids. The arguments broadcast."""
    left = first.astype(np.uint64, copy=False) + ONE
    return scramble(left * MULTIPLIER + second.astype(np.uint64, copy=False))


def _powers(count: int) -> Hashes:
    """BASE and its inverse, each to the powers from 1 to `count`."""
    return np.array([[BASE], [BASE_INVERSE]], np.uint64).repeat(count, axis=1).cumprod(axis=1)


_FIRST_POWERS = _powers(4096)


class SpanHasher:
    """Hashes any span of one text in constant time. Equal strings get equal hashes, in any text."""

    def __init__(self, text: str) -> None:
        size = len(text) + 1
        self._powers, self._inverses = _FIRST_POWERS if size <= _FIRST_POWERS.shape[1] else _powers(size)
        self._sums = np.zeros(size, np.uint64)
        terms = (code_points(text).astype(np.uint64) + ONE) * self._powers[: len(text)]
        np.add.accumulate(terms, out=self._sums[1:])

    def _polynomials(self, starts: Array, ends: Array) -> Hashes:
        polynomials: Hashes = (self._sums[ends] - self._sums[starts]) * self._inverses[starts]
        return polynomials

    def hash(self, starts: Array, ends: Array) -> Hashes:
        return scramble(self._polynomials(starts, ends))

    def hash_joined(self, starts: Array, ends: Array, next_starts: Array, next_ends: Array) -> Hashes:
        """The hashes of pairs of non-empty spans written together."""
        shifted = self._polynomials(next_starts, next_ends) * self._powers[ends - starts - 1]
        return scramble(self._polynomials(starts, ends) + shifted)


class WordSpans(NamedTuple):
    """A hasher of words and their parts, and where each word starts and ends. Each has a space on both sides."""

    hasher: SpanHasher
    starts: Ints
    ends: Ints

    def hashes(self) -> Hashes:
        return self.hasher.hash(self.starts, self.ends)

    def only(self, words: Array) -> "WordSpans":
        return WordSpans(self.hasher, self.starts[words], self.ends[words])


def word_spans(words: Sequence[str]) -> WordSpans:
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    ends = np.add.accumulate(lengths + 1)
    return WordSpans(SpanHasher(f" {' '.join(words)} "), ends - lengths, ends)


def hash_words(words: Sequence[str]) -> Hashes:
    return word_spans(words).hashes()
