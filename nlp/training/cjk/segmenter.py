"""Train a segmenter on a treebank."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from lexling.arrays import Array, Bools, Hashes, Ints, bounds_of
from lexling.cjk.characters import Characters, Type, text_of
from lexling.cjk.features import (
    BEGIN,
    END,
    FACT_BITS,
    LABELS,
    LONGEST_WORD,
    MIDDLE,
    SINGLE,
    TEMPLATES,
    WINDOW,
    WordFacts,
    template_values,
)
from lexling.cjk.units import Units
from lexling.models.hashing import code_points, combine, hash_words
from lexling.models.linear import ABSENT, LinearWeights
from lexling.models.store import Model, nest
from lexling.models.table import build_table
from lexling.text.tokens import rough_pieces
from training.cjk.treebank import Sentence
from training.cjk.word_facts import COUNT, FREQUENCY, LISTING, PART, USAGE
from training.linear import Schedule, build_weights, train_labeller

FOLDS = 10
WEIGHT_STEP = 0.07
LEAST_WEIGHT = 0.2  # an n-gram whose weights all lie closer together is dropped

_LENGTH = 0xF << FACT_BITS
_EVERYTHING = 2**64 - 1
# Few words share all their facts, so weights are learned for parts of them, and added up in the finished model.
_FACETS = (USAGE | LISTING | _LENGTH, FREQUENCY | LISTING, PART | LISTING, COUNT | FREQUENCY)


def gold_cuts(units: Units, sentences: Sequence[Sentence]) -> Bools:
    """Whether a word begins at each unit, and True for the end of the text."""
    word_starts = [0, *accumulate(len("".join(word.form.split())) for s in sentences for word in s.words)]
    cuts: Bools = np.isin(bounds_of(units.ends - units.starts), word_starts) | units.must_cut
    return cuts


def _usage(uses: Array, occurrences: Array) -> Array:
    """Sort strings by how often they occur in the treebank, and how often as a word."""
    share, once = uses / np.maximum(occurrences, 1), occurrences == 1
    cases = [occurrences == 0, once & (uses == 0), uses == 0, once, share < 0.3, share < 0.65, share < 0.9]
    return np.select(cases, range(len(cases)), len(cases)).astype(np.uint16)


class Trainer:
    """Each sentence sees only how the other folds use a word, since new text is not in the treebank either."""

    def __init__(self, sentences: Sequence[Sentence], characters: Characters, facts: Mapping[str, int]) -> None:
        self.units = units = Units([rough_pieces(sentence.text) for sentence in sentences], characters)
        self.cuts = gold_cuts(units, sentences)
        self.sentence_numbers = np.repeat([s.number for s in sentences], np.diff(units.paragraph_bounds))
        self.folds = self.sentence_numbers % FOLDS
        symbols, edges = text_of(units.symbols[units.places]), np.flatnonzero(self.cuts).tolist()
        seen = (symbols[start:end] for start, end in pairwise(edges))
        words = [word for word in dict.fromkeys(chain(facts, seen)) if 0 < len(word) <= LONGEST_WORD]
        types = characters.types(code_points("".join(words)))
        spelled = np.minimum.reduceat(types, bounds_of(np.array([len(word) for word in words]))[:-1]) >= Type.DIGIT
        words = [word for word, kept in zip(words, spelled, strict=True) if kept]
        self.table, slots = build_table(hash_words(words))
        self.listed = np.zeros(len(self.table["cells"]), np.uint16)
        self.listed[slots] = [facts.get(word, 0) for word in words]
        self.uses, self.occurrences = self._count_uses()

    def _count_uses(self) -> tuple[Array, Array]:
        """By fold and slot: in how many sentences a string is a word, and in how many it occurs."""
        uses, occurrences = np.zeros((2, FOLDS, len(self.listed)), np.float32)
        before = bounds_of(self.cuts)
        for length, starts, slots in WordFacts(Model(self.table | {"facts": self.listed})).matches(self.units):
            whole = self.cuts[starts] & self.cuts[starts + length] & (before[starts + length] - before[starts] == 1)
            pairs = self.sentence_numbers[starts] * len(self.listed) + slots
            for counts, counted in ((occurrences, pairs), (uses, pairs[whole])):
                numbers, distinct_slots = np.divmod(np.unique(counted), len(self.listed))
                np.add.at(counts, (numbers % FOLDS, distinct_slots), 1)
        return uses, occurrences

    def word_facts(self, without_fold: int | None = None) -> dict[str, Array]:
        others = np.arange(FOLDS) != without_fold
        uses, occurrences = self.uses[others].sum(axis=0), self.occurrences[others].sum(axis=0)
        known = (self.listed > 0) | (uses > 0)
        return self.table | {"facts": (self.listed | _usage(uses, occurrences)) * known}

    def values(self) -> Hashes:
        values = np.zeros((len(TEMPLATES), len(self.units.symbols)), np.uint64)
        for fold in range(FOLDS):
            places = self.units.places[self.folds == fold]
            values[:, places] = template_values(self.units, WordFacts(Model(self.word_facts(fold))))[:, places]
        margins = self.units.symbols == 0
        values[:, margins] = template_values(self.units, WordFacts(Model(self.word_facts())))[:, margins]
        return values

    def train(self, schedule: Schedule, without: Sequence[str] = ()) -> dict[str, Array]:
        """The arrays of a `Segmenter`, but for its characters. The templates in `without` get no weights."""
        values, must_cut = self.values(), self.units.must_cut
        values[[name in without for name in TEMPLATES]] = 0
        free = np.flatnonzero(~(must_cut[:-1] & must_cut[1:]))  # punctuation teaches nothing
        places = self.units.places[free]
        keys = [
            _feature_keys(number, facet, offset, values[number, places - offset])
            for number, (name, offsets) in enumerate(TEMPLATES.items())
            for facet in _facets(name)
            for offset in offsets
        ]
        first, last = self.cuts[free], self.cuts[free + 1]
        labels = np.select([first & last, first, last], [SINGLE, BEGIN, END], MIDDLE)
        bounds = np.append(np.flatnonzero(must_cut[free]), len(free))
        allowed = np.eye(len(LABELS), dtype=bool)[labels]
        labeller = train_labeller(np.stack(keys), bounds, allowed, _possible_transitions(), schedule=schedule)
        words = self.word_facts()
        weights = _pack_windows(LinearWeights(Model(labeller)), values, words["facts"])
        return nest("words", words) | nest("labeller", weights | {"transitions": labeller["transitions"]})


def _possible_transitions() -> Bools:
    edge = len(LABELS)
    closes, opens = np.isin(range(edge + 1), [END, SINGLE, edge]), np.isin(range(edge + 1), [BEGIN, SINGLE, edge])
    possible: Bools = closes[:, None] == opens
    return possible


def _facets(template: str) -> Sequence[int]:
    return _FACETS if "word" in template else [_EVERYTHING]


def _feature_keys(template: int, facet: int, offset: int, values: Hashes) -> Hashes:
    keys = combine(hash_words([f"{template} {facet} {offset}"]), values & np.uint64(facet))
    return np.where(values > 0, keys, ABSENT)


def _possible_values(template: str, seen: Hashes, facts: Ints) -> Hashes:
    if "word" not in template:
        return np.unique(seen)
    distinct = np.unique(facts).astype(np.uint64)
    if "long" not in template:
        return distinct
    return (distinct | np.unique(seen[seen > 0] & np.uint64(_LENGTH))[:, None]).ravel()


def _pack_windows(weights: LinearWeights, values: Hashes, facts: Ints) -> dict[str, Array]:
    """Gather the weights that each value has at all its offsets into one row."""
    keys, rows = [], []
    for number, (name, offsets) in enumerate(TEMPLATES.items()):
        distinct = _possible_values(name, values[number], facts)
        windows = np.zeros((len(distinct), len(WINDOW), len(LABELS)), np.float32)
        for offset in offsets:
            parts = np.stack([_feature_keys(number, facet, offset, distinct) for facet in _facets(name)])
            windows[:, offset - WINDOW.start] = weights.scores(parts)
        windows -= np.sort(windows)[..., 1:2]  # only differences between labels count, and zeros compress
        kept = np.ptp(windows, axis=2).max(axis=1) >= LEAST_WEIGHT
        keys.append(combine(np.array([number]), distinct[kept]))
        rows.append(windows[kept].reshape(-1, len(WINDOW) * len(LABELS)))
    return build_weights(np.concatenate(keys), np.concatenate(rows), WEIGHT_STEP)
