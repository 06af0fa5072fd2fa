"""Tells Chinese from Japanese, by how much likelier each character and pair of characters is in one of them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Floats, bounds_of
from lexling.models.hashing import SpanHasher
from lexling.models.linear import LinearWeights
from lexling.models.store import load_model


@cache
def _weights() -> LinearWeights:
    return LinearWeights(load_model("cjk/language"))


def japanese_odds(texts: Sequence[str]) -> Floats:
    """The log odds that each text is Japanese rather than Chinese; zero where nothing tells."""
    joined = "\n".join([*texts, "\n"])
    hasher, places = SpanHasher(joined), np.arange(len(joined) - 1)
    keys = np.stack([hasher.hash(places, places + length) for length in (1, 2)])
    starts = bounds_of(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)[:-1]
    return np.add.reduceat(_weights().scores(keys)[:, 0], starts)


def cjk_languages(texts: Sequence[str]) -> list[str]:
    """The language, `zh` or `ja`, of texts that hold one of the two."""
    return ["ja" if odds > 0 else "zh" for odds in japanese_odds(texts).tolist()]
