"""Learn the cost of each edit from pairs of misspellings and corrections."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import OSA

from lexling.arrays import Floats
from lexling.spelling.edits import INSERT, OMIT, REPLACE, SWAP, SYMBOLS, WORD_START, ErrorModel, symbol

ROUNDS = 2
PRIOR_EDITS = 1.0  # how many observed edits the smoothing is worth


def _chances(pairs: Mapping[tuple[str, str], float]) -> Floats:
    """How often the corrections allowed each edit."""
    letter_pairs = np.zeros((SYMBOLS, SYMBOLS))
    letters = np.zeros(SYMBOLS)
    for (right, _), weight in pairs.items():
        symbols = [symbol(letter) for letter in WORD_START + right]
        letters[symbols[-1]] += weight
        for first, second in pairwise(symbols):
            letter_pairs[first, second] += weight
    chances = np.empty((4, SYMBOLS, SYMBOLS))
    chances[[OMIT, SWAP]] = letter_pairs
    chances[[INSERT, REPLACE]] = (letters + letter_pairs.sum(axis=1))[:, None]
    return chances


def train_edit_costs(pairs: Mapping[tuple[str, str], float]) -> Floats:
    """Hard expectation-maximisation over weighted (right, wrong) pairs."""
    chances, costs = _chances(pairs), np.ones((4, SYMBOLS, SYMBOLS))
    for _ in range(ROUNDS):
        model, counts = ErrorModel(costs), np.zeros_like(costs)
        for (right, wrong), weight in pairs.items():
            for edit in model.explain(right, wrong, min(OSA.distance(right, wrong), 2))[1]:
                counts[edit] += weight
        usual = counts.sum(axis=(1, 2), keepdims=True) / chances.sum(axis=(1, 2), keepdims=True)
        usual[[INSERT, REPLACE]] /= 2  # most of these are keyboard neighbours or vowels, which the counts do cover
        costs = -np.log((counts + PRIOR_EDITS) / (chances + PRIOR_EDITS / usual))
    return costs.astype(np.float32)
