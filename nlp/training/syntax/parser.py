"""Reads a grammar off the treebanks' phrase trees, and fits the model of spans."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from lexling.arrays import Array
from lexling.models.store import nest
from lexling.syntax.glossary import ROLES
from lexling.syntax.parsing import LONGEST_PARSE, NO_PHRASE
from lexling.syntax.phrases import LINK, Derivation, Node
from lexling.syntax.spans import SPAN_TEMPLATES, Spans, terminals
from lexling.syntax.tagging import english_tagger
from training.linear import Schedule, train_classifier
from training.syntax.treebank import Sentence, gold_tokens

SPAN_SCHEDULE = Schedule(epochs=3, rate=0.1, batch=2048, dropout=0.1, min_count=5, most_features=80_000, step=0.08)
OTHER_SPANS = 0.25  # the share of spans that are no phrase which training sees
_VERB_FORMS = {"VB": "base", "VBG": "ing", "VBN": "participle", "TO": "to"}


class Symbol(NamedTuple):
    is_finished: bool
    span_class: str  # a finished phrase's role; a growing one's label; nothing for a terminal
    detail: str


def _crosses(heads: list[int], dependent: int) -> bool:
    """Whether the arc passes over a word that does not descend from its head."""

    def descends(word: int) -> bool:
        return word == heads[dependent] or (word >= 0 and descends(heads[word]))

    return not all(map(descends, range(min(dependent, heads[dependent]) + 1, max(dependent, heads[dependent]))))


def gold_nodes(sentence: Sentence) -> list[Node]:
    """The sentence's words but for punctuation, with crossing arcs lifted."""
    words = sentence.words
    kept = [number for number, word in enumerate(words) if word.upos != "PUNCT"]
    if any(words[n].head not in (-1, *kept) for n in kept):
        return []
    heads = [kept.index(words[n].head) if words[n].head >= 0 else -1 for n in kept]
    while crossing := [n for n in range(len(kept)) if _crosses(heads, n)]:
        shortest = min(crossing, key=lambda n: abs(n - heads[n]))
        heads[shortest] = heads[heads[shortest]]
    roles = [next(r for r in (words[n].relation, words[n].relation.split(":")[0], "dep") if r in ROLES) for n in kept]
    return [Node(n, words[n].upos, words[n].xpos, head, role) for n, head, role in zip(kept, heads, roles, strict=True)]


class TreeReader:
    """Counts the rules of binarised trees, in which a head takes one dependent at a time."""

    def __init__(self) -> None:
        self.rules = Counter[tuple[Symbol, ...]]()

    def read(self, derivation: Derivation, names: list[str]) -> dict[tuple[int, int], str]:
        """Returns the class of each span that is a node of the tree."""
        classes: dict[tuple[int, int], str] = {}

        def finish(head: int) -> tuple[Symbol, int, int]:
            node, symbol, start, end = derivation.nodes[head], Symbol(False, "", names[head]), head, head + 1
            label, form = names[head], _VERB_FORMS.get(node.xpos, "finite") if node.upos in ("VERB", "AUX") else ""
            for dependent, layer, step_label in derivation.steps[head]:
                other, other_start, other_end = finish(dependent)
                children = (other, symbol) if dependent < head else (symbol, other)
                if other.span_class in ("aux", "cop") or derivation.nodes[dependent].xpos == "TO":
                    form = _VERB_FORMS.get(derivation.nodes[dependent].xpos, "finite")
                label = step_label + " " + (form if step_label in ("VP", "S", "SBAR") else "") + "+" * (layer == LINK)
                symbol = Symbol(False, step_label, f"{label} {dependent < head} {other.span_class}")
                start, end = min(start, other_start), max(end, other_end)
                self.rules[(symbol, *children)] += 1
                classes[start, end] = step_label
            finished = Symbol(True, node.relation, label if end - start > 1 else "word")
            self.rules[finished, symbol] += 1
            classes[start, end] = node.relation
            return finished, start, end

        self.rules[(finish(derivation.root)[0],)] += 1
        return classes

    def _scored(self, length: int, numbers: dict[Symbol, int]) -> Iterator[tuple[list[int], float]]:
        rules, totals = {rule: count for rule, count in self.rules.items() if len(rule) == length}, Counter[Symbol]()
        for rule, count in rules.items():
            totals[rule[0]] += count
        for rule, count in sorted(rules.items()):
            yield (
                [numbers[symbol] for symbol in rule],
                np.log(count / (totals[rule[0]] if length > 1 else totals.total())),
            )

    def grammar(self, classes: list[str]) -> tuple[dict[str, Array], dict[str, Any]]:
        symbols = sorted({symbol for rule in self.rules for symbol in rule})
        numbers = {symbol: number for number, symbol in enumerate(symbols)}
        arrays: dict[str, Array] = {
            "classes": np.array([classes.index(symbol.span_class) for symbol in symbols], np.uint8),
            "start_scores": np.full(len(symbols), -np.inf, np.float32),
        }
        for (number,), score in self._scored(1, numbers):
            arrays["start_scores"][number] = score
        for name, length in (("unary", 2), ("binary", 3)):
            rules, scores = zip(*self._scored(length, numbers), strict=True)
            columns = np.array(rules, np.uint16).T
            arrays |= nest(
                name, {"parents": columns[0], "children": columns[1:], "scores": np.array(scores, np.float32)}
            )
        return arrays, {
            "classes": classes,
            "growing": sum(not symbol.is_finished for symbol in symbols),
            "terminals": {symbol.detail: numbers[symbol] for symbol in symbols if not symbol.span_class},
        }


def train_parser(sentences: list[Sentence]) -> tuple[dict[str, Array], dict[str, Any]]:
    """The arrays and facts of a `Parser`. It learns from the tagger's tags, which are what it will be given."""
    tokens, reader, random = gold_tokens(sentences), TreeReader(), np.random.default_rng(0)
    tagged, keys, wanted = english_tagger().tag(tokens, tokens.bounds), [], []
    for sentence, first in zip(sentences, tokens.bounds.tolist(), strict=False):
        nodes = gold_nodes(sentence)
        if not 0 < len(nodes) <= LONGEST_PARSE:
            continue
        words = first + np.array([node.token for node in nodes])
        classes = reader.read(Derivation(nodes), terminals(tagged, words))
        seen = np.triu(random.random((len(nodes) + 1,) * 2) < OTHER_SPANS, 1) | np.eye(len(nodes) + 1, k=1, dtype=bool)
        seen[tuple(zip(*classes, strict=True))] = True
        starts, ends = np.nonzero(seen)
        keys.append(Spans(tagged, first, first + len(sentence.words), words).keys(starts, ends).T.ravel())
        wanted += [classes.get(span, "") for span in zip(starts.tolist(), ends.tolist(), strict=True)]
    names, labels = np.unique(wanted, return_inverse=True)
    assert not names[NO_PHRASE]
    bounds = np.arange(len(labels) + 1) * SPAN_TEMPLATES.count
    weights = train_classifier(
        np.concatenate(keys), bounds, np.eye(len(names), dtype=np.float32)[labels], None, SPAN_SCHEDULE
    )
    arrays, facts = reader.grammar(names.tolist())
    return arrays | nest("spans", weights), facts
