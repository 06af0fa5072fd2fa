"""Gathers what the report shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from lexling.arrays import Ints, bounds_of, run_starts
from lexling.errors import LexlingError
from lexling.project.issues import Issue
from lexling.sentiment.tone import Feeling, total_feeling
from lexling.syntax.entities import Entity, find_names
from lexling.syntax.tagging import Tagged
from lexling.text.words import fold, normalize
from lexling.topics.digest import Digest, Digester, Wanted
from lexling.topics.duplicates import Duplicates, duplicates
from lexling.topics.index import Index
from lexling.topics.summary import key_sentences
from lexling.topics.terms import terms_of
from lexling.topics.themes import Topics, content_terms, find_topics

MOST_DOCUMENTS = 500  # that are described one by one; the longest are chosen
WORDS_AT_ONCE = 20_000
STRETCHES, SUMMARY_SENTENCES, SUMMARISED_PASSAGES, PHRASES, COMMON_WORDS = 60, 3, 1000, 6, 24


@dataclass(frozen=True)
class Stretch:
    line: int
    feeling: Feeling


@dataclass(frozen=True)
class DocumentFacts:
    path: str
    title: str
    digest: Digest
    stretches: list[Stretch]
    summary: list[str]


@dataclass(frozen=True)
class Vocabulary:
    counts: Ints  # of each distinct word, commonest first
    words: list[str]  # in the same order
    content_words: list[tuple[str, int]]


@dataclass(frozen=True)
class Facts:
    paths: list[str]
    documents: list[DocumentFacts]
    topics: Topics | None
    entities: Mapping[str, Counter[str]]  # by label
    vocabulary: Vocabulary
    duplicates: list[Duplicates]
    issues: Mapping[str, Sequence[Issue]]  # by path


def _stretches(lines: Sequence[int], feelings: Sequence[Feeling], sizes: Sequence[int]) -> list[Stretch]:
    """Runs of passages of about equal length."""
    numbers = (np.cumsum(sizes) - sizes) * STRETCHES // max(sum(sizes), 1)
    bounds = [*np.unique(numbers, return_index=True)[1].tolist(), len(sizes)]
    return [Stretch(lines[start], total_feeling(feelings[start:end])) for start, end in pairwise(bounds)]


class _Reader:
    """Reads a few files together, since a large batch is faster, and tags their text once for phrases and names."""

    def __init__(self, index: Index, files: Sequence[int]) -> None:
        self._index, self._passages = index, {file: index.passages(file) for file in files}
        self._names = defaultdict[str, list[Entity]](list)  # by the passage's text
        self._digester = Digester(Wanted(related=False, whole_words=index.whole_words), on_tagged=self._note_names)
        self._digester.facts([passage.text for passages in self._passages.values() for passage in passages])

    def _note_names(self, tagged: Tagged) -> None:
        for name in find_names(tagged):
            self._names[tagged.tokens.texts[name.paragraph]].append(name)

    def _body(self, file: int) -> list[str]:
        return [passage.text for passage in self._passages[file] if not passage.level]

    def names(self, file: int) -> list[Entity]:
        return [name for text in self._body(file) for name in self._names.get(text, ())]

    def describe(self, file: int) -> DocumentFacts:
        index, passages = self._index, self._passages[file]
        texts = [passage.text for passage in passages]
        facts = self._digester.facts(texts)
        stretches = _stretches([it.line for it in passages], [it.feeling for it in facts], [it.words for it in facts])
        summary = key_sentences(self._body(file)[:SUMMARISED_PASSAGES], SUMMARY_SENTENCES, index.whole_words)
        digest = self._digester.digest(texts, index, index.paths[file], PHRASES)
        return DocumentFacts(index.paths[file], index.title(file), digest, stretches, summary)


def file_batches(index: Index, files: Sequence[int]) -> list[Sequence[int]]:
    """Runs of files with about WORDS_AT_ONCE words."""
    firsts = run_starts(bounds_of(index.file_lengths[list(files)])[:-1] // WORDS_AT_ONCE).tolist()
    return [files[first:end] for first, end in pairwise([*firsts, len(files)])]


def _likely_names(index: Index, entities: Mapping[str, Counter[str]]) -> dict[str, Counter[str]]:
    """Each under its commonest label, less the words that these documents mostly write in lower case."""
    merged = {label: Counter[str]() for label in entities}
    totals = sum(entities.values(), Counter[str]())
    for (name, count), usual in zip(totals.items(), index.words_for(terms_of(list(totals))), strict=True):
        if not (usual or name)[:1].islower():
            merged[max(entities, key=lambda label: entities[label][name])][name] = count
    return merged


def _vocabulary(index: Index) -> Vocabulary:
    counts = Counter[str]()
    for segment in index.segments:
        for word, count in zip(segment.words.tolist(), segment.model["word_counts"].tolist(), strict=True):
            counts[fold(word)] += count
    ranked = sorted(counts, key=lambda word: (-counts[word], word))
    _, content_counts, content = content_terms(index, COMMON_WORDS)
    common = list(zip(content, content_counts.tolist(), strict=True))
    return Vocabulary(np.array([counts[word] for word in ranked], np.int64), ranked, common)


def gather(index: Index, issues: Mapping[str, Sequence[Issue]], on_progress: Callable[[int, int], None]) -> Facts:
    longest = set(sorted(index.files_by_path, key=lambda file: -index.file_lengths[file])[:MOST_DOCUMENTS])
    entities, documents = defaultdict[str, Counter[str]](Counter), list[DocumentFacts]()
    for files in file_batches(index, [file for file in index.files_by_path if file in longest]):
        on_progress(len(documents), len(longest))
        reader = _Reader(index, files)
        documents += map(reader.describe, files)
        for name in chain.from_iterable(map(reader.names, files)):
            entities[name.label][normalize(name.text)] += 1
    try:
        topics = find_topics(index)
    except LexlingError:  # there is too little text
        topics = None
    names, paths = _likely_names(index, entities), [index.paths[file] for file in index.files_by_path]
    return Facts(paths, documents, topics, names, _vocabulary(index), duplicates(index), issues)
