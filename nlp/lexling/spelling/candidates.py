"""Corrections for words that are not in the lexicon, found without regard to context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexling.arrays import Array, Floats, Ints, best_of_each, expand_ranges
from lexling.models.hashing import word_spans
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.derivation import NO_BASE
from lexling.spelling.findings import Dialect
from lexling.spelling.lexicon import Lexicon
from lexling.spelling.models import SpellingModels

SHORTLIST, FINALISTS, SPLITS = 14, 7, 2
COST_PER_EDIT, SPLIT_COST, MOST_COST = 6.0, 7.0, 30.0
_LEAST_FREQUENCY = np.array([0, -7.5, -10.5, -np.inf])  # by length: any letter or two is an entry, but few are words


@dataclass(frozen=True)
class Candidates:
    """Row `n` offers the lexicon entries `entries[n]`, one or two, for word `owners[n]`; in the words' order."""

    owners: Ints
    entries: Ints
    edits: Ints
    alike: Ints
    costs: Floats
    known: Array  # the published correction of a well-known misspelling


def splits(words: Sequence[str], lexicon: Lexicon) -> tuple[Ints, Ints]:
    """Every way to cut a word into two entries: the word's number and the pair."""
    hasher, starts, ends = word_spans(words)
    owners, cuts = expand_ranges(starts + 1, ends)
    spans = ((starts[owners], cuts), (cuts, ends[owners]))
    parts = np.column_stack([lexicon.words.ids_of_hashes(hasher.hash(*span)) for span in spans])
    lengths = np.column_stack([end - start for start, end in spans])
    usable = (
        (parts >= 0)
        & ~lexicon.offensive[parts]
        & (lexicon.frequencies[parts] > _LEAST_FREQUENCY[np.minimum(lengths, 3)])
    )
    return owners[usable.all(axis=1)], parts[usable.all(axis=1)]


def compound_strengths(words: Sequence[str], lexicon: Lexicon) -> Floats:
    """The log frequency of the rarer half of each word's best split, or NO_BASE."""
    owners, parts = splits(words, lexicon)
    strengths = np.full(len(words), NO_BASE, np.float32)
    np.maximum.at(strengths, owners, lexicon.frequencies[parts].min(axis=1))
    return strengths


def _near_words(words: Sequence[str], models: SpellingModels, dialect: Dialect | None) -> Candidates:
    lexicon, corrections = models.lexicon, models.known_corrections.ids(words)
    owners, entries, edits, alike = models.neighbours.find(words, corrections)
    known = entries == corrections[owners]
    usable = np.flatnonzero((edits > 0) & lexicon.in_dialect(entries, dialect) & ~lexicon.offensive[entries])
    promise = lexicon.frequencies[entries] + 2 * alike + MOST_COST * known
    rows = usable[best_of_each(owners[usable], (promise - COST_PER_EDIT * edits)[usable], SHORTLIST)]
    pairs = zip(lexicon.words.take(entries[rows]), owners[rows].tolist(), edits[rows].tolist(), strict=True)
    costs = np.array([models.errors.cost(right.lower(), words[owner], edit) for right, owner, edit in pairs])
    best = best_of_each(owners[rows], promise[rows] - costs, FINALISTS)
    rows, costs = rows[best], costs[best]
    singles = np.column_stack([entries[rows], np.full(len(rows), NO_WORD)])
    return Candidates(owners[rows], singles, edits[rows], alike[rows], costs, known[rows])


def _split_words(words: Sequence[str], models: SpellingModels) -> Candidates:
    owners, parts = splits(words, models.lexicon)
    known = parts[:, 0] == models.known_splits.ids(words)[owners]
    rows = best_of_each(owners, models.lexicon.frequencies[parts].sum(axis=1) + MOST_COST * known, SPLITS)
    ones = np.ones(len(rows), int)
    return Candidates(owners[rows], parts[rows], ones, 0 * ones, SPLIT_COST * ones, known[rows])


def find_candidates(words: Sequence[str], models: SpellingModels, dialect: Dialect | None) -> Candidates:
    """`words` are folded. With a dialect, no other dialect's spelling is offered."""
    near, split = vars(_near_words(words, models, dialect)), vars(_split_words(words, models))
    order = np.argsort(np.concatenate([near["owners"], split["owners"]]), kind="stable")
    return Candidates(**{name: np.concatenate([near[name], split[name]])[order] for name in near})
