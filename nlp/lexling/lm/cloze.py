"""A small neural model of which word fits a gap, given the words on both sides.

Where the n-gram model knows only sequences that it has seen, this one generalises: it can tell that a plural noun
three words back wants a plural verb. A word too rare to have a vector of its own is known by its last two letters.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Array, Floats, Ints
from lexling.models.hashing import code_points
from lexling.models.network import Network
from lexling.models.store import Model, load_model

WINDOW = np.array([-5, -4, -3, -2, -1, 1, 2, 3, 4])
OWN_VECTORS = 20_000
ENDINGS = 32 * 32


def ending_ids(keys: Sequence[str]) -> Ints:
    letters = code_points("".join([key[-2:].rjust(2) for key in keys])).astype(np.int32) % 32
    return letters[::2] * 32 + letters[1::2]


def cloze_ids(ngram_ids: Array, endings: Array) -> Ints:
    return np.where((ngram_ids > 0) & (ngram_ids < OWN_VECTORS), ngram_ids, OWN_VECTORS + endings)


class ClozeModel:
    def __init__(self, model: Model) -> None:
        self._network = Network(model.part("network"))
        self._inputs, self._outputs, self._biases = model["inputs"], model["outputs"], model["biases"]
        self.word_ids: Ints = model["word_ids"]  # by n-gram id

    def gaps(self, windows: Array) -> Floats:
        """A vector for each gap, from rows of the ids at its WINDOW."""
        vectors = self._inputs.take(windows, axis=0).astype(np.float32)
        return self._network(vectors.reshape(len(windows), len(WINDOW) * self._inputs.shape[1]))

    def fit(self, gaps: Floats, words: Array) -> Floats:
        """The log of how much likelier each word is in its gap than anywhere, up to a constant for the gap."""
        scores: Floats = np.vecdot(gaps, self._outputs.take(words, axis=0).astype(np.float32))
        return scores + self._biases.take(words)


@cache
def english_cloze() -> ClozeModel:
    return ClozeModel(load_model("english/cloze"))
