"""Word vectors: words that keep the same company point the same way."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Array, Bools, Floats
from lexling.lm.ngrams import RESERVED, UNKNOWN, english_ngrams
from lexling.models.store import Model, load_model
from lexling.models.words import Vocabulary


def unit(rows: Floats) -> Floats:
    """Scaled to length one along the last axis. Zero stays zero."""
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


def topic_weights(ids: Array) -> Floats:
    """How much each word's vector says about a text's subject: the commoner, the less."""
    weights: Floats = 1 / (1 + 3000 * np.exp(english_ngrams().frequencies[ids].astype(np.float32)))
    return weights


class WordVectors:
    """Row `n` belongs to the n-gram model's word `n`. Only the commonest words have one."""

    def __init__(self, model: Model, vocabulary: Vocabulary) -> None:
        self._codes, self._vocabulary = model["codes"], vocabulary

    def __len__(self) -> int:
        return len(self._codes)

    def has(self, ids: Array) -> Bools:
        known: Bools = (ids >= len(RESERVED)) & (ids < len(self))
        return known

    def take(self, ids: Array) -> Floats:
        """Unit vectors, so that a dot product is a cosine; zeros for an id that has none."""
        return unit(self._codes[np.where(self.has(ids), ids, UNKNOWN)].astype(np.float32))

    def of(self, words: Sequence[str]) -> Floats:
        """Like `take`, for folded words."""
        return self.take(self._vocabulary.ids(words))


@cache
def english_vectors() -> WordVectors:
    return WordVectors(load_model("completion/vectors"), english_ngrams().vocabulary)
