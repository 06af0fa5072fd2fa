"""Phrase trees, and their derivation from dependencies.

A word takes its dependents from the inside out, in layers. Its own modifiers make a noun, adjective or adverb phrase;
a preposition makes that a prepositional phrase; auxiliaries and objects a verb phrase; a subject a clause; and a
conjunction a subordinate clause. Conjuncts join in a layer of their own, just outside the one that they resemble.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

OWN, CASE, PREDICATE, CLAUSE, SUBORDINATE, OUTER = range(0, 12, 2)  # the odd layers are for conjuncts
LINK = OUTER + 2  # the "and" before a conjunct, which belongs to no phrase of the conjunct's own
_LAYER_LABELS = {CASE: "PP", PREDICATE: "VP", CLAUSE: "S", SUBORDINATE: "SBAR"}
_OWN_LABELS = {"VERB": "VP", "AUX": "VP", "ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP", "SCONJ": "PP", "INTJ": "INTJ"}
_LAYERS = {"cop": PREDICATE, "aux": PREDICATE, "parataxis": OUTER, "cc": LINK} | dict.fromkeys(
    ("nsubj", "nsubj:pass", "csubj", "expl"), CLAUSE
)


class Node(NamedTuple):
    """A word of a dependency tree that has no crossing arcs and no punctuation."""

    token: int
    upos: str
    xpos: str
    head: int  # a place in the list of nodes; -1 for the root
    relation: str


class Step(NamedTuple):
    """A head takes one more dependent, and so becomes a phrase with this label."""

    dependent: int
    layer: int
    label: str


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words `first:end` of a sentence. A single word has no children, and its Penn tag for a label."""

    label: str
    first: int
    end: int
    head: int
    role: str = ""  # its relation to the head of the phrase around it; empty if it holds that head
    children: tuple["Phrase", ...] = ()

    def path_to(self, token: int) -> list["Phrase"]:
        """This phrase and those within it that hold the word, from the outside in."""
        inner = next((child for child in self.children if child.first <= token < child.end), None)
        return [self, *inner.path_to(token)] if inner else [self]

    def walk(self) -> Iterator["Phrase"]:
        yield self
        for child in self.children:
            yield from child.walk()


def dependencies(tree: Phrase, size: int) -> list[tuple[int, str]]:
    """The head (-1 for the root) and the relation of each of a parsed sentence's words, punctuation included."""
    arcs = [(tree.head, "punct")] * size
    for phrase in tree.walk():
        arcs[phrase.first : phrase.end] = [(phrase.head, "punct")] * (phrase.end - phrase.first)
    for phrase in tree.walk():
        for child, following in zip(phrase.children, (*phrase.children[1:], phrase), strict=False):
            if child.role:
                joins = child.role == "cc" and following.first > child.first and following.role != "cc"
                arcs[child.head] = following.head if joins else phrase.head, child.role
    arcs[tree.head] = -1, "root"
    return arcs


class Derivation:
    """The order in which each word takes its dependents."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self._dependents: list[list[int]] = [[] for _ in range(len(nodes) + 1)]
        for number, node in enumerate(nodes):
            self._dependents[node.head].append(number)
        self.root = self._dependents[-1][0]
        self.steps: dict[int, list[Step]] = {}
        self._derive(self.root)

    def _own_layer(self, head: int) -> int:
        return PREDICATE if self.nodes[head].upos in ("VERB", "AUX") else OWN

    def _layer(self, head: int, dependent: int) -> int:
        relation, own, before = self.nodes[dependent].relation, self._own_layer(head), dependent < head
        if relation == "conj":
            layers = (step.layer for step in self.steps[dependent] if step.layer < OUTER)
            return max(own, self._own_layer(dependent), *layers) | 1
        if relation == "mark":
            return PREDICATE if self.nodes[dependent].xpos == "TO" else SUBORDINATE
        if relation == "case" and before:
            return max(own, CASE)
        is_predicate = own == PREDICATE or any(self.nodes[n].relation == "cop" for n in self._dependents[head])
        if is_predicate and relation in ("advcl", "obl") and (before or self.nodes[head].upos != "ADJ"):
            return CLAUSE if before else PREDICATE
        return _LAYERS.get(relation, own)

    def _derive(self, head: int) -> None:
        dependents, ranked = self._dependents[head], []
        for dependent in dependents:
            self._derive(dependent)
        for side in ([n for n in dependents if n > head], [n for n in reversed(dependents) if n < head]):
            layer = OWN
            for dependent in side:
                layer = max(layer, self._layer(head, dependent))
                ranked.append((layer, dependent))
        label, self.steps[head] = _OWN_LABELS.get(self.nodes[head].upos, "NP"), []
        for layer, dependent in sorted(ranked, key=lambda pair: pair[0]):
            label = _LAYER_LABELS.get(layer, label)
            self.steps[head].append(Step(dependent, layer, label))

    def _parts(self, head: int) -> list[Phrase]:
        """The head's whole phrase, and beside it any conjunction that leads to it."""
        node, links = self.nodes[head], []
        phrase = Phrase(node.xpos, node.token, node.token + 1, node.token)
        for (layer, label), steps in groupby(self.steps[head], lambda step: (step.layer, step.label)):
            parts = [part for step in steps for part in self._parts(step.dependent)]
            if layer == LINK and head != self.root:
                links = parts
            else:
                children = tuple(sorted([phrase, *parts], key=lambda child: child.first))
                phrase = Phrase(label, children[0].first, children[-1].end, node.token, "", children)
        return [*links, Phrase(phrase.label, phrase.first, phrase.end, phrase.head, node.relation, phrase.children)]

    def tree(self) -> Phrase:
        return self._parts(self.root)[0]
