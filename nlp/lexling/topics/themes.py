"""The topics of a folder: which texts and terms LDA sees, and how its result is put into words."""

from dataclasses import dataclass

import numpy as np

from lexling.arrays import Floats, Hashes, Ints
from lexling.errors import LexlingError, LimitError
from lexling.topics.index import Index
from lexling.topics.lda import fit_lda
from lexling.topics.matrix import count_matrix
from lexling.topics.terms import are_content_words

MOST_TOPICS, MOST_TERMS = 100, 12_000
FILES_PER_TOPIC = 8  # with fewer, sections stand in for documents
SECTION_WORDS, LONG_SECTION_WORDS = 60, 400
WIDESPREAD = 0.6  # a term in a larger share of the texts tells no topic from another
RELEVANCE = 0.6  # 1 lists a topic's commonest words, 0 those most its own
WORDS, EXAMPLES = 10, 5


@dataclass(frozen=True, slots=True)
class Topic:
    words: tuple[str, ...]
    share: float  # of all the text
    examples: tuple[str, ...]  # the paths of the documents that show it best


@dataclass(frozen=True, slots=True)
class Topics:
    """Topics, largest first, and each document's weight for each. A document without known words has equal weights."""

    topics: tuple[Topic, ...]
    documents: dict[str, tuple[float, ...]]


def usual_count(index: Index) -> int:
    return int(np.clip(round((index.file_lengths[index.live].sum() / 500) ** (1 / 3)), 2, 12))


def _texts(index: Index, count: int) -> tuple[Ints, Ints]:
    """The number of the text that each passage belongs to, and each text's file."""
    files = np.array(index.files_by_path, np.int64)
    if len(files) >= FILES_PER_TOPIC * count:
        numbers = np.zeros(len(index.paths), np.int64)
        numbers[files] = np.arange(len(files))
        return numbers[index.passage_files], files
    lengths, levels = index.column("lengths").tolist(), index.column("levels").tolist()
    texts, owners = np.zeros(len(lengths), np.int64), list[int]()
    for file in files.tolist():
        size = LONG_SECTION_WORDS
        for passage in range(index.file_bounds[file], index.file_bounds[file + 1]):
            if size >= (SECTION_WORDS if levels[passage] else LONG_SECTION_WORDS):
                owners.append(file)
                size = 0
            texts[passage], size = len(owners) - 1, size + lengths[passage]
    return texts, np.array(owners, np.int64)


def content_terms(index: Index, most: int) -> tuple[Hashes, Ints, list[str]]:
    """The commonest terms that can name a subject, with their counts and their usual spelling."""
    terms, counts = index.vocabulary()
    common = np.argsort(-counts, kind="stable")[: most * 3 // 2 + 500]
    words = index.words_for(terms[common])
    kept = np.flatnonzero(are_content_words(words))[:most]
    return terms[common[kept]], counts[common[kept]], [words[number] for number in kept.tolist()]


def _telling(spread: Ints, texts: int, count: int) -> Ints:
    """The terms that are neither too rare nor everywhere; all of them, where that would leave too few."""
    telling = np.flatnonzero((spread >= min(2 + texts // 500, 5)) & (spread <= WIDESPREAD * texts))
    return telling if len(telling) >= WORDS * count else np.flatnonzero(spread)


def _describe(by_term: Floats, words: list[str], by_file: Floats, paths: list[str]) -> list[Topic]:
    sizes, found = by_term.sum(axis=0), []
    relevance = by_term / by_term.sum(axis=1, keepdims=True).clip(1e-9) ** (1 - RELEVANCE)
    purity = by_file / (by_file.sum(axis=1, keepdims=True) + SECTION_WORDS)  # a stub is pure, but no good example
    for topic, size in enumerate(sizes.tolist()):
        best = np.argsort(-relevance[:, topic], kind="stable")[:WORDS].tolist()
        telling = tuple(words[term] for term in best if by_term[term, topic] > 0.1)
        typical = np.argsort(-purity[:, topic], kind="stable")[:EXAMPLES].tolist()
        examples = tuple(paths[file] for file in typical if purity[file, topic] > purity[typical[0], topic] / 4)
        found.append(Topic(telling, size / float(sizes.sum()), examples))
    return found


def find_topics(index: Index, count: int | None = None) -> Topics:
    """Fit `count` topics, or a number that suits the amount of text."""
    if count is not None and not 1 <= count <= MOST_TOPICS:
        raise LimitError(f"the number of topics must be from 1 to {MOST_TOPICS}")
    wanted = count or usual_count(index)
    passage_texts, files = _texts(index, wanted)
    terms, _, words = content_terms(index, MOST_TERMS)
    counts = count_matrix(index, terms, passage_texts, len(files))
    columns = _telling(np.bincount(counts.indices, minlength=len(terms)), len(files), wanted)
    counts = counts[:, columns]
    filled = np.flatnonzero(np.diff(counts.indptr))
    if len(filled) < (count or 1):
        raise LexlingError(f"too little text for {wanted} topics: {len(filled)} documents or sections have words")
    by_text, by_term = fit_lda(counts[filled], min(wanted, len(filled)))
    order = np.argsort(-by_term.sum(axis=0), kind="stable")
    by_file = np.full((len(index.paths), len(order)), 1e-6)
    np.add.at(by_file, files[filled], by_text[:, order])
    by_file, paths = by_file[index.files_by_path], [index.paths[file] for file in index.files_by_path]
    weights = (by_file / by_file.sum(axis=1, keepdims=True)).tolist()
    topics = _describe(by_term[:, order], [words[column] for column in columns.tolist()], by_file, paths)
    return Topics(tuple(topics), dict(zip(paths, map(tuple, weights), strict=True)))
