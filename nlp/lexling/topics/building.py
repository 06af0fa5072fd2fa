"""Turns documents into segments, and merges segments in time and memory linear in their size."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Bools, Hashes, Ints, bounds_of, indices
from lexling.models.store import Model, nest
from lexling.models.words import build_strings
from lexling.text.cache import batches
from lexling.text.tokens import tokenize
from lexling.text.words import fold, normalize
from lexling.topics.overlap import signatures
from lexling.topics.passages import Passage
from lexling.topics.segment import Segment
from lexling.topics.terms import indexable_forms, inverse_frequency, terms_of

PIECE_CHARACTERS = 600_000
BY_PASSAGE = ("lines", "levels", "lengths", "signatures")
LARGEST_COUNT = 255


class Document(NamedTuple):
    path: str
    stamp: int
    passages: Sequence[Passage]


class Part(NamedTuple):
    """A segment, and which of its files still count."""

    segment: Segment
    kept: Bools


def pieces(documents: Iterable[Document], whole_words: frozenset[str]) -> Iterator[Part]:
    """Small segments that are good for nothing but `merge`."""
    waiting, size = list[Document](), 0
    for document in documents:
        waiting.append(document)
        size += sum(len(passage.text) for passage in document.passages)
        if size >= PIECE_CHARACTERS:
            yield _piece(waiting, whole_words)
            waiting, size = [], 0
    yield _piece(waiting, whole_words)


def _piece(documents: Sequence[Document], whole_words: frozenset[str]) -> Part:
    passages = [passage for document in documents for passage in document.passages]
    texts = [passage.text for passage in passages]
    numbers: dict[str, int] = {}
    occurrences, rows, first = [], [], 0
    for batch in batches(texts) if texts else [texts]:
        tokens = tokenize(batch, whole_words)
        forms = zip(tokens.forms, indexable_forms(tokens).tolist(), strict=True)
        ids = [numbers.setdefault(normalize(form), len(numbers)) if wanted else -1 for form, wanted in forms]
        words = np.array(ids, np.int64)[tokens.form_ids]
        occurrences.append((words << 32 | tokens.paragraph_ids + first)[words >= 0])
        rows.append(signatures(tokens))
        first += len(batch)
    postings, counts = np.unique(np.concatenate(occurrences), return_counts=True)
    places = postings.astype(np.uint32)
    arrays = {
        "stamps": np.array([document.stamp for document in documents], np.int64),
        "file_bounds": bounds_of(np.array([len(document.passages) for document in documents], np.int64)),
        "lines": np.array([passage.line for passage in passages], np.uint32),
        "levels": np.array([min(passage.level, LARGEST_COUNT) for passage in passages], np.uint8),
        "lengths": np.bincount(places, counts, len(texts)).astype(np.uint16),
        "signatures": np.concatenate(rows),
        "word_terms": terms_of(list(numbers)),
        "word_bounds": bounds_of(np.bincount(postings >> 32, minlength=len(numbers))),
        "posting_passages": places,
        "posting_counts": np.minimum(counts, LARGEST_COUNT).astype(np.uint8),
    }
    arrays |= nest("texts", build_strings(texts)) | nest("words", build_strings(list(numbers)))
    meta = {"paths": [document.path for document in documents], "whole_words": sorted(whole_words)}
    return Part(Segment(Model(arrays, meta)), np.ones(len(documents), bool))


def merge(parts: Sequence[Part], beside: Segment | None = None) -> Segment:
    """One segment with the kept files. Term weights also count the files of `beside`, with which it will be used."""
    staying = [np.repeat(kept, np.diff(segment.file_bounds)) for segment, kept in parts]
    arrays = _merge_passages(parts, staying) | _merge_postings([part.segment for part in parts], staying)
    paths = list(chain.from_iterable(compress(segment.paths, kept) for segment, kept in parts))
    merged = Segment(Model(arrays, {"paths": paths, "whole_words": parts[0].segment.model.meta["whole_words"]}))
    arrays |= _weigh(merged, beside)
    return merged


def _merge_passages(parts: Sequence[Part], staying: Sequence[Bools]) -> dict[str, Array]:
    models = [(part.segment.model, stays) for part, stays in zip(parts, staying, strict=True)]
    sizes = np.concatenate([np.diff(segment.file_bounds)[kept] for segment, kept in parts])
    arrays = {name: np.concatenate([model[name][stays] for model, stays in models]) for name in BY_PASSAGE}
    text_sizes = np.concatenate([np.diff(model["texts.bounds"])[stays] for model, stays in models])
    texts = [np.zeros(0, np.uint8)]
    for model, stays in models:
        runs = model["texts.bounds"][indices(np.diff(stays, prepend=False, append=False))].reshape(-1, 2)
        texts += [model["texts.bytes"][start:end] for start, end in runs.tolist()]
    return arrays | {
        "stamps": np.concatenate([segment.stamps[kept] for segment, kept in parts]),
        "file_bounds": bounds_of(sizes),
        "files": np.repeat(np.arange(len(sizes), dtype=np.int32), sizes),
        "texts.bytes": np.concatenate(texts),
        "texts.bounds": bounds_of(text_sizes).astype(np.uint32),
    }


def _sums_by_word(segment: Segment, values: Array) -> Ints:
    sums: Ints = np.add.reduceat(values, segment.word_bounds[:-1], dtype=np.int64)
    return sums


def _merge_words(segments: Sequence[Segment], used: Sequence[Bools]) -> tuple[list[str], Hashes, list[Ints]]:
    """The words that are still used, sorted by term; their terms; and their new numbers, for each segment."""
    numbers: dict[str, int] = {}
    ids = [
        np.array([numbers.setdefault(word, len(numbers)) for word in compress(segment.words.tolist(), mask)], np.int32)
        for segment, mask in zip(segments, used, strict=True)
    ]
    terms = np.zeros(len(numbers), np.uint64)
    for segment, mask, own in zip(segments, used, ids, strict=True):
        terms[own] = segment.word_terms[mask]
    words, order = list(numbers), np.argsort(terms, kind="stable")
    ranks = np.argsort(order)
    return [words[number] for number in order.tolist()], terms[order], [ranks[own] for own in ids]


def _merge_postings(segments: Sequence[Segment], staying: Sequence[Bools]) -> dict[str, Array]:
    live = [stays[segment.model["posting_passages"]] for segment, stays in zip(segments, staying, strict=True)]
    sizes = [_sums_by_word(segment, mask) for segment, mask in zip(segments, live, strict=True)]
    words, terms, ids = _merge_words(segments, [size > 0 for size in sizes])
    sizes = [size[size > 0] for size in sizes]
    bounds = bounds_of(np.bincount(np.concatenate(ids), np.concatenate(sizes), len(words)).astype(np.int64))
    places, counts = np.empty(bounds[-1], np.uint32), np.empty(bounds[-1], np.uint8)
    cursors, first = bounds[:-1].copy(), 0
    for segment, stays, mask, own, size in zip(segments, staying, live, ids, sizes, strict=True):
        targets = np.repeat((cursors[own] - bounds_of(size)[:-1]).astype(np.int32), size)
        targets += np.arange(len(targets), dtype=np.int32)
        places[targets] = (bounds_of(stays) + first).astype(np.uint32)[segment.model["posting_passages"][mask]]
        counts[targets] = segment.model["posting_counts"][mask]
        cursors[own] += size
        first += int(stays.sum())
    folded = [fold(word) for word in words]
    return nest("words", build_strings(words)) | {
        "word_terms": terms,
        "word_bounds": bounds,
        "word_counts": np.add.reduceat(counts, bounds[:-1], dtype=np.uint32),
        "alphabetical": np.array(sorted(range(len(words)), key=folded.__getitem__), np.uint32),
        "posting_passages": places,
        "posting_counts": counts,
    }


def _weigh(segment: Segment, beside: Segment | None) -> dict[str, Array]:
    """How many files hold each word's term, and the length of each file's TF-IDF vector."""
    word_documents, squares = np.zeros(len(segment.words), np.uint32), np.zeros(len(segment.paths))
    total = len(segment.paths) + (len(beside.paths) if beside else 0)
    for terms in segment.term_batches():
        rows, files, counts = segment.postings(terms).grouped(segment.model["files"])
        documents = np.bincount(rows, minlength=len(terms))
        owners, words = segment.words_of(terms)
        word_documents[words] = documents[owners]
        weights = inverse_frequency(documents + (beside.document_counts(terms) if beside else 0), total)
        squares += np.bincount(files, ((1 + np.log(counts)) * weights[rows]) ** 2, len(squares))
    return {"word_documents": word_documents, "norms": np.sqrt(squares).astype(np.float32)}
