"""The overlap of two passages: the Jaccard index of their word pairs, and MinHash signatures that predict it."""

import numpy as np

from lexling.arrays import Array, Hashes, Ints
from lexling.models.hashing import HALF, combine, hash_words, scramble
from lexling.text.tokens import Tokens
from lexling.text.words import Kind, fold

# Two passages with an overlap of 0.6 agree on at least one band 199 times in 200.
BANDS, ROWS_PER_BAND = 12, 2
FEWEST_SHINGLES = 9  # shorter passages repeat by chance
_MULTIPLIERS = scramble(np.arange(1, BANDS * ROWS_PER_BAND + 1, dtype=np.uint64)) | np.uint64(1)


def shingles(tokens: Tokens) -> tuple[Hashes, Ints]:
    """Every pair of neighbouring words, and the paragraph that it is in."""
    words = tokens.kinds != Kind.PUNCTUATION
    hashes = hash_words([fold(form) for form in tokens.forms])[tokens.form_ids[words]]
    owners = tokens.paragraph_ids[words]
    inside = owners[:-1] == owners[1:]
    return combine(hashes[:-1], hashes[1:])[inside], owners[1:][inside]


def signatures(tokens: Tokens) -> Array:
    """A row of BANDS numbers for each paragraph; zeros for a short one."""
    hashes, owners = shingles(tokens)
    filled, starts, sizes = np.unique(owners, return_index=True, return_counts=True)
    least = np.array([np.minimum.reduceat(hashes * multiplier, starts) for multiplier in _MULTIPLIERS])
    rows = np.zeros((len(tokens.texts), BANDS), np.uint32)
    rows[filled] = (combine(least[:BANDS], least[BANDS:]) >> HALF).T * (sizes >= FEWEST_SHINGLES)[:, None]
    return rows


def shingle_sets(tokens: Tokens) -> list[frozenset[int]]:
    hashes, owners = shingles(tokens)
    parts = np.split(hashes, owners.searchsorted(np.arange(1, len(tokens.texts))))
    return [frozenset(part.tolist()) for part in parts]


def jaccard(first: frozenset[int], second: frozenset[int]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0
