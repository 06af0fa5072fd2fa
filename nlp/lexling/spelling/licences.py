"""Wording from standard licences, which the language models find odd ("express or implied") and nobody may change."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Bools, Hashes
from lexling.lm.ngrams import ngram_keys
from lexling.models.store import load_model
from lexling.models.table import HashTable
from lexling.spelling.passage import Passage

_PHRASE = np.arange(-2, 3)


def phrase_keys(passage: Passage, tokens: Sequence[int]) -> Hashes:
    """A key for each token together with the two on each side."""
    return ngram_keys(passage.stream[passage.places.take(tokens)[:, None] + _PHRASE])


@cache
def _phrases() -> HashTable:
    return HashTable(load_model("english/licences"))


def in_licence_wording(passage: Passage, tokens: Sequence[int]) -> Bools:
    return _phrases().probe(phrase_keys(passage, tokens))[0]
