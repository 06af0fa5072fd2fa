"""The beam search. It extends partial translations a phrase at a time, a whole stack in each numpy call.

Stack `k` holds the translations that cover `k` source units. Every score is relative to the best that the covered
units could have earned, so that translations of different units compete fairly.
"""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, Ints
from lexling.lm.ngrams import UNKNOWN
from lexling.translation.candidates import Feature
from lexling.translation.direction import Direction, blend_of
from lexling.translation.keys import LITERALS, MOVABLE_MARKS, QUESTION
from lexling.translation.options import WIDTH, Options
from lexling.translation.reordering import REACH, jump_scores, word_traits
from lexling.translation.units import Unit

BEAM = 20  # translations that are extended from each stack
ARCS = 200  # extensions that the language models score for each stack
CONTEXT = 3
ESTIMATE_SHARE = 0.75  # of a phrase's cost without context, which is nearly always too high
_WINDOW = np.arange(CONTEXT + 1)
_MIXERS = np.array([0x2545F4914F6CDD1D, 0x1B873593CC9E2D51, 0x27D4EB2F165667C5, 0x165667B19E3779F9])


class Path(NamedTuple):
    score: float
    arcs: list[int]  # in the order of the translation


def walls_of(units: Sequence[Unit]) -> Ints:
    """For each unit, the next place that no reordering crosses: markup, brackets, quotes and the sentence's ends."""
    fixed = [
        not (u.is_word or u.key in LITERALS or u.key in MOVABLE_MARKS) or u.key in (QUESTION, *".?!") for u in units
    ]
    walls = [p for p in range(1, len(units)) if fixed[p - 1] or fixed[p] or units[p].after_markup] + [len(units)]
    return np.array(walls)[np.searchsorted(walls, np.arange(len(units)), "right")]


class Search:
    """The graph of translations of up to `units.LONGEST_PART` units. Arc 0 is the empty translation."""

    def __init__(self, direction: Direction, units: Sequence[Unit]) -> None:
        self.units, self.options = units, Options(direction, units)
        self._models = list(zip(direction.models, self.options.model_ids, strict=True))
        self._weights = blend_of(len(units)) @ direction.weights
        traits = word_traits([unit.key for unit in units], direction.source.words)
        self._jumps = jump_scores(direction.glossary.model[f"{direction.glossary.name}.jumps"], traits)
        size = (len(units) + 1) * ARCS
        self._scores, self._model_scores = np.zeros(size), np.zeros((size, 2))
        self._open_odds = np.zeros(size)  # of all the jumps that are open to an arc, which make its own a probability
        self._parents, self._choices, self._covered, self._ends, self._rivals = np.zeros((5, size), np.int64)
        self._contexts = np.zeros((size, CONTEXT), np.intp)
        self._prepare()
        self._best = self._run()

    def _language_scores(self, contexts: Array, choices: Ints) -> tuple[Floats, Array]:
        """What each model makes of each option after its context, and the contexts that result."""
        lengths = self.options.lengths[choices]
        texts = np.concatenate([contexts, self.options.words[choices]], axis=1)
        rows, places = np.nonzero(np.arange(WIDTH) < lengths[:, None])
        ngrams = texts[rows[:, None], places[:, None] + _WINDOW]
        scores = np.zeros((len(choices), 2))
        for number, (model, ids) in enumerate(self._models):
            known = np.where(ngrams < 0, UNKNOWN, ids[ngrams])[:, -model.order :]
            scores[:, number] = np.bincount(rows, model.score(known)[0], len(choices))
        return scores, texts[np.arange(len(choices))[:, None], lengths[:, None] + _WINDOW[:-1]]

    def _prepare(self) -> None:
        options, weights, count = self.options, self._weights, len(self.units)
        starts, ends, places = options.starts, options.ends, np.arange(count + 1)[:, None]
        self._sizes, self._masks = ends - starts, (1 << ends) - (1 << starts)
        self._model_weights = weights[[Feature.SMALL_MODEL, Feature.LARGE_MODEL]]
        alone, _ = self._language_scores(np.full((len(starts), CONTEXT), -1), np.arange(len(starts)))
        self._estimates = ESTIMATE_SHARE * alone @ self._model_weights
        own = options.features @ weights
        inside = (starts <= places[:-1]) & (places[:-1] < ends)
        best = np.where(inside, (own + self._estimates) / self._sizes, -np.inf).max(axis=1)
        moves = weights[Feature.JUMP] * self._jumps + weights[Feature.DISTANCE] * np.abs(places.T[:, :-1] - places)
        # By where the last phrase ended, and by the first unit that is not yet covered.
        self._steps = moves[:, starts] + (own - best @ inside)
        gaps = places[:-1]
        reachable = (starts > gaps) & (ends <= np.minimum(gaps + REACH, walls_of(self.units)[:, None]))
        way_back = moves[ends, gaps].clip(max=0) / 2
        self._outlooks = np.where(starts == gaps, 0, np.where(reachable, way_back, -np.inf)) + self._estimates
        self._firsts = np.searchsorted(starts, np.arange(count + REACH + 1))

    def _base(self, arcs: Ints) -> Floats:
        scores: Floats = self._scores[arcs] - self._weights[Feature.JUMP] * self._open_odds[arcs]
        return scores

    def _extend(self, arcs: Ints) -> tuple[Ints, Ints, Floats]:
        """The most promising pairs of an arc and an option, with their promise."""
        covered = self._covered[arcs]
        gaps = np.bitwise_count(covered ^ (covered + 1)) - 1
        low, high = self._firsts[gaps.min()], self._firsts[int(gaps.max()) + REACH]
        waiting = covered[:, None] >> np.arange(len(self.units)) & 1 == 0
        self._open_odds[arcs] = np.log((np.exp(self._jumps[self._ends[arcs]]) * waiting).sum(axis=1))
        promise = self._base(arcs)[:, None] + self._steps[self._ends[arcs], low:high] + self._outlooks[gaps, low:high]
        cells = np.flatnonzero((covered[:, None] & self._masks[low:high] == 0) & (promise > -np.inf))
        cells = cells[_best(promise.ravel()[cells], ARCS + ARCS // 2)]
        rows, columns = np.divmod(cells, high - low)
        return arcs[rows], columns + low, promise.ravel()[cells]

    def _fill(self, stack: int, parents: Ints, choices: Ints, promise: Floats) -> Ints:
        """Score extensions in full and merge those that will continue alike. Returns the best arcs."""
        model_scores, contexts = self._language_scores(self._contexts[parents], choices)
        fluency = model_scores @ self._model_weights
        scores = self._base(parents) + self._steps[self._ends[parents], choices] + fluency
        covered, ends = self._covered[parents] | self._masks[choices], self.options.ends[choices]
        states = (covered * _MIXERS[0] + ends * _MIXERS[1] + contexts[:, 1:] @ _MIXERS[2:]) * (stack < len(self.units))
        order = np.lexsort((-scores, states))
        arcs = np.empty(len(order), np.int64)
        arcs[order] = stack * ARCS + np.arange(len(order))
        self._scores[arcs], self._model_scores[arcs], self._contexts[arcs] = scores, model_scores, contexts
        self._parents[arcs], self._choices[arcs], self._covered[arcs], self._ends[arcs] = (
            parents,
            choices,
            covered,
            ends,
        )
        same = states[order[1:]] == states[order[:-1]]
        self._rivals[arcs[order[:-1]]] = arcs[order[1:]] * same  # the next best way to the same state
        winners = order[np.append(True, ~same)]
        best: Ints = arcs[winners[_best((promise - self._estimates[choices] + fluency)[winners], BEAM)]]
        return best

    def _run(self) -> int:
        arcs: Array = np.zeros(1, np.int64)
        parents, choices, stacks, promise = arcs[:0], arcs[:0], arcs[:0], arcs[:0]
        for stack in range(1, len(self.units) + 1):
            if len(arcs):
                more = self._extend(arcs)
                parents, choices, promise = map(np.concatenate, zip((parents, choices, promise), more, strict=True))
                stacks = np.concatenate([stacks, stack - 1 + self._sizes[more[1]]])
            due = np.flatnonzero(stacks == stack)
            due, later = due[_best(promise[due], ARCS)], stacks > stack
            arcs = self._fill(stack, parents[due], choices[due], promise[due]) if len(due) else due
            parents, choices, stacks, promise = parents[later], choices[later], stacks[later], promise[later]
        return int(arcs[0])

    def paths(self) -> Iterator[Path]:
        """Every translation in the graph, best first. Different paths may give the same words."""
        parents, rivals, scores = self._parents.tolist(), self._rivals.tolist(), self._scores.tolist()
        waiting: list[tuple[float, int, list[int]]] = [(-scores[self._best], self._best, [])]
        while waiting:
            cost, arc, arcs = heapq.heappop(waiting)
            while arc:
                if rival := rivals[arc]:
                    heapq.heappush(waiting, (cost + scores[arc] - scores[rival], rival, arcs))
                arcs, arc = [arc, *arcs], parents[arc]
            yield Path(-cost, arcs)

    def choices(self, path: Path) -> list[int]:
        """The options that a path takes."""
        choices: list[int] = self._choices[path.arcs].tolist()
        return choices

    def features(self, path: Path) -> Floats:
        choices = self._choices[path.arcs]
        starts, ends = self.options.starts[choices], self._ends[self._parents[path.arcs]]
        features: Floats = self.options.features[choices].sum(axis=0)
        features[[Feature.SMALL_MODEL, Feature.LARGE_MODEL]] = self._model_scores[path.arcs].sum(axis=0)
        features[Feature.JUMP] = (self._jumps[ends, starts] - self._open_odds[self._parents[path.arcs]]).sum()
        features[Feature.DISTANCE] = np.abs(starts - ends).sum()
        return features


def _best(values: Floats, count: int) -> Ints:
    """The places of the greatest values, in no order."""
    return np.argpartition(values, -count)[-count:] if len(values) > count else np.arange(len(values))
