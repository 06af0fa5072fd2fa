"""Corrections for words that are not in the lexicon, found without regard to context."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from lexling.spelling.confusions import NO_WORD
from lexling.spelling.findings import Dialect
from lexling.spelling.lexicon import Lexicon
from lexling.spelling.models import SpellingModels
from lexling.spelling.neighbours import Neighbour

SHORTLIST, FINALISTS, SPLITS = 14, 7, 2
COST_PER_EDIT, SPLIT_COST, MOST_COST = 6.0, 7.0, 30.0
_LEAST_FREQUENCY = {1: -7.5, 2: -10.5}  # by length: any letter or two is an entry, but few are words


class Candidate(NamedTuple):
    """One lexicon entry and NO_WORD, or two entries."""

    first: int
    second: int
    text: str
    edits: int
    alike: bool
    cost: float
    known: bool  # the published correction of a well-known misspelling


def splits(words: Sequence[str], lexicon: Lexicon, dialect: Dialect | None = None) -> list[list[tuple[int, int]]]:
    """Every way to cut each word into two entries."""

    def is_usable(entry: int, length: int) -> bool:
        is_word = length not in _LEAST_FREQUENCY or lexicon.frequency(entry) > _LEAST_FREQUENCY[length]
        return is_word and lexicon.may_offer(entry, dialect)

    halves = [half for word in words for cut in range(1, len(word)) for half in (word[:cut], word[cut:])]
    pairs = iter(lexicon.words.ids(halves).reshape(-1, 2).tolist())
    return [
        [
            (first, second)
            for cut, (first, second) in enumerate(islice(pairs, max(len(word) - 1, 0)), 1)
            if first >= 0 and second >= 0 and is_usable(first, cut) and is_usable(second, len(word) - cut)
        ]
        for word in words
    ]


def near_candidates(
    word: str, neighbours: Sequence[Neighbour], correction: int, models: SpellingModels, dialect: Dialect | None
) -> list[Candidate]:
    """The likeliest neighbours of a folded word. With a dialect, no other dialect's spelling is offered."""
    lexicon = models.lexicon
    promises = {
        entry: lexicon.frequency(entry) + 2 * alike + MOST_COST * (entry == correction)
        for entry, _, edits, alike in neighbours
        if edits and lexicon.may_offer(entry, dialect)
    }
    usable = (each for each in neighbours if each.entry in promises)
    shortlist = sorted(usable, key=lambda each: COST_PER_EDIT * each.edits - promises[each.entry])[:SHORTLIST]
    candidates = [
        Candidate(
            entry, NO_WORD, text, edits, alike, models.errors.cost(text.lower(), word, edits), entry == correction
        )
        for entry, text, edits, alike in shortlist
    ]
    return sorted(candidates, key=lambda each: each.cost - promises[each.first])[:FINALISTS]


def split_candidates(pairs: Sequence[tuple[int, int]], known_half: int, lexicon: Lexicon) -> list[Candidate]:
    """The likeliest of a word's splits. `known_half` starts the published one."""
    best = sorted(pairs, key=lambda pair: -sum(map(lexicon.frequency, pair)) - MOST_COST * (pair[0] == known_half))
    return [
        Candidate(first, second, lexicon.phrase(first, second), 1, False, SPLIT_COST, first == known_half)
        for first, second in best[:SPLITS]
    ]
