"""The phrase table. One list of pairs serves both directions.

In memory a phrase is up to four 16-bit word ids in one 64-bit number, the first word highest. The file has no padding:
it holds every phrase's first word, then the second word of those that have one, and so on.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import lshift
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, Hashes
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


def _read_phrases(model: Model, side: str) -> Hashes:
    lengths = model["lengths"] >> 4 * SIDES.index(side) & 15
    phrases = np.zeros((len(lengths), LONGEST_PHRASE), "<u2")
    for place in range(LONGEST_PHRASE):
        high, low = model[f"{side}{place}"]
        phrases[:, -1 - place][lengths > place] = high.astype(np.uint16) << 8 | low
    return phrases.view("<u8").ravel()


class PhraseTable:
    """Read through memory views, which give single numbers much faster than arrays do."""

    def __init__(self, model: Model, source: WordList, target: WordList, into_english: bool) -> None:
        self._source, self._target = source, target
        sources, targets = (_read_phrases(model, side) for side in SIDES[:: 1 if into_english else -1])
        self._rows: Sequence[int] = range(len(sources))  # the file is in the foreign side's order
        if not into_english:
            self._rows = np.argsort(sources, kind="stable").astype(np.int32).data
            sources.sort()
        self._sources, self._targets = sources.data, targets.view(np.uint16).data
        self._scores = [model["scores"][row].data for row in ([0, 1, 2, 3, 4] if into_english else [1, 0, 3, 2, 4])]

    def _rows_of(self, phrase: Sequence[str]) -> Sequence[int]:
        ids = list(map(self._source.id, phrase))
        if NO_WORD in ids or len(ids) > LONGEST_PHRASE:
            return ()
        first = bisect_left(self._sources, key := pack(ids))
        if first == len(self._sources) or self._sources[first] != key:
            return ()
        return self._rows[first : bisect_right(self._sources, key, first)]

    def __contains__(self, phrase: Sequence[str]) -> bool:
        return len(self._rows_of(phrase)) > 0

    def entries(self, phrase: Sequence[str], most: int) -> list[Entry]:
        """The likeliest translations, best first."""
        forward, backward, forward_words, backward_words, uses = self._scores
        targets, word = self._targets, self._target.word
        return [
            Entry(
                tuple(map(word, filter(None, targets[LONGEST_PHRASE * row : LONGEST_PHRASE * (row + 1)][::-1]))),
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
