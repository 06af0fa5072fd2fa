"""Near-duplicate passages. Only passages that agree on a band of their MinHash signatures are compared."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lexling.arrays import Ints, expand_ranges, indices
from lexling.text.tokens import tokenize
from lexling.topics.index import Index
from lexling.topics.overlap import jaccard, shingle_sets, signatures
from lexling.topics.passages import Passage

LEAST_OVERLAP = 0.6
LOWEST_OVERLAP = 0.4  # below it, the signatures miss too many pairs
PAIRS_AT_ONCE = 1000


@dataclass(frozen=True, slots=True, order=True)
class Place:
    path: str
    line: int  # from 1
    text: str


@dataclass(frozen=True, slots=True)
class Duplicates:
    """Passages that say nearly the same. `overlap` is the lowest Jaccard index among the pairs that link them."""

    overlap: float
    places: tuple[Place, ...]


def _candidate_pairs(rows: Ints) -> Ints:
    """Each passage with the first and the previous one in each of its buckets, so a crowd costs linear time."""
    pairs = []
    for band in rows.T:
        order = np.argsort(band, kind="stable")
        values = band[order]
        firsts = values.searchsorted(values)
        later = indices((firsts < np.arange(len(order))) & (values > 0))
        pairs.append(np.unique(np.append(order[firsts[later]], order[later - 1]) << 32 | np.tile(order[later], 2)))
    distinct = np.unique(np.concatenate(pairs))
    return np.stack([distinct >> 32, distinct & 0xFFFFFFFF], axis=1)


def _overlaps(pairs: Sequence[tuple[str, str]], whole_words: frozenset[str]) -> list[float]:
    texts = list({text: None for pair in pairs if pair[0] != pair[1] for text in pair})
    sets = dict(zip(texts, shingle_sets(tokenize(texts, whole_words)), strict=False))
    return [1.0 if first == second else jaccard(sets[first], sets[second]) for first, second in pairs]


def _groups(index: Index, rows: Ints, place: Callable[[int], Place], least: float) -> list[tuple[list[int], float]]:
    """Numbers of passages that chains of overlapping pairs link, with the weakest link's overlap."""
    parents: dict[int, int] = {}
    weakest: dict[int, float] = {}

    def root(number: int) -> int:
        while (parent := parents.get(number, number)) != number:
            parents[number] = parents[parent]
            number = parent
        return number

    candidates = _candidate_pairs(rows)
    for start in range(0, len(candidates), PAIRS_AT_ONCE):
        pairs = [(a, b) for a, b in candidates[start : start + PAIRS_AT_ONCE].tolist() if root(a) != root(b)]
        overlaps = _overlaps([(place(a).text, place(b).text) for a, b in pairs], index.whole_words)
        for (a, b), overlap in zip(pairs, overlaps, strict=True):
            if overlap >= least and (first := root(a)) != (second := root(b)):
                parents[first] = parents[second] = first
                weakest[first] = min(overlap, weakest.get(first, 1), weakest.get(second, 1))
    members = defaultdict(list)
    for number in sorted(parents):
        members[root(number)].append(number)
    return [(numbers, weakest[first]) for first, numbers in members.items()]


def _live_passages(index: Index, without: str | None = None) -> Ints:
    files = np.array([file for file in index.files_by_path if index.paths[file] != without], np.int64)
    return expand_ranges(index.file_bounds[files], index.file_bounds[files + 1])[1]


def _place(index: Index, number: int) -> Place:
    text, line, _ = index.passage(number)
    return Place(index.path_of(number), line, text)


def duplicates(index: Index, least: float = LEAST_OVERLAP) -> list[Duplicates]:
    """Every group in the index, those that repeat most text first."""
    numbers = _live_passages(index)

    def place(row: int) -> Place:
        return _place(index, int(numbers[row]))

    groups = _groups(index, index.column("signatures")[numbers], place, least)
    found = [Duplicates(overlap, tuple(map(place, rows))) for rows, overlap in groups]
    return sorted(found, key=lambda group: (-sum(len(copy.text) for copy in group.places[1:]), group.places))


def duplicates_of(
    index: Index, path: str, passages: Sequence[Passage], least: float = LEAST_OVERLAP
) -> list[Duplicates]:
    """The groups that hold a passage of one document, which comes first in each. It need not be in the index."""
    own = signatures(tokenize([passage.text for passage in passages], index.whole_words))
    numbers = _live_passages(index, without=path)
    others = index.column("signatures")[numbers]
    near = (np.isin(others, own) & (others > 0)).any(axis=1)
    numbers = numbers[near]

    def place(row: int) -> Place:
        if row < len(passages):
            return Place(path, passages[row].line, passages[row].text)
        return _place(index, int(numbers[row - len(passages)]))

    groups = _groups(index, np.concatenate([own, others[near]]), place, least)
    return [Duplicates(overlap, tuple(map(place, rows))) for rows, overlap in groups if rows[0] < len(passages)]
