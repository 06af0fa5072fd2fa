"""From evidence to probabilities: one small network says which word comes next, another whether it has capitals."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lexling.arrays import Bools, Floats, Ints
from lexling.completion.evidence import Evidence
from lexling.completion.recurrent import sigmoid
from lexling.models.network import Network
from lexling.models.store import Model, load_model

MISTYPED_CASE = 0.04  # how often a name is begun in lower case, or a plain word with a capital
# The network was fitted beside loosely related documents. A project's own files repeat its terms far more faithfully.
PHRASE_WEIGHT = 0.4


@dataclass(frozen=True)
class Ranking:
    """Words, likeliest first."""

    words: Ints
    chances: Floats  # they leave room for the words that are not listed
    capitals: Floats  # the probability that each word has capitals

    def best(self, count: int) -> "Ranking":
        return Ranking(self.words[:count], self.chances[:count], self.capitals[:count])

    def tolists(self) -> tuple[list[int], list[float], list[float]]:
        return self.words.tolist(), self.chances.tolist(), self.capitals.tolist()


def case_fit(capitals: Floats, upper: Bools | bool, lower: Bools | bool) -> Floats:
    """The log probability of the case of the first letter typed, or zero if none was."""
    fit: Floats = np.log(capitals + MISTYPED_CASE) * upper + np.log(1 - capitals + MISTYPED_CASE) * lower
    return fit


class Ranker:
    def __init__(self, model: Model) -> None:
        self._words, self._cases = Network(model.part("words")), Network(model.part("cases"))

    def rank(self, evidence: Evidence, typed: str) -> Ranking:
        if not len(evidence.words):
            return Ranking(evidence.words, evidence.scores, evidence.scores)
        capitals = sigmoid(evidence.case_features[:, 0] + self._cases(evidence.case_features)[:, 0])
        scores = evidence.scores + self._words(evidence.features)[:, 0]
        weights = np.exp(np.minimum(scores + case_fit(capitals, typed[:1].isupper(), typed[:1].islower()), 30))
        phrases = PHRASE_WEIGHT * evidence.phrases
        chances = weights / (weights.sum() + 1) * (1 - phrases.sum()) + phrases
        order = np.argsort(-chances, kind="stable")
        return Ranking(evidence.words[order], chances[order], capitals[order])


@cache
def english_ranker() -> Ranker:
    return Ranker(load_model("completion/ranker"))
