"""What the search can know beforehand: the best options of each span, and what each move costs and promises.

Every value is relative to the best that the covered units could have earned, so that translations of different units
compete fairly. A span is known by its size, and by its offset from a gap: the first unit that is not yet translated.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lexling.arrays import Floats, Ints, best_of_each, expand_ranges
from lexling.translation.candidates import Feature
from lexling.translation.direction import Direction, blend_of
from lexling.translation.fluency import Fluency
from lexling.translation.options import NO_CONTEXT, Options
from lexling.translation.reordering import BACK, REACH, SHIFTS, jump_scores, walls_of
from lexling.translation.table import LONGEST_PHRASE
from lexling.translation.units import Unit

CHOICES = 16  # options of each span
ESTIMATE_SHARE = 0.75  # of a phrase's cost without context, which is nearly always too high
WAY_BACK_SHARE = 0.6  # of the cost of jumping straight back to the gap, which later phrases may shorten
SIZES, OFFSETS = np.arange(1, LONGEST_PHRASE + 1), np.arange(REACH)
REACHES = SIZES[:, None] + OFFSETS


def ranks_in(groups: Ints) -> Ints:
    """Each value's number among its equals, in a sorted array."""
    return np.arange(len(groups)) - groups.searchsorted(groups)


class Prospects:
    def __init__(self, direction: Direction, sentences: Sequence[Sequence[Unit]]) -> None:
        self.options = options = Options(direction, sentences)
        self.fluency, self.jumps = Fluency(direction, options), jump_scores(direction, sentences)
        blends = np.array([blend_of(len(units)) for units in sentences])
        self.blends = blends.repeat(np.diff(options.bounds), axis=0)  # by place
        weights = np.einsum("ij,jk->ik", self.blends, direction.weights)
        own_weights, every = weights.take(options.starts, axis=0), np.arange(len(options.starts))
        self.model_weights = own_weights[:, [Feature.SMALL_MODEL, Feature.LARGE_MODEL]].T.copy()
        alone = self.fluency.scores(*self.fluency.opening(NO_CONTEXT, len(every)), every)[0]
        self.estimates = ESTIMATE_SHARE * (alone * self.model_weights).sum(axis=0)
        worth = self._rank_options(np.einsum("ij,ij->i", options.features, own_weights) + self.estimates)
        self._rate_moves(weights, walls_of(sentences), worth)

    def _rank_options(self, values: Floats) -> Floats:
        """List each span's `choices`, and how far each is behind the best. Returns the best values, by span."""
        options, count = self.options, self.options.bounds[-1]
        sizes = options.ends - options.starts
        spans = options.starts * LONGEST_PHRASE + sizes - 1
        kept = best_of_each(spans, values, CHOICES)
        spans, ranks = spans[kept], ranks_in(spans[kept])
        self.choices = np.zeros(((count + REACH) * LONGEST_PHRASE, CHOICES), np.intp)
        self.handicaps = np.full(self.choices.shape, -np.inf, np.float32)
        self.choices[spans, ranks] = kept
        self.handicaps[spans, ranks] = values[kept] - values[self.choices[spans, 0]]
        best, shares = kept[ranks == 0], np.full(count, -np.inf, np.float32)
        owners, covered = expand_ranges(options.starts[best], options.ends[best])
        np.maximum.at(shares, covered, (values[best] / sizes[best]).astype(np.float32)[owners])
        worth = np.full((count + REACH, LONGEST_PHRASE), -np.inf, np.float32)
        worth.flat[spans[ranks == 0]] = values[best] - np.bincount(owners, shares[covered])
        return worth

    def _rate_moves(self, weights: Floats, walls: Ints, worth: Floats) -> None:
        """`moves` and `odds` go by the last phrase's end, the shift to the gap and the offset; the others by gap."""
        bounds, places = self.options.bounds, np.arange(len(walls))[:, None]
        self.jump_weights = weights[:, Feature.JUMP].copy()
        moves = self.jump_weights[:, None] * self.jumps + weights[:, [Feature.DISTANCE]] * np.abs(SHIFTS)
        self.moves = sliding_window_view(moves.astype(np.float32), REACH, axis=1)
        within = places + SHIFTS < bounds[1:].repeat(np.diff(bounds))[:, None] - 1
        self.odds = sliding_window_view(np.exp(self.jumps) * within, 2 * REACH, axis=1)
        ends = places[:, None] + REACHES
        way_back = moves[ends.clip(max=len(walls) - 1), BACK - REACHES.clip(max=REACH)].clip(max=0) * WAY_BACK_SHARE
        reachable = (REACHES <= REACH) & (ends <= walls[:, None, None])
        self.ways_back = np.where(OFFSETS, np.where(reachable, way_back, -np.inf), 0).astype(np.float32)
        self.outlooks = self.ways_back + worth[places[:, None] + OFFSETS, SIZES[:, None] - 1]
