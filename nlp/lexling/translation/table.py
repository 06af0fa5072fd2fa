"""The phrase table. One list of pairs serves both directions.

A phrase is up to four 16-bit word ids in one 64-bit number, the first word highest. The numbers are stored a byte at
a time, each byte in a plane of its own, because planes compress far better.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, Hashes
from lexling.models.store import Model
from lexling.translation.words import NO_WORD, WordList

LONGEST_PHRASE = 4
SHIFTS = (48, 32, 16, 0)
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
    return sum(number << shift for number, shift in zip(ids, SHIFTS, strict=False))


def unpack(phrases: Hashes) -> Array:
    """A row of word ids for each phrase, padded with NO_WORD."""
    return (phrases[:, None] >> np.array(SHIFTS, np.uint64)).astype(np.uint16)


class PhraseTable:
    def __init__(self, model: Model, source: WordList, target: WordList, into_english: bool) -> None:
        self._source, self._target = source, target
        foreign, english = (np.ascontiguousarray(model[side].T).view("<u8").ravel() for side in ("foreign", "english"))
        sources, self._targets = (foreign, english) if into_english else (english, foreign)
        self._rows = np.argsort(sources, kind="stable" if into_english else None)
        self._sources = sources[self._rows]
        self._scores = model["scores"]
        self._columns = np.array([0, 1, 2, 3, 4] if into_english else [1, 0, 3, 2, 4])

    def entries(self, phrase: Sequence[str], most: int) -> list[Entry]:
        """The likeliest translations, best first."""
        ids = [self._source.id(word) for word in phrase]
        if NO_WORD in ids or len(ids) > LONGEST_PHRASE:
            return []
        key = np.uint64(pack(ids))
        rows = self._rows[self._sources.searchsorted(key) : self._sources.searchsorted(key, "right")]
        if not len(rows):
            return []
        rows = np.sort(rows)
        scores = self._scores[:, rows][self._columns] * -SCORE_STEP
        scores[-1] = COUNT_FLOOR - scores[-1]
        best = np.argsort(-2 * scores[0] - scores[2] / 2, kind="stable")[:most]
        strings = self._target.strings
        return [
            Entry(tuple(strings[number] for number in ids if number), *values)
            for ids, values in zip(unpack(self._targets[rows[best]]).tolist(), scores.T[best].tolist(), strict=True)
        ]


def build_phrase_table(foreign: Hashes, english: Hashes, scores: Floats, uses: Floats) -> dict[str, Array]:
    """`scores` has a row for each probability of an `Entry`, as seen when translating into English."""
    order = np.lexsort((english, foreign))
    counts = np.log(np.maximum(uses, np.exp(COUNT_FLOOR))) - COUNT_FLOOR
    codes = np.rint(np.vstack([-scores, counts]) / SCORE_STEP).clip(0, 255).astype(np.uint8)
    planes = {"foreign": foreign, "english": english}
    arrays = {side: phrases[order].astype("<u8").view(np.uint8).reshape(-1, 8).T for side, phrases in planes.items()}
    return arrays | {"scores": codes[:, order]}
