"""What the writer's own text says about the next word: counts, recency and repeated phrases."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from lexling.arrays import Array, Floats, Ints, indices
from lexling.completion.passages import LOWER, OPENING, Passage

LONGEST_MATCH = 6


class WorkspaceWords(Protocol):
    """The words of the files that are not open. `lexling.topics.index.Index` is one."""

    def words_starting(self, prefix: str, limit: int = ...) -> list[tuple[str, int]]: ...

    def word_counts(self, words: Sequence[str]) -> Ints: ...


def slots_in(candidates: Ints, words: Array) -> Ints:
    """Each word's place among the sorted candidates, or one past the last for any other word."""
    places = np.searchsorted(candidates, words)
    return np.where(candidates.take(places, mode="clip") == words, places, len(candidates))


def tally(candidates: Ints, slots: Ints, weights: Array | None = None) -> Floats:
    return np.bincount(slots, weights, len(candidates) + 1)[:-1].astype(np.float32)


def case_tallies(candidates: Ints, slots: Ints, cases: Ints, weights: Array | int = 1) -> list[Floats]:
    """How often each candidate was written in lower case, and how often with capitals of its own."""
    return [tally(candidates, slots, (cases == LOWER) * weights), tally(candidates, slots, (cases > OPENING) * weights)]


class Echoes:
    """The places in a passage that follow the same word as the cursor does."""

    def __init__(self, passage: Passage, context: Ints) -> None:
        self.places: Ints = indices(passage.words[:-1] == context[-1]) + 1
        self.words, self.cases = passage.words[self.places], passage.cases[self.places]
        self.lengths: Ints = np.ones(len(self.places), np.int64)  # how many words before each place match
        rows = np.arange(len(self.places))
        for length in range(2, min(LONGEST_MATCH, len(context)) + 1):
            before = self.places[rows] - length
            rows = rows[(before >= 0) & (passage.words[before] == context[-length])]
            if not len(rows):
                break
            self.lengths[rows] = length

    def shares(self, candidates: Ints) -> Floats:
        """A probability for each candidate, in which longer matches count for more."""
        weights = np.minimum(self.lengths, 4) ** 3.0
        return tally(candidates, slots_in(candidates, self.words), weights / (weights.sum() + 2))

    def features(self, candidates: Ints) -> list[Array | float]:
        slots = slots_in(candidates, self.words)
        longest = np.zeros(len(candidates) + 1, np.int64)
        np.maximum.at(longest, slots, self.lengths)
        columns: list[Array | float] = [longest[:-1], float(longest.max())]
        for length in (1, 2, 3):
            matching = slots[self.lengths >= length]
            counts = tally(candidates, matching)
            columns += [damped(counts), np.sqrt(counts / (len(matching) + 1)), np.log1p(min(len(matching), 200))]
        return columns

    def case_features(self, candidates: Ints) -> list[Floats]:
        return list(map(damped, case_tallies(candidates, slots_in(candidates, self.words), self.cases)))


def damped(counts: Array) -> Floats:
    """Capped, so that a book gives no larger values than the texts that the ranker was fitted on."""
    return np.log1p(np.minimum(counts, 30, dtype=np.float32))


class Background:
    """The rest of a long document and the other open documents: large, and seldom changed by a keystroke."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage

    @cached_property
    def _counts(self) -> Array:
        """Rows: all, in lower case, with capitals. The last column is zero, for words that were numbered later."""
        words, cases = self.passage.words, self.passage.cases
        size = int(words.max(initial=0)) + 2
        chosen = (words, words[cases == LOWER], words[cases > OPENING])
        return np.array([np.bincount(some, minlength=size) for some in chosen], np.int32)

    def counts(self, words: Ints) -> Ints:
        counts: Ints = self._counts[0].take(words, mode="clip")
        return counts

    def case_counts(self, words: Ints) -> Ints:
        return self._counts[1:].take(words, axis=1, mode="clip")
