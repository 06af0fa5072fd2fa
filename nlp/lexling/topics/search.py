"""Ranked search: BM25 over stems, for a passage and for the document around it."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexling.arrays import Array, Floats, Hashes, Ints, indices
from lexling.text.tokens import tokenize
from lexling.text.words import Kind
from lexling.topics.index import Index
from lexling.topics.segment import Postings
from lexling.topics.terms import indexable_forms, terms_of

SATURATION, LENGTH_WEIGHT = 1.5, 0.75  # BM25's k1 and b
HEADING_WEIGHT = 2.0
OPENING_WEIGHT = 3.0  # extra, for a document's first passage; it fades over the next few
PASSAGE_SHARE = 0.3  # of a hit's score; the rest is its document's
PHRASE_BONUS = 0.15  # for holding all the query's words side by side
REPEAT_PENALTY = 0.7  # on each further hit in one document
GUESS_WEIGHT = 0.6  # of a word that only resembles one in the query
MOST_WORDS, MOST_GUESSES = 64, 12
FEW_DOCUMENTS = 500


@dataclass(frozen=True, slots=True)
class Hit:
    path: str
    line: int  # from 1
    score: float
    text: str
    matches: tuple[tuple[int, int], ...]  # spans of `text`
    heading: bool


def _guesses(index: Index, word: str, is_cjk: bool) -> list[str]:
    """What an unknown or unfinished word may stand for."""
    if is_cjk:  # a query, having no context, may be cut into words unlike the documents
        parts = [word[start:end] for start in range(len(word)) for end in range(start + 2, len(word) + 1)]
        return index.words_containing(word, MOST_GUESSES) + parts
    longer = [found for found, _ in index.words_starting(word, MOST_GUESSES)]
    return longer or (index.words_containing(word, MOST_GUESSES) if len(word) > 3 else [])


def _query_terms(index: Index, query: str, unfinished: bool) -> tuple[Hashes, Ints, Floats]:
    """The terms to look for; for each, its row and its weight. The guesses at one word share a row."""
    tokens = tokenize([query], index.whole_words)
    forms = tokens.form_ids[indexable_forms(tokens)[tokens.form_ids]][:MOST_WORDS].tolist()
    words = [tokens.forms[form] for form in forms]
    own = terms_of(words)
    found = {term: (row, 1.0) for row, term in enumerate(own.tolist())}
    for row, documents in enumerate(index.document_counts(own).tolist()):
        is_cjk = tokens.form_kinds[forms[row]] == Kind.CJK
        if not documents or (unfinished and row == len(words) - 1) or (is_cjk and len(words[row]) > 1):
            for term in terms_of(_guesses(index, words[row], is_cjk)).tolist():
                found.setdefault(term, (row, GUESS_WEIGHT))
    rows, weights = np.array(list(found.values())).reshape(-1, 2).T
    return np.array(list(found), np.uint64), rows.astype(np.int64), weights


def _bm25(postings: Postings, rarities: Floats, lengths: Array) -> Floats:
    rows, places, counts = postings
    relative = lengths[places] / lengths.mean()
    strengths = counts / (counts + SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relative))
    return np.bincount(places, rarities[rows] * strengths, len(lengths)) * (SATURATION + 1)


def _passage_scores(index: Index, postings: Postings) -> Floats:
    rows, places, counts = postings
    counts = counts * np.where(index.column("levels")[places] > 0, HEADING_WEIGHT, 1)
    depths = places - index.file_bounds[index.passage_files[places]]
    by_file = Postings(rows, places, counts * (1 + OPENING_WEIGHT / (1 + depths))).grouped(index.passage_files)
    by_passage = Postings(rows, places, counts).grouped(np.arange(len(index.passage_files)))
    # Among a few files, a word's spread over passages says more than its spread over files.
    rarities = (_rarities(by_file, index.file_count) + _rarities(by_passage, len(index.passage_files)) / 2) / 1.5
    own = _bm25(by_passage, rarities, index.column("lengths"))
    around = _bm25(by_file, rarities, index.file_lengths)[index.passage_files]
    return np.where(own > 0, PASSAGE_SHARE * own + (1 - PASSAGE_SHARE) * around, 0)


def _rarities(postings: Postings, total: int) -> Floats:
    holders = np.bincount(postings.rows)
    rarities: Floats = np.log(1 + (total - holders + 0.5) / (holders + 0.5))
    return rarities


def _candidates(index: Index, scores: Floats, count: int) -> list[int]:
    """The best passages, when each further one from the same file counts for less."""
    found = indices(scores)
    found = found[np.lexsort((-scores[found], index.passage_files[found]))]
    files = index.passage_files[found]
    repeats = np.arange(len(found)) - files.searchsorted(files)
    best: list[int] = found[np.argsort(-np.log(scores[found]) - repeats * np.log(REPEAT_PENALTY))[:count]].tolist()
    return best


def search(index: Index, query: str, limit: int = 20, unfinished: bool = False) -> list[Hit]:
    """The best passages, best first. With `unfinished`, the query's last word may be the start of a longer one."""
    terms, rows, weights = _query_terms(index, query, unfinished)
    # In a large collection, a word that most documents hold costs much and tells nothing, if there are others.
    spread = index.document_counts(terms)
    telling = spread <= max(index.file_count / 2, FEW_DOCUMENTS)
    sought = indices(telling if spread[telling].any() else spread)
    numbers, places, counts = index.postings(terms[sought])
    numbers = sought[numbers]
    if not len(places):
        return []
    scores = _passage_scores(index, Postings(rows[numbers], places, counts * weights[numbers]))
    numbered = _candidates(index, scores, 2 * limit + 30)
    passages = [index.passage(number) for number in numbered]
    tokens = tokenize([passage.text for passage in passages], index.whole_words)
    row_of = dict(zip(terms.tolist(), rows.tolist(), strict=True))
    token_rows = np.array([row_of.get(term, -1) for term in terms_of(tokens.forms).tolist()])[tokens.form_ids]
    scored = []
    for number, passage, (start, end) in zip(numbered, passages, pairwise(tokens.bounds.tolist()), strict=True):
        words = start + indices(tokens.kinds[start:end] != Kind.PUNCTUATION)
        neighbours = {a for a, b in pairwise(token_rows[words].tolist()) if a >= 0 and b == a + 1}
        score = float(scores[number]) * (1 + PHRASE_BONUS * len(neighbours) / max(int(rows.max()), 1))
        matched = words[token_rows[words] >= 0]
        spans = tuple(zip(tokens.starts[matched].tolist(), tokens.ends[matched].tolist(), strict=True))
        scored.append((-score, index.path_of(number), passage, spans))
    hits, seen = [], Counter[str]()
    for loss, path, passage, spans in sorted(scored):
        hits.append(
            Hit(path, passage.line, -loss * REPEAT_PENALTY ** seen[path], passage.text, spans, passage.level > 0)
        )
        seen[path] += 1
    return sorted(hits, key=lambda hit: -hit.score)[:limit]
