"""The one index of a folder: an immutable snapshot that search, related documents, topics and the report read."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

import numpy as np

from lexling.arrays import Array, Bools, Floats, Hashes, Ints, bounds_of, indices
from lexling.text.words import fold
from lexling.topics.building import Document, Part, merge, pieces
from lexling.topics.passages import Passage
from lexling.topics.segment import Postings, Segment
from lexling.topics.terms import terms_of


class Index:
    """A large segment, and perhaps a small one with the files that have changed since it was built.

    Files and passages are numbered through both. A replaced or removed file keeps its number but is not `live`.
    """

    def __init__(self, base: Segment, live: Bools | None = None, recent: Segment | None = None) -> None:
        self.segments = [base] if recent is None else [base, recent]
        self.paths = base.paths if recent is None else base.paths + recent.paths
        self.live: Bools = np.ones(len(self.paths), bool) if live is None else live
        self.whole_words = base.whole_words
        self.file_count = int(self.live.sum())

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "Index":
        return cls(merge(list(pieces(documents, frozenset()))))

    def updated(self, documents: Sequence[Document], removed: Collection[str] = ()) -> "Index":
        """A snapshot with these files added, replaced or removed. The large segment is shared, not copied."""
        gone = {*removed, *(document.path for document in documents)}
        live = self.live & np.array([path not in gone for path in self.paths], bool)
        base, older = self.segments[0], self.segments[1:]
        parts = [*(Part(segment, live[len(base.paths) :]) for segment in older), *pieces(documents, self.whole_words)]
        recent = merge(parts, beside=base)
        return Index(base, np.append(live[: len(base.paths)], np.ones(len(recent.paths), bool)), recent)

    def column(self, name: str) -> Array:
        """An array by file (`norms`) or by passage (`lengths`, `levels`, `signatures`)."""
        arrays = [segment.model[name] for segment in self.segments]
        return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)

    @cached_property
    def file_bounds(self) -> Ints:
        """File `f` holds passages `file_bounds[f]:file_bounds[f + 1]`."""
        return bounds_of(np.concatenate([np.diff(segment.file_bounds) for segment in self.segments]))

    @cached_property
    def passage_files(self) -> Ints:
        return np.repeat(np.arange(len(self.paths), dtype=np.int32), np.diff(self.file_bounds))

    @cached_property
    def file_lengths(self) -> Ints:
        """In words."""
        return np.diff(bounds_of(self.column("lengths"))[self.file_bounds])

    @cached_property
    def norms(self) -> Floats:
        """The length of each file's TF-IDF vector."""
        return self.column("norms")

    @cached_property
    def files_by_path(self) -> list[int]:
        """The live files in an order that does not depend on the order in which they were indexed."""
        return sorted(indices(self.live).tolist(), key=self.paths.__getitem__)

    @property
    def recent_bytes(self) -> int:
        """The text in the small segment, to which the cost of an update is proportional."""
        return sum(len(segment.model["texts.bytes"]) for segment in self.segments[1:])

    def file_of(self, path: str) -> int | None:
        return next((file for file, known in enumerate(self.paths) if known == path and self.live[file]), None)

    def passage(self, number: int) -> Passage:
        first = len(self.segments[0].texts)
        return self.segments[0].passage(number) if number < first else self.segments[1].passage(number - first)

    def path_of(self, passage: int) -> str:
        return self.paths[int(self.passage_files[passage])]

    def passages(self, file: int) -> list[Passage]:
        return [self.passage(number) for number in range(self.file_bounds[file], self.file_bounds[file + 1])]

    def title(self, file: int) -> str:
        """The heading that the file opens with, if it does."""
        start, end = self.file_bounds[file : file + 2].tolist()
        return first.text if start < end and (first := self.passage(start)).level else ""

    def postings(self, terms: Hashes) -> Postings:
        """By passage, in live files. A passage comes once for each form of a term that it holds."""
        postings = self.segments[0].postings(terms)
        if len(self.segments) == 1:
            return postings
        recent = self.segments[1].postings(terms)
        recent = recent._replace(places=recent.places + len(self.segments[0].texts))
        rows, places, counts = (np.concatenate(pair) for pair in zip(postings, recent, strict=True))
        live = self.live[self.passage_files[places]]
        return Postings(rows[live], places[live], counts[live])

    def document_counts(self, terms: Hashes) -> Ints:
        """How many files hold each term. Here and in the counts of words, a replaced file counts until a rebuild."""
        counts: Ints = np.sum([segment.document_counts(terms) for segment in self.segments], axis=0)
        return counts

    def vocabulary(self) -> tuple[Hashes, Ints]:
        """Every term, and how often it occurs."""
        terms, places = np.unique(self.column("word_terms"), return_inverse=True)
        return terms, np.bincount(places, self.column("word_counts"), len(terms)).astype(np.int64)

    def _forms(self, terms: Hashes) -> list[Counter[str]]:
        forms = [Counter[str]() for _ in terms]
        for segment in self.segments:
            rows, words = segment.words_of(terms)
            counts = segment.model["word_counts"][words].tolist()
            for row, word, count in zip(rows.tolist(), segment.words.take(words), counts, strict=True):
                forms[row][word] += count
        return forms

    def words_for(self, terms: Hashes) -> list[str]:
        """The way in which each term is most often written."""
        return [max(sorted(forms, reverse=True), key=forms.__getitem__, default="") for forms in self._forms(terms)]

    def word_counts(self, words: Sequence[str]) -> Ints:
        """How often each word occurs, in any case."""
        pairs = zip(map(fold, words), self._forms(terms_of(words)), strict=True)
        return np.array([sum(n for form, n in forms.items() if fold(form) == word) for word, forms in pairs], np.int64)

    def words_starting(self, prefix: str, limit: int = 50) -> list[tuple[str, int]]:
        """Words as they are written, with their counts, commonest first. Case does not matter in the prefix."""
        found = Counter[str]()
        for segment in self.segments:
            words = segment.words_starting(prefix)
            counts = segment.model["word_counts"][words]
            best = np.argsort(counts, kind="stable")[: -limit - 1 : -1]
            found.update(dict(zip(segment.words.take(words[best]), counts[best].tolist(), strict=True)))
        return found.most_common(limit)

    def words_containing(self, part: str, limit: int = 50) -> list[str]:
        return [word for segment in self.segments for word in segment.words.take(segment.words_containing(part, limit))]
