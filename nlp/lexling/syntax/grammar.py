"""A probabilistic context-free grammar, decoded by CKY.

Symbols are of two sorts. A *growing* symbol is a head word with the dependents that it has so far; a *finished* one is
a whole phrase in a role. A binary rule rewrites a growing symbol as a growing and a finished one, and a unary rule
rewrites a finished symbol as a growing one. Terminals are growing symbols.
"""

import numpy as np

from lexling.arrays import Bools, Floats, Ints
from lexling.models.store import Model

IMPOSSIBLE = np.float32(-np.inf)
BEAM = 11.0  # a symbol that scores this much less than the best over its span is dropped


class Rules:
    """Rules sorted by their parent, with log probabilities."""

    def __init__(self, model: Model) -> None:
        self.parents, self.scores = model["parents"].astype(np.intp), model["scores"]
        self.children = model["children"].astype(np.intp)  # a row for each place on the right-hand side

    def of(self, parent: int) -> slice:
        return slice(*np.searchsorted(self.parents, (parent, parent + 1)).tolist())

    def best_by_parent(self, rules: Ints, scores: Floats, cells: Floats) -> None:
        """Write the best of the columns of `scores`, one for each of these rules, into its parent's column."""
        parents = self.parents[rules]
        firsts = np.flatnonzero(np.concatenate(([True], parents[1:] != parents[:-1])))
        if len(rules):
            cells[:, parents[firsts]] = np.maximum.reduceat(scores + self.scores[rules], firsts, axis=1)


class Grammar:
    """Symbols below `growing` are growing ones. Each symbol has a class, for which a span can have a score."""

    def __init__(self, model: Model) -> None:
        self.binary, self.unary = Rules(model.part("binary")), Rules(model.part("unary"))
        self.classes, self.start_scores = model["classes"].astype(np.intp), model["start_scores"]
        self.growing: int = model.meta["growing"]


class Chart:
    """The best score of each symbol over each of the given spans, which are sorted by width, words first."""

    def __init__(self, grammar: Grammar, terminals: Ints, starts: Ints, ends: Ints, class_scores: Floats) -> None:
        self._grammar, self._starts, self._ends, size = grammar, starts, ends, len(terminals)
        self._rows = np.full((size + 1, size + 1), -1)
        self._rows[starts, ends] = np.arange(len(starts))
        self._bare = np.full((len(starts), len(grammar.classes)), IMPOSSIBLE)  # without the span's own score
        self._bare[np.arange(size), terminals] = 0
        self._cells = np.empty_like(self._bare)
        # Every way of making a span from two others, grouped by span.
        wholes, middles = np.nonzero((self._rows[starts] >= 0) & (self._rows[:, ends].T >= 0))
        lefts, rights = self._rows[starts[wholes], middles], self._rows[middles, ends[wholes]]
        edges = np.searchsorted(ends - starts, np.arange(1, size + 2))
        spans, ways = edges.tolist(), np.searchsorted(wholes, edges).tolist()
        for width in range(size):
            rows, part = slice(*spans[width : width + 2]), slice(*ways[width : width + 2])
            scores = class_scores[rows][:, grammar.classes]
            if part.stop > part.start:
                self._combine(wholes[part], lefts[part], rights[part])
            self._finish(self._bare[rows], scores.max(axis=0, initial=IMPOSSIBLE) > IMPOSSIBLE)
            scores += self._bare[rows]
            floors = scores.max(axis=1, keepdims=True, initial=IMPOSSIBLE) - (BEAM if 0 < width < size - 1 else np.inf)
            self._cells[rows] = np.where(scores >= floors, scores, IMPOSSIBLE)

    def _combine(self, wholes: Ints, lefts: Ints, rights: Ints) -> None:
        binary, left, right = self._grammar.binary, self._cells[lefts], self._cells[rights]
        on_left, on_right = binary.children
        rules = np.flatnonzero((left.max(axis=0) > IMPOSSIBLE)[on_left] & (right.max(axis=0) > IMPOSSIBLE)[on_right])
        firsts = np.flatnonzero(np.concatenate(([True], wholes[1:] != wholes[:-1])))
        scores = left.take(on_left[rules], axis=1) + right.take(on_right[rules], axis=1)
        best = np.stack([scores[a:b].max(axis=0) for a, b in zip(firsts, [*firsts[1:], None], strict=True)])
        cells = self._bare[wholes[firsts]]
        binary.best_by_parent(rules, best, cells)
        self._bare[wholes[firsts]] = cells

    def _finish(self, cells: Floats, wanted: Bools) -> None:
        unary = self._grammar.unary
        rules = np.flatnonzero(
            wanted[unary.parents] & (cells.max(axis=0, initial=IMPOSSIBLE) > IMPOSSIBLE)[unary.children[0]]
        )
        unary.best_by_parent(rules, cells[:, unary.children[0, rules]], cells)

    def best_tree(self) -> list[tuple[int, int]] | None:
        """For each word, its head (-1 for the root) and the class of its finished phrase. None if there is no tree."""
        whole = self._rows[0, -1]
        scores = self._cells[whole] + self._grammar.start_scores
        if whole < 0 or scores.max() == IMPOSSIBLE:
            return None
        arcs: dict[int, tuple[int, int]] = {}
        symbol = int(scores.argmax())
        root = self._head(whole, symbol, arcs)
        arcs[root] = -1, self._grammar.classes[symbol]
        return [arcs[word] for word in range(len(arcs))]

    def _head(self, row: int, symbol: int, arcs: dict[int, tuple[int, int]]) -> int:
        """Follow the best derivation of a symbol over a span, note its arcs, and return its head word."""
        grammar, start, end = self._grammar, int(self._starts[row]), int(self._ends[row])
        if end - start == 1:
            return start
        if symbol >= grammar.growing:
            rules = grammar.unary.of(symbol)
            below = grammar.unary.children[0, rules]
            symbol = below[(self._bare[row, below] + grammar.unary.scores[rules]).argmax()]
        rules, middles = grammar.binary.of(symbol), np.flatnonzero((self._rows[start] >= 0) & (self._rows[:, end] >= 0))
        lefts, rights = self._rows[start, middles], self._rows[middles, end]
        on_left, on_right = grammar.binary.children[:, rules]
        scores = (
            self._cells[lefts[:, None], on_left] + self._cells[rights[:, None], on_right] + grammar.binary.scores[rules]
        )
        way, rule = divmod(int(scores.argmax()), scores.shape[1])
        left, right = self._head(lefts[way], on_left[rule], arcs), self._head(rights[way], on_right[rule], arcs)
        head, dependent, finished = (
            (left, right, on_right[rule]) if on_left[rule] < grammar.growing else (right, left, on_left[rule])
        )
        arcs[dependent] = head, grammar.classes[finished]
        return head
