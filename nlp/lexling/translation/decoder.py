"""The beam search. It extends partial translations a phrase at a time, for many sentences in each numpy call.

The stack at a sentence's place `k` has slots for translations that cover `k` of its units: all those before a gap, and
perhaps some of the next few, which are the bits of a pattern. A move takes one to a span. Its promise is the score
that it is likely to reach, with the way back to the gap paid for.
"""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Bools, Floats, Ints, best_of_each, indices
from lexling.translation.direction import Direction
from lexling.translation.fluency import CONTEXT
from lexling.translation.lattice import Lattice
from lexling.translation.options import EDGE
from lexling.translation.prospects import CHOICES, OFFSETS, REACHES, SIZES, Prospects, ranks_in
from lexling.translation.reordering import BACK, REACH
from lexling.translation.table import LONGEST_PHRASE
from lexling.translation.units import Unit

BEAM = 32  # slots in each stack
MOVES = 64  # that are considered for each stack
# Pairs of a move and an option that the language models score for each stack, in a short sentence and in a long one.
ARCS = (176, 72)
MARGIN = 8.0  # by which such a pair may promise less than the best

_MASKS = (1 << REACHES) - (1 << OFFSETS)
# By pattern: the spans that it rules out, the units that it leaves open, and how many it closes at the gap.
_PATTERNS = np.arange(2**REACH)
_CLASHES = np.where(_PATTERNS[:, None, None] & _MASKS, -np.inf, 0).astype(np.float32)
_OPEN = (~_PATTERNS[:, None] >> np.arange(2 * REACH) & 1).astype(np.float32)
_CLOSED = np.bitwise_count(_PATTERNS ^ (_PATTERNS + 1)).astype(np.intp) - 1
# The moves into a stack are numbered by size, by rank in the earlier stack, and by offset.
_MOVE_SIZES, _MOVE_RANKS, _MOVE_OFFSETS = np.indices((LONGEST_PHRASE, BEAM, REACH)).reshape(3, -1)
_MOVE_SLOTS = _MOVE_RANKS - (_MOVE_SIZES + 1) * BEAM
_MOVE_SHAPES = _MOVE_SIZES * REACH + _MOVE_OFFSETS
_MOVE_SPANS = _MOVE_OFFSETS * LONGEST_PHRASE + _MOVE_SIZES
# The columns of a state. All but the arc and the oldest word decide how a translation can go on.
_ARC, _GAP, _PATTERN, _END, _CONTEXT = range(5)
_MIXERS = np.array([0, 1, 0x2545F4914F6CDD1D, 0x1B873593CC9E2D51, 0, 0x27D4EB2F165667C5, 0x165667B19E3779F9])


class _Search:
    def __init__(self, prospects: Prospects) -> None:
        self._prospects, self.lattice = prospects, Lattice(prospects.options, prospects.jumps, max(ARCS))
        self._arcs = np.rint(prospects.blends @ ARCS).astype(np.intp)
        places = prospects.options.bounds[-1] + LONGEST_PHRASE  # the first stacks look back at empty ones
        self._states = np.zeros((places * BEAM, _CONTEXT + CONTEXT), np.intp)
        self._penalties = np.zeros((2, CONTEXT + 1, places * BEAM), np.float32)
        self._promises = np.full((places, BEAM, LONGEST_PHRASE, REACH), -np.inf, np.float32)

    def open(self, stacks: Ints) -> None:
        words, penalties = self._prospects.fluency.opening(EDGE, len(stacks))
        states = np.column_stack([np.arange(len(stacks)), stacks, np.zeros_like(stacks), stacks, words])
        self._keep(stacks * BEAM, states, penalties, np.zeros(len(stacks), np.float32))

    def _keep(self, slots: Ints, states: Ints, penalties: Floats, scores: Floats) -> None:
        """Put translations into their stacks, with the promise of every move from them."""
        prospects, gaps, patterns, ends = self._prospects, states[:, _GAP], states[:, _PATTERN], states[:, _END]
        shifts = gaps - ends + BACK
        open_odds = np.log((prospects.odds[ends, shifts] * _OPEN.take(patterns, axis=0)).sum(axis=1))
        moves = prospects.moves[ends, shifts] + (scores - prospects.jump_weights.take(ends) * open_odds)[:, None]
        promises = prospects.outlooks.take(gaps, axis=0) + _CLASHES.take(patterns, axis=0) + moves[:, None]
        self._promises.reshape(-1, LONGEST_PHRASE, REACH)[slots] = promises
        self._states[slots], self._penalties[..., slots] = states, penalties
        self.lattice.note_odds(states[:, _ARC], open_odds)

    def _extensions(self, stacks: Ints) -> tuple[Ints, Ints, Ints, Ints, Floats]:
        """The best ways into some stacks: the stack's number, the slot left, the span's shape, option and promise."""
        promises = self._promises[stacks[:, None] - SIZES, :, SIZES - 1].reshape(len(stacks), -1)
        moves = promises.argpartition(-MOVES)[:, -MOVES:]
        slots = _MOVE_SLOTS.take(moves) + stacks[:, None] * BEAM
        spans = self._states[slots, _GAP] * LONGEST_PHRASE + _MOVE_SPANS.take(moves)
        promises = promises[(rows := np.arange(len(stacks)))[:, None], moves]
        least = promises.max(axis=1) - MARGIN
        promises = (self._prospects.handicaps.take(spans, axis=0) + promises[..., None]).reshape(len(stacks), -1)
        least = np.maximum(np.sort(promises)[rows, -1 - self._arcs.take(stacks)], least)
        cells = indices((promises > least[:, None]).ravel())
        chosen, ranks = np.divmod(cells, CHOICES)
        choices = self._prospects.choices.take(spans.take(chosen) * CHOICES + ranks)
        return chosen // MOVES, slots.take(chosen), _MOVE_SHAPES.take(moves.take(chosen)), choices, promises.take(cells)

    def fill(self, stacks: Ints, is_last: Bools) -> None:
        """Score the extensions in full, merge those that will continue alike, and keep the best."""
        prospects, (owners, slots, shapes, choices, promises) = self._prospects, self._extensions(stacks)
        states, penalties = self._states.take(slots, axis=0), self._penalties.take(slots, axis=2)
        by_model, states[:, _CONTEXT:], penalties = prospects.fluency.scores(states[:, _CONTEXT:], penalties, choices)
        done, some_are_done = is_last.take(owners), is_last.any()
        if some_are_done:
            by_model[1] += prospects.fluency.closing(states[:, _CONTEXT:]) * done
        small, large = by_model * prospects.model_weights.take(choices, axis=1)
        promises += small + large - prospects.estimates.take(choices)
        scores = promises - prospects.ways_back.take(states[:, _GAP] * _MASKS.size + shapes)
        patterns = states[:, _PATTERN] | _MASKS.take(shapes)
        closed = _CLOSED.take(patterns)
        states[:, _GAP] += closed
        states[:, _PATTERN], states[:, _END] = patterns >> closed, prospects.options.ends.take(choices)
        alike = np.where(done, owners, states @ _MIXERS)
        states[:, _ARC], winners = self.lattice.add(states[:, _ARC], choices, scores, by_model, alike)
        if some_are_done:
            self.lattice.finish(states[winners & done, _ARC])
        best = indices(winners & ~done)
        best = best.take(best_of_each(owners.take(best), promises.take(best), BEAM))
        slots = stacks.take(owners.take(best)) * BEAM + ranks_in(owners.take(best))
        self._keep(slots, states.take(best, axis=0), penalties.take(best, axis=2), scores.take(best))


def decode(direction: Direction, sentences: Sequence[Sequence[Unit]]) -> Lattice:
    """What it finds for one sentence does not depend on the others."""
    search = _Search(prospects := Prospects(direction, sentences))
    stacks, lasts = prospects.options.bounds[:-1], prospects.options.bounds[1:] - 1
    search.open(stacks)
    while (going_on := stacks < lasts).any():
        stacks, lasts = stacks[going_on] + 1, lasts[going_on]
        search.fill(stacks, stacks == lasts)
    return search.lattice
