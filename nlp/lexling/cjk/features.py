"""The segmenter's features: character n-grams, character types and dictionary matches.

A template reads one value at each place. That value has weights for the labels of all the places in a window
around it, so an n-gram is looked up once, however many characters it is context for.
"""

from collections.abc import Iterator

import numpy as np

from lexling.arrays import Array, Hashes, Ints
from lexling.cjk.characters import text_of
from lexling.cjk.units import Units
from lexling.models.hashing import SpanHasher, combine
from lexling.models.store import Model
from lexling.models.table import HashTable

BEGIN, MIDDLE, END, SINGLE = LABELS = range(4)
WINDOW = range(-2, 6)
SHORT_WORD, LONGEST_WORD = 4, 10
FACT_BITS = 16

# Each template, and the offsets from its place at which it has weights.
TEMPLATES = {
    "unigram": range(-2, 3),
    "bigram": range(2),
    "trigram": range(3),
    "types": range(-1, 4),
    **{f"word{length}": range(-1, length + 1) for length in range(1, SHORT_WORD + 1)},
    "long word start": range(-1, SHORT_WORD + 1),
    "long word end": range(SHORT_WORD + 2),  # read SHORT_WORD places before the word's last character
}


class WordFacts:
    """Sixteen bits about each known word: how common it is, what kind of word, and how the treebank cuts it."""

    def __init__(self, model: Model) -> None:
        self.table, self.facts = HashTable(model), model["facts"]

    def matches(self, units: Units) -> Iterator[tuple[int, Ints, Ints]]:
        """For each length: the units at which a known word starts, and the word's slot."""
        hasher = SpanHasher(text_of(units.symbols[units.places]))
        starts: Ints = np.arange(len(units.places))
        for length in range(1, LONGEST_WORD + 1):
            if not len(starts):
                return
            found, slots, _ = self.table.probe(hasher.hash(starts, starts + length))
            yield length, starts[found], slots[found]
            starts = starts[~units.must_cut[starts + length]]


def _trigrams(values: Array) -> tuple[Array, Array]:
    """Pack each value with the next, and with the next two. A symbol takes 21 bits."""
    pairs = values.copy()
    pairs[:-1] |= values[1:] << np.uint64(21)
    triples = pairs.copy()
    triples[:-2] |= values[2:] << np.uint64(42)
    return pairs, triples


def template_values(units: Units, words: WordFacts) -> Hashes:
    """A row for each of TEMPLATES, with its value at each place."""
    values = np.zeros((len(TEMPLATES), len(units.symbols)), np.uint64)
    unigrams, bigrams, trigrams, types, *short_words, long_starts, long_ends = values
    unigrams[:] = units.symbols
    bigrams[:], trigrams[:] = _trigrams(units.symbols)
    types[:] = _trigrams(units.types)[1]
    for length, starts, slots in words.matches(units):
        facts = words.facts[slots].astype(np.uint64)
        places = units.places[starts]
        if length <= SHORT_WORD:
            short_words[length - 1][places] = facts
        else:
            places, facts = places[facts > 0], facts[facts > 0] | np.uint64(length << FACT_BITS)
            long_starts[places] = long_ends[places + length - 1 - SHORT_WORD] = facts
    return values


def template_keys(values: Hashes) -> Hashes:
    return combine(np.arange(len(values))[:, None], values)
