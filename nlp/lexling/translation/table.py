"""The phrase table. One list of pairs serves both directions.

Training packs a phrase's 16-bit word ids into one 64-bit number, the first word highest. The file has no padding: it
holds every phrase's first word, then the second word of those that have one, and so on. It is read where it lies.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import lshift
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, Hashes, bounds_of
from lexling.models.store import Model
from lexling.translation.words import NO_WORD, WordList

LONGEST_PHRASE = 4
SHIFTS = (48, 32, 16, 0)
SIDES = ("foreign", "english")
SCORE_STEP = 0.5
COUNT_FLOOR = -1.5  # the logarithm that stands for a pair that only a dictionary gives

Phrase = tuple[str, ...]


class Entry(NamedTuple):
    """A translation of a phrase. The numbers are natural logarithms."""

    words: Phrase
    forward: float  # P(target | source)
    backward: float
    forward_words: float  # the same, from the translations of each word
    backward_words: float
    uses: float  # in the parallel text


def pack(ids: Sequence[int]) -> int:
    return sum(map(lshift, ids, SHIFTS))


def unpack(phrases: Hashes) -> Array:
    """A row of word ids for each phrase, padded with NO_WORD."""
    return (phrases[:, None] >> np.array(SHIFTS, np.uint64)).astype(np.uint16)


class _Side:
    """One side's phrases. Memory views give single numbers much faster than arrays do."""

    def __init__(self, model: Model, side: str) -> None:
        self._model, self._side, self._columns = model, side, []
        lengths = self._lengths()
        for place in range(LONGEST_PHRASE):
            # A bit for each word of the column says whether its phrase goes on. The bits before it say where.
            goes_on = lengths > place + 1
            bits, lengths = np.packbits(goes_on, bitorder="little"), lengths.compress(goes_on)
            high, low = model[f"{side}{place}"]
            counts = bounds_of(np.bitwise_count(bits)).astype(np.uint32)
            self._columns.append((high.data, low.data, bits.data, counts.data))

    def _lengths(self) -> Array:
        return self._model["lengths"] >> 4 * SIDES.index(self._side) & 15

    def column(self, place: int) -> Array:
        """Every phrase's word at a place, or NO_WORD."""
        high, low = self._model[f"{self._side}{place}"]
        words = np.zeros(len(self._model["lengths"]), np.uint16)
        words[self._lengths() > place] = high.astype(np.uint16) << 8 | low
        return words

    def ids(self, row: int) -> list[int]:
        ids = []
        for high, low, bits, counts in self._columns:
            ids.append(high[row] << 8 | low[row])
            byte, bit = bits[row >> 3], 1 << (row & 7)
            if not byte & bit:
                break
            row = counts[row >> 3] + (byte & bit - 1).bit_count()
        return ids


class PhraseTable:
    def __init__(self, model: Model, source: WordList, target: WordList, into_english: bool) -> None:
        self._source, self._target = source, target
        self._sources, self._targets = (_Side(model, side) for side in SIDES[:: 1 if into_english else -1])
        self._rows: Sequence[int] = range(len(model["lengths"]))  # the file is in the foreign side's order
        if not into_english:
            columns = [self._sources.column(place) for place in reversed(range(LONGEST_PHRASE))]
            self._rows = np.lexsort(columns).astype(np.uint32).data
        self._firsts = bounds_of(np.bincount(self._sources.column(0), minlength=len(source))).astype(np.uint32).data
        self._scores = [model["scores"][row].data for row in ([0, 1, 2, 3, 4] if into_english else [1, 0, 3, 2, 4])]

    def _rows_of(self, phrase: Sequence[str]) -> Sequence[int]:
        ids, rows, ids_of = list(map(self._source.id, phrase)), self._rows, self._sources.ids
        if NO_WORD in ids:
            return ()
        first, end = self._firsts[ids[0]], self._firsts[ids[0] + 1]
        if len(ids) > 1:
            first = bisect_left(rows, ids, first, end, key=ids_of)
        if first == end or ids_of(rows[first]) != ids:
            return ()
        return rows[first : bisect_right(rows, ids, first, end, key=ids_of)]

    def lengths(self, words: Sequence[str]) -> Iterator[int]:
        """Of the phrases of several words that begin a row, those that the table has."""
        ids, rows, ids_of = list(map(self._source.id, words)), self._rows, self._sources.ids
        first, end = self._firsts[ids[0]], self._firsts[ids[0] + 1]
        for length in range(2, len(ids) + 1):
            first = bisect_left(rows, ids[:length], first, end, key=ids_of)
            if first == end or (found := ids_of(rows[first]))[:length] != ids[:length]:
                return
            if len(found) == length:
                yield length

    def entries(self, phrase: Sequence[str], most: int) -> list[Entry]:
        """The likeliest translations, best first."""
        forward, backward, forward_words, backward_words, uses = self._scores
        ids, word = self._targets.ids, self._target.word
        return [
            Entry(
                tuple(map(word, ids(row))),
                -SCORE_STEP * forward[row],
                -SCORE_STEP * backward[row],
                -SCORE_STEP * forward_words[row],
                -SCORE_STEP * backward_words[row],
                COUNT_FLOOR + SCORE_STEP * uses[row],
            )
            for row in sorted(self._rows_of(phrase), key=lambda row: 4 * forward[row] + forward_words[row])[:most]
        ]


def build_phrase_table(foreign: Hashes, english: Hashes, scores: Floats, uses: Floats) -> dict[str, Array]:
    """`scores` has a row for each probability of an `Entry`, as seen when translating into English."""
    order = np.lexsort((english, foreign))
    counts = np.log(np.maximum(uses, np.exp(COUNT_FLOOR))) - COUNT_FLOOR
    codes = np.rint(np.vstack([-scores, counts]) / SCORE_STEP).clip(0, 255).astype(np.uint8)
    return phrase_arrays(foreign[order], english[order]) | {"scores": codes[:, order]}


def phrase_arrays(foreign: Hashes, english: Hashes) -> dict[str, Array]:
    arrays = {"lengths": np.zeros(len(foreign), np.uint8)}
    for number, (side, phrases) in enumerate(zip(SIDES, (foreign, english), strict=True)):
        for place, words in enumerate(unpack(phrases).T):
            arrays["lengths"][words != NO_WORD] += 1 << 4 * number
            # The high bytes and the low ones compress better apart.
            arrays[f"{side}{place}"] = np.array(np.divmod(words[words != NO_WORD], 256), np.uint8)
    return arrays
