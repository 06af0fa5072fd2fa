"""chrF (Popović), as sacreBLEU defines it, for many translations of one sentence at once."""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Floats, bounds_of
from lexling.models.hashing import code_points

ORDERS, BETA = 6, 2


def statistics(translations: Sequence[str], reference: str) -> Floats:
    """By translation and order: its character n-grams, the reference's, and those that they share."""
    texts = ["".join(text.lower().split()) for text in (reference, *translations)]
    lengths = np.array([len(text) for text in texts])
    owners = np.repeat(np.arange(len(texts)), lengths)
    left = bounds_of(lengths)[1:][owners] - np.arange(len(owners))
    letters = code_points("".join(texts)).astype(np.int64)
    result, ngrams = np.zeros((len(translations), ORDERS, 3)), np.zeros_like(letters)
    for order in range(ORDERS):
        ngrams = ngrams * 1_000_003 + np.roll(letters, -order)
        whole = left > order
        wanted = np.append(np.unique(ngrams[whole & (owners == 0)]), np.iinfo(np.int64).max)
        places = np.searchsorted(wanted, ngrams)
        cells = (owners * len(wanted) + places)[whole & (wanted[places] == ngrams)]
        counts = np.bincount(cells, minlength=len(texts) * len(wanted)).reshape(len(texts), -1)
        result[:, order, 0], result[:, order, 1] = (lengths[1:] - order).clip(0), counts[0].sum()
        result[:, order, 2] = np.minimum(counts[1:], counts[0]).sum(axis=1)
    return result


def chrf(totals: Floats, beta: float = BETA) -> float:
    precision, recall = (totals[:, 2:] / totals[:, :2]).mean(axis=0)
    return float(100 * (1 + beta**2) * precision * recall / (beta**2 * precision + recall))
