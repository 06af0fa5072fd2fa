"""The index as a sparse matrix of term counts. Importing this imports scipy."""

from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array, vstack

from lexling.arrays import Floats, Hashes, Ints
from lexling.topics.index import Index

Matrix: TypeAlias = "csr_array[np.float32]"
TERMS_AT_ONCE = 1000


def count_matrix(index: Index, terms: Hashes, passage_rows: Ints, row_count: int) -> Matrix:
    """A column for each term. `passage_rows` says to which row each passage's counts go."""
    blocks: list[Matrix] = [csr_array(np.zeros((0, row_count), np.float32))]
    for start in range(0, len(terms), TERMS_AT_ONCE):
        batch = terms[start : start + TERMS_AT_ONCE]
        columns, places, counts = index.postings(batch)
        entries = columns.astype(np.int32), passage_rows[places].astype(np.int32)
        blocks.append(csr_array((counts.astype(np.float32), entries), (len(batch), row_count)))
    return csr_array(vstack(blocks).T)


def file_matrix(index: Index, terms: Hashes) -> Matrix:
    """A row for each file, in the order of `files_by_path`."""
    rows = np.zeros(len(index.paths), np.int32)
    rows[index.files_by_path] = np.arange(index.file_count)
    return count_matrix(index, terms, rows[index.passage_files], index.file_count)


def with_values(matrix: Matrix, values: Floats) -> Matrix:
    return csr_array((values.astype(np.float32, copy=False), matrix.indices, matrix.indptr), matrix.shape)


def entry_rows(matrix: Matrix) -> Ints:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def unit_rows(counts: Matrix, weights: Floats) -> Matrix:
    """Damped counts times each term's weight, scaled to unit length."""
    values, rows = (1 + np.log(counts.data)) * weights[counts.indices], entry_rows(counts)
    return with_values(counts, values / np.sqrt(np.bincount(rows, values**2))[rows])
