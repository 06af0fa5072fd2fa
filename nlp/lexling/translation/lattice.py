"""The translations that a search found, as a graph whose arcs are options."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexling.arrays import Bools, Floats, Ints
from lexling.translation.candidates import Feature
from lexling.translation.options import Options
from lexling.translation.reordering import BACK
from lexling.translation.table import Phrase


class Step(NamedTuple):
    """Units `start:end` of a sentence, and their translation."""

    start: int
    end: int
    words: Phrase


class Lattice:
    """Arc `n` is the empty translation of sentence `n`. A path is a list of arcs, in the order of the translation."""

    def __init__(self, options: Options, jumps: Floats, most_per_stack: int) -> None:
        self._options, self._jumps, self._roots = options, jumps, len(options.bounds) - 1
        self._count, size = self._roots, options.bounds[-1] * most_per_stack
        self._parents, self._choices, self._rivals = np.zeros((3, size), np.int32)
        self._scores, self._open_odds = np.zeros((2, size), np.float32)
        self._model_scores = np.zeros((2, size), np.float32)
        self._best = np.zeros(self._roots, np.intp)

    def add(self, parents: Ints, choices: Ints, scores: Floats, by_model: Floats, states: Ints) -> tuple[Ints, Bools]:
        """Returns the new arcs, and whether each is the best way to its state. Each links to the next best."""
        arcs = np.arange(self._count, self._count + len(parents))
        new, self._count = slice(self._count, self._count + len(parents)), self._count + len(parents)
        self._parents[new], self._choices[new], self._scores[new] = parents, choices, scores
        self._model_scores[:, new] = by_model
        order = np.lexsort((-scores, states))
        states = states.take(order)
        same, winners = states[1:] == states[:-1], np.ones(len(order), bool)
        self._rivals[new][order[:-1]], winners[order[1:]] = arcs.take(order[1:]) * same, ~same
        return arcs, winners

    def note_odds(self, arcs: Ints, open_odds: Floats) -> None:
        """Those of all the jumps that are open to an arc, which make the odds of one a probability."""
        self._open_odds[arcs] = open_odds

    def finish(self, arcs: Ints) -> None:
        """These are the best ways to the ends of their sentences."""
        self._best[self._options.bounds.searchsorted(self._options.starts[self._choices[arcs]], "right") - 1] = arcs

    def paths(self, sentence: int) -> Iterator[list[int]]:
        """Every translation of a sentence, best first. Different paths may give the same words."""
        parents, rivals, scores = self._parents.item, self._rivals.item, self._scores.item
        waiting: list[tuple[float, int, list[int]]] = [(0, self._best.item(sentence), [])]
        while waiting:
            cost, arc, arcs = heapq.heappop(waiting)
            while arc >= self._roots:
                if rival := rivals(arc):
                    heapq.heappush(waiting, (cost + scores(arc) - scores(rival), rival, arcs))
                arcs, arc = [arc, *arcs], parents(arc)
            yield arcs

    def steps(self, sentence: int, path: list[int], offset: int = 0) -> list[Step]:
        """The sentence's first unit gets the number `offset`."""
        options, choices = self._options, self._choices[path]
        shift = offset - options.bounds[sentence]
        starts, ends = (options.starts[choices] + shift).tolist(), (options.ends[choices] + shift).tolist()
        return list(map(Step, starts, ends, options.phrases(choices)))

    def features(self, sentence: int, path: list[int]) -> Floats:
        options, choices = self._options, self._choices[path]
        ends = np.append(options.bounds[sentence], options.ends[choices[:-1]])
        shifts = options.starts[choices] - ends
        features: Floats = options.features[choices].sum(axis=0)
        features[[Feature.SMALL_MODEL, Feature.LARGE_MODEL]] = self._model_scores[:, path].sum(axis=1)
        features[Feature.JUMP] = (self._jumps[ends, shifts + BACK] - self._open_odds[self._parents[path]]).sum()
        features[Feature.DISTANCE] = np.abs(shifts).sum()
        return features
