"""Latent Dirichlet allocation by variational EM, started from a clustering so that every run finds the same topics."""

import numpy as np
from scipy.special import digamma

from lexling.arrays import Floats, Ints
from lexling.lm.vectors import unit
from lexling.topics.matrix import Matrix, entry_rows, unit_rows, with_values
from lexling.topics.terms import inverse_frequency

DOCUMENT_PRIOR, WORD_PRIOR = 0.1, 0.05
RESTARTS, CLUSTERING_STEPS = 12, 30
MOST_STEPS, SETTLED = 10, 1e-3  # longer runs drift from subjects towards styles
ENTRIES_AT_ONCE = 20_000


def _latent_vectors(vectors: Matrix, size: int, random: np.random.Generator) -> Floats:
    """The documents in their `size` main directions, by a randomised singular value decomposition."""
    basis = random.standard_normal((vectors.shape[0], size + 10), np.float32)
    for _ in range(5):
        basis = np.linalg.qr(vectors @ (vectors.T @ basis))[0]
    projected = vectors.T @ basis
    squares, directions = np.linalg.eigh(projected.T @ projected)
    return unit((basis @ (directions * np.sqrt(np.maximum(squares, 0))))[:, -size:])


def _cluster(points: Floats, count: int, random: np.random.Generator) -> tuple[float, Ints]:
    """Spherical k-means from spread-out seeds: how well the clusters fit, and each point's cluster."""
    seeds, distances = [], np.ones(len(points))
    for _ in range(count):
        seeds.append(random.choice(len(points), p=distances / distances.sum()))
        distances = np.clip(1 - points @ points[seeds[-1]], 1e-9, distances)
    centres, clusters = points[seeds], np.full(len(points), -1)
    for _ in range(CLUSTERING_STEPS):
        cosines = points @ centres.T
        previous, clusters = clusters, cosines.argmax(axis=1)
        if (previous == clusters).all():
            break
        centres = unit(np.eye(count, dtype=np.float32)[clusters].T @ points)
    return float(cosines.max(axis=1).sum()), clusters


def _expected(pseudo_counts: Floats, axis: int) -> Floats:
    """exp E[log p] under Dirichlet distributions along an axis."""
    values: Floats = np.exp(digamma(pseudo_counts) - digamma(pseudo_counts.sum(axis=axis, keepdims=True)))
    return values


def _ratios(counts: Matrix, rows: Ints, documents: Floats, words: Floats) -> Matrix:
    """Each count over its probability under the model."""
    totals = np.empty(counts.nnz, np.float32)
    for start in range(0, counts.nnz, ENTRIES_AT_ONCE):
        part = slice(start, start + ENTRIES_AT_ONCE)
        np.einsum("ek,ek->e", documents.take(rows[part], 0), words.take(counts.indices[part], 0), out=totals[part])
    return with_values(counts, counts.data / (totals + np.float32(1e-30)))


def fit_lda(counts: Matrix, count: int) -> tuple[Floats, Floats]:
    """Expected counts for each document and topic, and for each term and topic. No document may be empty."""
    random = np.random.default_rng(0)
    rarities = inverse_frequency(np.bincount(counts.indices, minlength=counts.shape[1]), counts.shape[0])
    points = _latent_vectors(unit_rows(counts, rarities), 2 * count + 2, random)
    _, clusters = max((_cluster(points, count, random) for _ in range(RESTARTS)), key=lambda fit: fit[0])
    # Repeats of a word are damped and rare words count for more, since LDA takes every token as independent evidence.
    values = (1 + np.log(counts.data)) * rarities[counts.indices]
    weighted, rows = with_values(counts, values * (counts.data.sum() / values.sum())), entry_rows(counts)
    lengths: Floats = weighted.sum(axis=1)[:, None]
    shares = np.eye(count, dtype=np.float32)[clusters]
    by_term, by_document = weighted.T @ shares, (0.7 * shares + 0.3 / count) * lengths
    for _ in range(MOST_STEPS):
        documents, words = _expected(by_document + DOCUMENT_PRIOR, 1), _expected(by_term + WORD_PRIOR, 0)
        ratios, previous = _ratios(weighted, rows, documents, words), by_document
        by_document, by_term = documents * (ratios @ words), words * (ratios.T @ documents)
        if (np.abs(by_document - previous) / lengths).sum(axis=1).mean() < SETTLED:
            break
    return by_document, by_term
