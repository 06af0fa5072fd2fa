"""Word vectors by positive pointwise mutual information (PPMI) and a truncated singular value decomposition."""

import numpy as np
from scipy import sparse

from lexling.arrays import Array, Floats, Ints
from lexling.lm.ngrams import RESERVED, UNKNOWN
from lexling.lm.vectors import unit

WORDS, DIMENSIONS = 40_000, 128
WINDOW = 5
CONTEXT_SMOOTHING = 0.75
SINGULAR_POWER = 0.35
POWER_ITERATIONS, OVERSAMPLING = 3, 32
CODE_SCALE = 56  # codes this coarse compress to four and a half bits, and move a cosine by less than 0.01


def _pair_counts(stream: Array, distance: int) -> sparse.csr_array:
    pairs, counts = np.unique(stream[:-distance] * np.uint32(WORDS) + stream[distance:], return_counts=True)
    rows, columns = (part.astype(np.int32) for part in np.divmod(pairs, WORDS))
    return sparse.csr_array((counts.astype(np.float32), (rows, columns)), shape=(WORDS, WORDS))


def _ppmi(counts: sparse.csr_array, least: int) -> sparse.csr_array:
    """Pairs seen fewer than `least` times are mostly chance, and most of the matrix."""
    words, contexts = counts.sum(axis=1), counts.sum(axis=0) ** CONTEXT_SMOOTHING
    cells = counts.tocoo()
    information = np.log(cells.data * contexts.sum() / (words[cells.row] * contexts[cells.col]))
    kept = (information > 0) & (cells.data >= least)
    return sparse.csr_array((information[kept], (cells.row[kept], cells.col[kept])), shape=counts.shape)


def _left_singular(matrix: sparse.csr_array) -> tuple[Floats, Floats]:
    """The leading vectors and values, by randomised subspace iteration."""
    basis: Array = np.random.default_rng(0).standard_normal((WORDS, DIMENSIONS + OVERSAMPLING), np.float32)
    for _ in range(POWER_ITERATIONS):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis))[0]
    image = matrix.T @ basis
    squares, rotation = np.linalg.eigh(image.T @ image)
    return (basis @ rotation[:, ::-1])[:, :DIMENSIONS], np.sqrt(squares[::-1][:DIMENSIONS])


def train_vectors(ids: Ints) -> dict[str, Array]:
    """The arrays of `WordVectors`, from the corpus as n-gram ids.

    The left neighbour, the right neighbour and the rest of the window are separate contexts: the first two tell
    what can stand in a word's place, the last what it is about.
    """
    stream = np.where(ids < WORDS, ids, UNKNOWN).astype(np.uint32)
    adjacent, around = _pair_counts(stream, 1), _pair_counts(stream, 2)
    for distance in range(3, WINDOW + 1):
        around = around + _pair_counts(stream, distance)
    blocks = [_ppmi(adjacent, 1), _ppmi(adjacent.T.tocsr(), 1), _ppmi((around + around.T).tocsr(), 2)]
    matrix = sparse.hstack(blocks, format="csr")
    # Without this, the long rows of common words would take all the dimensions.
    weights = np.maximum(matrix.power(2).sum(axis=1), 1) ** np.float32(-0.25)
    vectors, values = _left_singular((sparse.diags_array(weights) @ matrix).tocsr())
    vectors = unit(vectors * values**SINGULAR_POWER)
    codes = np.rint(unit(vectors - vectors.mean(axis=0)) * CODE_SCALE).astype(np.int8)
    codes[: len(RESERVED)] = 0
    return {"codes": codes}
