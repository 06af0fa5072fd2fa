"""Related documents, by the cosine of TF-IDF vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexling.arrays import Hashes
from lexling.topics.index import Index
from lexling.topics.passages import Passage
from lexling.topics.terms import content_terms_in, inverse_frequency

MOST_TERMS = 2000  # the heaviest terms of a text; the rest hardly move a cosine
SHARED_WORDS = 5


@dataclass(frozen=True, slots=True)
class Related:
    path: str
    title: str
    score: float  # a cosine, from 0 to 1
    words: tuple[str, ...]  # the shared words that count most
    line: int  # of the passage that shares most, from 1
    text: str


def related(
    index: Index,
    occurrences: Hashes,
    own_path: str | None,
    limit: int,
    least: float = 0.0,
    most_terms: int = MOST_TERMS,
) -> list[Related]:
    """The files nearest to a text with these terms, nearest first, but for the file that the text is from."""
    terms, repeats = np.unique(occurrences, return_counts=True)
    rarities = inverse_frequency(index.document_counts(terms), index.file_count)
    weights = (1 + np.log(repeats)) * rarities
    chosen = np.argsort(-weights, kind="stable")[:most_terms]
    gains = (weights * rarities)[chosen] / np.linalg.norm(weights)
    postings = index.postings(terms[chosen])
    rows, files, counts = postings.grouped(index.passage_files)
    products = gains[rows] * (1 + np.log(counts)) / index.norms[files]
    scores = np.bincount(files, products, len(index.paths))
    best = [file for file in np.argsort(-scores)[: limit + 1].tolist() if index.paths[file] != own_path]
    found = []
    for file in sorted(best, key=lambda file: (-scores[file], index.paths[file]))[:limit]:
        if scores[file] > least:
            shared = chosen[rows[files == file][np.argsort(-products[files == file], kind="stable")[:SHARED_WORDS]]]
            first, end = index.file_bounds[file : file + 2].tolist()
            inside = (postings.places >= first) & (postings.places < end)
            shares = np.bincount(postings.places[inside] - first, gains[postings.rows[inside]])
            text, line, _ = index.passage(first + int(shares.argmax()))
            words = tuple(index.words_for(terms[shared]))
            found.append(Related(index.paths[file], index.title(file), min(float(scores[file]), 1), words, line, text))
    return found


def related_to(index: Index, path: str, passages: Sequence[Passage], limit: int) -> list[Related]:
    """The files nearest to a whole document, which need not be in the index."""
    return related(index, content_terms_in([passage.text for passage in passages], index.whole_words), path, limit)
