"""A three-class maximum-entropy classifier whose weights depend on the register of the text.

"It kills the process" is neutral among developers and not in a review. So the same features first say how likely
each register is, and the registers' weights are mixed in those shares.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from lexling.arrays import Array, Floats
from lexling.models.linear import LinearWeights, softmax
from lexling.models.store import Model, load_model
from lexling.sentiment.features import Features, Lexicon, extract
from lexling.sentiment.words import Words, whole_texts
from lexling.text.cache import batches

Label = Literal["positive", "negative", "neutral"]
LABELS: tuple[Label, ...] = ("positive", "negative", "neutral")
POSITIVE, NEGATIVE, NEUTRAL = range(3)
BATCH_CHARACTERS = 1_200_000
TEXTS_AT_ONCE = 500  # whose weights fit in the processor's cache
# Three scores have two degrees of freedom: which way a feature leans, and how much feeling it shows.
AXES = np.array([[1, -1, 0], [1, 1, -2]], np.float32) / np.sqrt(np.array([[2], [6]], np.float32))


@dataclass(frozen=True, slots=True)
class Sentiment:
    label: Label
    score: float  # from -1 to 1: the probability of positive less that of negative


class Classifier:
    """A row of `shared` has a weight for each axis. One of `registers` has a vote for each register, then its axes."""

    def __init__(self, model: Model) -> None:
        self.lexicon = Lexicon(model.part("lexicon"))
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

    def probabilities(self, words: Words) -> Floats:
        """Of LABELS, for each text."""
        features, firsts = extract(words, self.lexicon), range(0, len(words.bounds), TEXTS_AT_ONCE)
        return np.concatenate([self._judge(features.of_texts(first, first + TEXTS_AT_ONCE))[0] for first in firsts])

    def contributions(self, words: Words) -> Array:
        """What each token adds to the score of each label in its text."""
        features = extract(words, self.lexicon)
        shares = np.repeat(self._judge(features)[1], np.diff(features.bounds), axis=0)
        each = features.keys, np.arange(len(features.keys) + 1), features.values
        scores = (self._shared.bag_scores(*each) + self._mixed(self._registers.bag_scores(*each), shares)) @ AXES
        sums = np.zeros((len(words.ids) + 1, len(LABELS)))  # the last row takes the features that stem from no token
        np.add.at(sums, features.tokens, scores)
        return sums[:-1]


@cache
def english_classifier() -> Classifier:
    return Classifier(load_model("sentiment/english"))


def sentiments(texts: Sequence[str]) -> list[Sentiment]:
    """Judge short English texts, each as a whole. One call for many is much faster than a call for each."""
    found: list[Sentiment] = []
    for words in map(whole_texts, batches(texts, BATCH_CHARACTERS)):
        probabilities = english_classifier().probabilities(words)
        probabilities[np.diff(words.bounds) == 0] = np.eye(len(LABELS))[NEUTRAL]
        labels = [LABELS[best] for best in probabilities.argmax(axis=1).tolist()]
        found += map(Sentiment, labels, (probabilities[:, POSITIVE] - probabilities[:, NEGATIVE]).tolist())
    return found
