"""Parses a sentence: the grammar proposes trees, and a maximum-entropy model of spans weighs and prunes them."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from lexling.models.linear import LinearWeights, softmax
from lexling.models.store import Model, load_model
from lexling.syntax.chunks import flat_tree
from lexling.syntax.grammar import IMPOSSIBLE, Grammar
from lexling.syntax.phrases import Derivation, Node, Phrase
from lexling.syntax.spans import Spans, terminals
from lexling.syntax.tagging import Tagged

LONGEST_PARSE = 60  # words, without punctuation; a longer sentence gets flat chunks
NO_PHRASE = 0  # the class of a span that is no phrase, and of a word that heads one
SPAN_WEIGHT = 2.0  # against the grammar's 1
SPANS_PER_WORD = 5
UNLIKELY = 1e-4


class Parser:
    def __init__(self, model: Model) -> None:
        self._grammar, self._weights = Grammar(model), LinearWeights(model.part("spans"))
        self._class_names: list[str] = model.meta["classes"]
        self._terminals: dict[str, int] = model.meta["terminals"]

    def _likely_spans(self, spans: Spans, size: int) -> Iterable[tuple[int, int, list[float]]]:
        """Single words, the whole and the likeliest other spans, by width; and their scores for each class."""
        widths, starts = np.nonzero(np.add.outer(np.arange(size), np.arange(size)) < size)
        ends = starts + widths + 1
        shares = softmax(self._weights.scores(spans.keys(starts, ends))) + np.float32(1e-12)
        doubts = np.where((widths == 0) | (widths == size - 1), -1, -shares[:, 1:].sum(axis=1))
        kept = np.sort(np.argsort(doubts, kind="stable")[: SPANS_PER_WORD * size])
        shares = shares[kept]
        scores = SPAN_WEIGHT * np.log(shares / shares[:, NO_PHRASE, None])
        scores[size:-1][shares[size:-1] < UNLIKELY * shares[size:-1, 1:].max(axis=1, keepdims=True)] = IMPOSSIBLE
        return zip(starts[kept].tolist(), ends[kept].tolist(), scores.tolist(), strict=True)

    def dependencies(self, tagged: Tagged, first: int, end: int) -> list[Node] | None:
        """The sentence `first:end` without its punctuation; None if it is too long or the grammar has no tree."""
        words = first + np.flatnonzero(tagged.upos[first:end] != "PUNCT")
        if not 0 < len(words) <= LONGEST_PARSE:
            return None
        known = self._terminals
        symbols = [known.get(name, known.get(name.rpartition("/")[0] + "/", 0)) for name in terminals(tagged, words)]
        arcs = self._grammar.best_tree(symbols, self._likely_spans(Spans(tagged, first, end, words), len(words)))
        if arcs is None:
            return None
        tags = zip((words - first).tolist(), tagged.upos[words].tolist(), tagged.xpos[words].tolist(), strict=True)
        return [Node(*word, head, self._class_names[role]) for word, (head, role) in zip(tags, arcs, strict=True)]


@cache
def english_parser() -> Parser:
    return Parser(load_model("syntax/phrases"))


def parse(tagged: Tagged, sentence: int) -> Phrase:
    """The sentence's tree, with words counted from its start. Punctuation is no part of it."""
    first, end = tagged.sentence_bounds[sentence : sentence + 2].tolist()
    nodes = english_parser().dependencies(tagged, first, end)
    return Derivation(nodes).tree() if nodes else flat_tree(tagged, first, end)
