"""The error model: how likely a writer who slips is to turn one word into another."""

import math
from collections.abc import Callable
from functools import cached_property

from lexling.arrays import Floats

OMIT, INSERT, REPLACE, SWAP = range(4)
SYMBOLS = 32
WORD_START = "^"
MOST_EXPLAINED, USUAL_COST = 2, 6.0

Edit = tuple[int, int, int]  # its kind and two letters: before and omitted, before and inserted, old and new, or a pair


def symbol(letter: str) -> int:
    return ord(letter) - 96 if "a" <= letter <= "z" else {WORD_START: 0, "'": 27, " ": 28}.get(letter, 29)


class ErrorModel:
    def __init__(self, costs: Floats) -> None:
        """`costs[edit]` is the negative log probability of an edit, where a word allows it."""
        self._costs: list[list[list[float]]] = costs.tolist()

    @cached_property
    def _distance(self) -> Callable[[str, str], int]:
        from rapidfuzz.distance.OSA import distance  # text without a doubtful word never pays for the import

        return distance

    def cost(self, right: str, wrong: str, edits: int) -> float:
        """The cost of a misspelling that is known to be that many edits away."""
        return self.explain(right, wrong, edits)[0] if edits <= MOST_EXPLAINED else edits * USUAL_COST

    def explain(self, right: str, wrong: str, most: int, before: str = WORD_START) -> tuple[float, tuple[Edit, ...]]:
        """The likeliest way from `right` to `wrong` in at most that many edits, and its cost; infinite if none."""
        if right == wrong:
            return 0.0, ()
        best: tuple[float, tuple[Edit, ...]] = (math.inf, ())
        if not most or abs(len(right) - len(wrong)) > most:
            return best
        same = 0
        for old, new in zip(right, wrong, strict=False):
            if old != new:
                break
            same += 1
        before, right, wrong = right[same - 1] if same else before, right[same:], wrong[same:]
        steps = []
        if right:
            steps.append((OMIT, before, right[0], right[1:], wrong, right[0]))
        if wrong:
            steps.append((INSERT, before, wrong[0], right, wrong[1:], before))
        if right and wrong:
            steps.append((REPLACE, right[0], wrong[0], right[1:], wrong[1:], right[0]))
            if len(right) > 1 and right[1::-1] == wrong[:2]:
                steps.append((SWAP, right[0], right[1], right[2:], wrong[2:], right[1]))
        for kind, first, second, rest_right, rest_wrong, last in steps:
            if self._distance(rest_right, rest_wrong) < most:
                rest, edits = self.explain(rest_right, rest_wrong, most - 1, last)
                a, b = symbol(first), symbol(second)
                if (cost := rest + self._costs[kind][a][b]) < best[0]:
                    best = cost, ((kind, a, b), *edits)
        return best
