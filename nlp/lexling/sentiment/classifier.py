"""A three-class maximum-entropy classifier whose weights depend on the register of the text.

"It kills the process" is neutral among developers and not in a review. So the same features first say how likely
each register is, and the registers' weights are mixed in those shares.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from lexling.arrays import Array, Floats, Ints
from lexling.models.linear import LinearWeights, softmax
from lexling.models.store import Model, load_model
from lexling.sentiment.features import Features, Lexicon, extract
from lexling.text.cache import batches
from lexling.text.tokens import Tokens, tokenize

Label = Literal["positive", "negative", "neutral"]
LABELS: tuple[Label, ...] = ("positive", "negative", "neutral")
POSITIVE, NEGATIVE, NEUTRAL = range(3)
# Three scores have two degrees of freedom: which way a feature leans, and how much feeling it shows.
AXES = np.array([[1, -1, 0], [1, 1, -2]], np.float32) / np.sqrt(np.array([[2], [6]], np.float32))


@dataclass(frozen=True, slots=True)
class Sentiment:
    label: Label
    score: float  # from -1 to 1: the probability of positive less that of negative


class Classifier:
    """A row of `shared` has a weight for each axis. One of `registers` has a vote for each register, then its axes."""

    def __init__(self, model: Model) -> None:
        self._lexicon = Lexicon(model.part("lexicon"))
        self._shared, self._registers = LinearWeights(model.part("shared")), LinearWeights(model.part("registers"))
        self._register_count = self._registers.label_count // (1 + len(AXES))

    def _mixed(self, by_register: Floats, shares: Floats) -> Floats:
        axes = by_register[:, self._register_count :].reshape(len(shares), self._register_count, len(AXES))
        mixed: Floats = np.einsum("nr,nra->na", shares, axes)
        return mixed

    def _judge(self, features: Features) -> tuple[Floats, Floats]:
        keys, values, bounds, _ = features
        by_register = self._registers.bag_scores(keys, bounds, values)
        shares = softmax(by_register[:, : self._register_count])
        return softmax(
            (self._shared.bag_scores(keys, bounds, values) + self._mixed(by_register, shares)) @ AXES
        ), shares

    def probabilities(self, tokens: Tokens, bounds: Ints) -> Floats:
        """Of LABELS, for the texts made of tokens `bounds[n]:bounds[n + 1]`."""
        return self._judge(extract(tokens, bounds, self._lexicon))[0]

    def contributions(self, tokens: Tokens, bounds: Ints) -> Array:
        """What each token adds to the score of each label in its text."""
        features = extract(tokens, bounds, self._lexicon)
        shares = np.repeat(self._judge(features)[1], np.diff(features.bounds), axis=0)
        each = features.keys, np.arange(len(features.keys) + 1), features.values
        scores = (self._shared.bag_scores(*each) + self._mixed(self._registers.bag_scores(*each), shares)) @ AXES
        sums = np.zeros((len(tokens) + 1, len(LABELS)))  # the last row takes the features that stem from no token
        np.add.at(sums, features.tokens, scores)
        return sums[:-1]


@cache
def english_classifier() -> Classifier:
    return Classifier(load_model("sentiment/english"))


def sentiments(texts: Sequence[str]) -> list[Sentiment]:
    """Judge short English texts, each as a whole. One call for many is much faster than a call for each."""
    found = []
    for tokens in map(tokenize, batches(texts)):
        probabilities = english_classifier().probabilities(tokens, tokens.bounds)
        probabilities[np.diff(tokens.bounds) == 0] = np.eye(len(LABELS))[NEUTRAL]
        scores = (probabilities[:, POSITIVE] - probabilities[:, NEGATIVE]).tolist()
        found += [Sentiment(LABELS[best], it) for best, it in zip(probabilities.argmax(axis=1), scores, strict=True)]
    return found
