"""Tells Chinese from Japanese, by how much likelier each character and pair of characters is in one of them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexling.arrays import Floats, bounds_of
from lexling.models.hashing import SpanHasher
from lexling.models.linear import LinearWeights
from lexling.models.store import load_model

SAMPLE = 2000
LEANING = 5.5  # less than one kana or one simplified character says


@cache
def _weights() -> LinearWeights:
    return LinearWeights(load_model("cjk/language"))


def japanese_odds(texts: Sequence[str]) -> Floats:
    """The log odds that each text is Japanese rather than Chinese; zero where nothing tells."""
    joined = "\n".join([*texts, "\n"])
    hasher, places = SpanHasher(joined), np.arange(len(joined) - 1)
    keys = np.stack([hasher.hash(places, places + length) for length in (1, 2)])
    starts = bounds_of(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)[:-1]
    # One column weighs Japanese against simplified Chinese, and one against traditional.
    odds: Floats = np.add.reduceat(_weights().scores(keys), starts).min(axis=1)
    return odds


def document_leaning(source: str) -> float:
    """Odds from a sample of a whole document, enough to settle a heading that could be either language."""
    odds = japanese_odds([source[:: len(source) // SAMPLE + 1]])[0]
    return float(np.sign(odds) * LEANING * (abs(odds) > LEANING))


def cjk_languages(texts: Sequence[str], leaning: float = 0) -> list[str]:
    """The language, `zh` or `ja`, of texts that hold one of the two."""
    return ["ja" if odds + leaning > 0 else "zh" for odds in japanese_odds(texts).tolist()]
