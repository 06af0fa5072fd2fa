"""Cuts Chinese and Japanese into words, by labelling each character as a word's beginning, middle, end or whole."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from lexling.arrays import Bools, Floats, Ints, expand_ranges
from lexling.cjk.characters import Characters
from lexling.cjk.features import BEGIN, LABELS, SINGLE, WINDOW, WordFacts, template_keys, template_values
from lexling.cjk.units import Units
from lexling.models.linear import SequenceLabeller
from lexling.models.store import Model, load_model
from lexling.text.tokens import unspaced_words
from lexling.text.words import accent_spellings

STRETCH = 64  # a run without punctuation is decoded in stretches of about this many characters
PLACES_AT_ONCE = 8192


class Segmenter:
    def __init__(self, model: Model) -> None:
        self.characters = Characters(model.part("characters"))
        self._words = WordFacts(model.part("words"))
        self._labeller = SequenceLabeller(model.part("labeller"))

    def cut(self, pieces: Sequence[Sequence[str]], whole_words: frozenset[str] = frozenset()) -> list[list[str]]:
        """Each paragraph's pieces (see `Units`), with its runs of letters cut into words."""
        units = Units(pieces, self.characters)
        firsts, ends = _find_whole_words(units, whole_words)
        units.must_cut[firsts] = units.must_cut[ends] = True
        cuts = self.word_starts(units)
        cuts[expand_ranges(firsts + 1, ends)[1]] = False
        cut_units = np.flatnonzero(cuts)
        text, edges = units.text, np.append(0, units.ends)[cut_units].tolist()
        words = [text[start:end] for start, end in pairwise(edges)]
        bounds = np.searchsorted(cut_units, units.paragraph_bounds).tolist()
        return [words[first:end] for first, end in pairwise(bounds)]

    def word_starts(self, units: Units) -> Bools:
        """Whether a word begins at each unit, and True for the end of the text."""
        scores = self._scores(units)
        labels = self._labeller.decode(scores, _sequence_bounds(units.must_cut, scores))
        starts: Bools = np.append((labels == BEGIN) | (labels == SINGLE), True) | units.must_cut
        return starts

    def _scores(self, units: Units) -> Floats:
        values = template_values(units, self._words)
        scores = np.zeros((values.shape[1] + len(WINDOW), len(LABELS)), np.float32)
        for start in range(0, values.shape[1], PLACES_AT_ONCE):
            keys = template_keys(values[:, start : start + PLACES_AT_ONCE])
            windows = self._labeller.weights.scores(keys).reshape(-1, len(WINDOW), len(LABELS))
            for shift in range(len(WINDOW)):
                scores[start + shift : start + shift + len(windows)] += windows[:, shift]
        return scores[units.places - WINDOW.start]


def _sequence_bounds(must_cut: Bools, scores: Floats) -> Ints:
    """Decoding takes a step for each character of the longest sequence, so cut long ones where a word surely starts."""
    bounds = np.flatnonzero(must_cut)
    owners, numbers = expand_ranges(np.ones(len(bounds) - 1, np.int64), np.maximum(np.diff(bounds) // STRETCH, 1))
    if not len(owners):
        return bounds
    stretches = (bounds[owners] + numbers * STRETCH)[:, None] + np.arange(-STRETCH // 2, STRETCH // 2)
    near = scores[stretches]
    sureness = 2 * (near[..., BEGIN] + near[..., SINGLE]) - near.sum(axis=-1)
    return np.union1d(bounds, stretches[np.arange(len(stretches)), sureness.argmax(axis=1)])


@lru_cache(maxsize=8)
def _whole_word_pattern(words: frozenset[str]) -> re.Pattern[str] | None:
    spellings = {spelling for word in unspaced_words(words) if len(word) > 1 for spelling in accent_spellings(word)}
    longest_first = sorted(spellings, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE) if longest_first else None


def _find_whole_words(units: Units, words: frozenset[str]) -> tuple[Ints, Ints]:
    """The first unit of each occurrence of these words, and the unit after its last."""
    pattern = _whole_word_pattern(words)
    spans: list[tuple[int, int]] = []
    if pattern:
        edges = np.append(0, units.ends)[units.paragraph_bounds].tolist()
        spans = [match.span() for start, end in pairwise(edges) for match in pattern.finditer(units.text, start, end)]
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    firsts, lasts = np.searchsorted(units.ends, starts, side="right"), np.searchsorted(units.ends, ends)
    aligned = (units.starts[firsts] == starts) & (units.ends[lasts] == ends)
    return firsts[aligned], lasts[aligned] + 1


@cache
def segmenter(language: str) -> Segmenter:
    return Segmenter(load_model(f"cjk/segmenter-{language}"))
