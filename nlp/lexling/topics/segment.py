"""A segment of the index: some files' passages and, for each word, the passages that hold it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Hashes, Ints, expand_ranges, run_starts
from lexling.models.store import Model
from lexling.models.words import StringList
from lexling.text.words import fold
from lexling.topics.paging import Pager
from lexling.topics.passages import Passage

POSTINGS_AT_ONCE = 400_000


class Postings(NamedTuple):
    """Entry `n` says that the term numbered `rows[n]` occurs `counts[n]` times in `places[n]`."""

    rows: Ints
    places: Ints
    counts: Array

    def grouped(self, groups: Ints) -> "Postings":
        """The same counts by larger places, such as files: `groups` maps each place to its group."""
        owners = groups[self.places]
        size = int(owners.max(initial=0)) + 1
        keys, entries = np.unique(self.rows.astype(np.int64) * size + owners, return_inverse=True)
        return Postings(keys // size, keys % size, np.bincount(entries, self.counts, len(keys)))


class Segment:
    """Read-only arrays, in memory or mapped from the cache.

    Words keep their written form and are sorted by term, so the postings of a term's forms lie side by side.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.paths: list[str] = model.meta["paths"]
        self.whole_words = frozenset[str](model.meta["whole_words"])  # the project's Chinese and Japanese terms
        self.stamps: Ints = model["stamps"]  # by file: changes when the file does
        self.file_bounds: Ints = model["file_bounds"]  # file `f` holds passages `bounds[f]:bounds[f + 1]`
        self.texts = StringList(model.part("texts"))
        self.words = StringList(model.part("words"))
        self.word_terms: Hashes = model["word_terms"]
        self.word_bounds: Ints = model["word_bounds"]  # into the postings
        self._pager = Pager(self.word_bounds)

    def words_of(self, terms: Hashes) -> tuple[Ints, Ints]:
        """Every form of these terms, as (the term's number, the word)."""
        return expand_ranges(self.word_terms.searchsorted(terms), self.word_terms.searchsorted(terms, "right"))

    def postings(self, terms: Hashes) -> Postings:
        """By passage. A passage comes once for each form of a term that it holds."""
        starts = self.word_bounds[self.word_terms.searchsorted(terms)]
        rows, entries = expand_ranges(starts, self.word_bounds[self.word_terms.searchsorted(terms, "right")])
        self._pager.release()
        postings = Postings(rows, self.model["posting_passages"][entries], self.model["posting_counts"][entries])
        self._pager.release()
        return postings

    def passage(self, number: int) -> Passage:
        self._pager.will_read(int(self.model["texts.bounds"][number]))
        return Passage(self.texts[number], int(self.model["lines"][number]), int(self.model["levels"][number]))

    def term_batches(self) -> Iterator[Hashes]:
        """All terms, in runs whose postings take little memory."""
        terms, firsts = np.unique(self.word_terms, return_index=True)
        edges = run_starts(self.word_bounds[firsts] // POSTINGS_AT_ONCE)
        return (terms[start:end] for start, end in pairwise([*edges.tolist(), len(terms)]))

    def document_counts(self, terms: Hashes) -> Ints:
        """How many files hold each term."""
        rows, words = self.words_of(terms)
        counts = np.zeros(len(terms), np.int64)
        counts[rows] = self.model["word_documents"][words]
        return counts

    def words_starting(self, prefix: str) -> Ints:
        def folded(word: np.integer) -> str:
            return fold(self.words[int(word)])

        order, prefix = self.model["alphabetical"], fold(prefix)
        first = bisect_left(order, prefix, key=folded)
        return order[first : bisect_left(order, prefix + "\U0010ffff", first, key=folded)]

    def words_containing(self, part: str, most: int) -> Ints:
        pattern = re.compile(re.escape(part.encode(errors="replace")), re.IGNORECASE)
        matches = islice(pattern.finditer(self.model["words.bytes"].data), most)
        starts, ends = np.array([match.span() for match in matches], np.int64).reshape(-1, 2).T
        bounds = self.model["words.bounds"]
        words: Ints = bounds.searchsorted(starts, "right") - 1
        return np.unique(words[ends <= bounds[words + 1]])
