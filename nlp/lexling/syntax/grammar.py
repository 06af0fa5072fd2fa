"""A probabilistic context-free grammar, decoded by CKY.

Symbols are of two sorts. A *growing* symbol is a head word with the dependents that it has so far; a *finished* one is
a whole phrase in a role. A binary rule rewrites a growing symbol as a growing and a finished one, and a unary rule
rewrites a finished symbol as a growing one. Terminals are growing symbols.

Of a thousand symbols, about eight survive over a span, so the chart is made of lists rather than arrays.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import inf
from typing import NamedTuple, TypeAlias

from lexling.arrays import Array
from lexling.models.store import Model

IMPOSSIBLE = -inf
BEAM = 11.0  # a symbol that scores this much less than the best over its span is dropped

# How a symbol came about: a word's number, or a head's history with a dependent's symbol and history.
History: TypeAlias = "int | tuple[History, int, History]"
Item = tuple[int, float, History]  # a symbol, with its best score over a span
Best = dict[int, tuple[float, History]]  # by symbol


class Cell(NamedTuple):
    growing: list[Item]
    finished: list[Item]


class Grammar:
    """Each symbol has a class, for which a span can have a score. Rules are unpacked when they are first needed."""

    def __init__(self, model: Model) -> None:
        self._binary, self._unary = model.part("binary"), model.part("unary")
        self._classes: list[int] = model["classes"].tolist()
        self._start_scores: list[float] = model["start_scores"].tolist()
        self._extensions, self._endings = cache(self._read_extensions), cache(self._read_endings)

    def _read_extensions(self, head: int, side: int) -> dict[int, list[tuple[int, float]]]:
        """By the symbol that it takes: what a growing symbol on the left (0) or right (1) becomes, at what score."""
        children, found = self._binary["children"], dict[int, list[tuple[int, float]]]()
        rules = (children[side] == head).nonzero()[0]
        for dependent, outcome in zip(children[1 - side, rules].tolist(), _outcomes(self._binary, rules), strict=True):
            found.setdefault(dependent, []).append(outcome)
        return found

    def _read_endings(self, head: int) -> list[tuple[int, int, float]]:
        """The finished symbols that a growing one can become, each with its class and the rule's score."""
        outcomes = _outcomes(self._unary, self._unary["children"][0] == head)
        return [(parent, self._classes[parent], score) for parent, score in outcomes]

    def _extend(self, heads: list[Item], side: int, dependents: list[Item], best: Best) -> None:
        for head, head_score, head_history in heads:
            rules = self._extensions(head, side)
            for dependent, dependent_score, history in dependents:
                if dependent in rules:
                    for parent, score in rules[dependent]:
                        score += head_score + dependent_score
                        if parent not in best or score > best[parent][0]:
                            best[parent] = score, (head_history, dependent, history)

    def _cell(self, best: Best, class_scores: Sequence[float], beam: float) -> Cell:
        """From the growing symbols over a span, which do not have the span's own score yet."""
        growing, finished, floor, highest = [], Best(), IMPOSSIBLE, max(class_scores)
        for head, (head_score, history) in sorted(best.items(), key=_negated_score):
            if head_score + highest <= floor:  # no rule adds to a score
                break
            if (score := head_score + class_scores[self._classes[head]]) > floor:
                growing.append((head, score, history))
                floor = max(floor, score - beam)
            for parent, parent_class, score in self._endings(head):
                score += head_score + class_scores[parent_class]
                if score > floor and (parent not in finished or score > finished[parent][0]):
                    finished[parent] = score, history
                    if score - beam > floor:
                        floor = score - beam
        return Cell(
            [item for item in growing if item[1] > floor],
            [(symbol, score, history) for symbol, (score, history) in finished.items() if score > floor],
        )

    def best_tree(
        self, terminals: Sequence[int], spans: Iterable[tuple[int, int, Sequence[float]]]
    ) -> list[tuple[int, int]] | None:
        """For each word, its head (-1 for the root) and the class of its finished phrase. None if there is no tree.

        Only the given spans are used. They come by width, each with its start, its end and a score for each class.
        """
        size = len(terminals)
        chart: list[dict[int, Cell]] = [{} for _ in terminals]  # by start, then by end
        for start, end, class_scores in spans:
            best: Best = {terminals[start]: (0.0, start)} if end - start == 1 else {}
            for middle, left in chart[start].items():
                if right := chart[middle].get(end):
                    self._extend(left.growing, 0, right.finished, best)
                    self._extend(right.growing, 1, left.finished, best)
            if best:
                chart[start][end] = self._cell(best, class_scores, BEAM if 1 < end - start < size else inf)
        wholes = chart[0][size].finished if size in chart[0] else []
        if not (roots := [item for item in wholes if self._start_scores[item[0]] > IMPOSSIBLE]):
            return None
        symbol, _, history = max(roots, key=lambda item: item[1] + self._start_scores[item[0]])
        arcs = [(-1, self._classes[symbol])] * size
        self._head(history, arcs)
        return arcs

    def _head(self, history: History, arcs: list[tuple[int, int]]) -> int:
        """Note a history's arcs, and return its head word."""
        if isinstance(history, int):
            return history
        head = self._head(history[0], arcs)
        arcs[self._head(history[2], arcs)] = head, self._classes[history[1]]
        return head


def _negated_score(entry: tuple[int, tuple[float, History]]) -> float:
    return -entry[1][0]


def _outcomes(rules: Model, chosen: Array) -> Iterable[tuple[int, float]]:
    return zip(rules["parents"][chosen].tolist(), rules["scores"][chosen].tolist(), strict=True)
