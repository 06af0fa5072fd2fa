"""Key phrases: noun phrases ranked by the TF-IDF of their words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexling.arrays import Array, Floats, indices
from lexling.text.words import normalize
from lexling.topics.phrases import joined_records
from lexling.topics.terms import inverse_frequency

if TYPE_CHECKING:
    from lexling.topics.index import Index

WORD_REPEATS, PHRASE_REPEATS = 0.3, 0.5  # powers of the counts
COMMON = 4.0  # the rarity at which a word weighs nothing
OPENING_BONUS = 0.5  # for the first phrase; it fades over the next few
LONE_WORD = 0.6
FULL_WORDS = 3  # a longer phrase weighs no more than one of this length
FEWEST_FILES = 8  # with fewer, a collection says little about which words are usual in it


class KeyPhrase(NamedTuple):
    text: str
    key: int  # the `phrase` of its records


def _scores(records: Array, index: "Index | None") -> tuple[Floats, Array]:
    """Each distinct phrase's score, and its first record."""
    terms, term_ids, term_counts = np.unique(records["term"], return_inverse=True, return_counts=True)
    weights = term_counts**WORD_REPEATS
    if index and index.file_count >= FEWEST_FILES:
        spread = inverse_frequency(index.document_counts(terms).clip(1), index.file_count)
        weights *= np.sqrt(0.1 + spread)
    heads = indices(records["place"] == 0)
    sums = np.add.reduceat(weights[term_ids] * np.maximum(records["rarity"].astype(float) - COMMON, 0.5), heads)
    _, firsts, counts = np.unique(records["phrase"][heads], return_index=True, return_counts=True)
    sizes = records["size"][heads[firsts]]
    scores = sums[firsts] * np.where(sizes == 1, LONE_WORD, np.minimum(FULL_WORDS / sizes, 1))
    return scores * counts**PHRASE_REPEATS * (1 + OPENING_BONUS / (1 + firsts / 3)), heads[firsts]


def rank_phrases(
    texts: Sequence[str], phrases: Sequence[bytes], count: int, index: "Index | None" = None, varied: bool = False
) -> list[KeyPhrase]:
    """The best phrases of one document. `varied` passes over any that shares a word with a better one.

    A word's IDF comes from English at large, so a lone file needs no index; with one, words that are everywhere in it
    weigh less.
    """
    records, paragraphs = joined_records(phrases)
    if not len(records):
        return []
    scores, firsts = _scores(records, index)
    chosen, used = list[KeyPhrase](), set[int]()
    for first in firsts[np.lexsort((firsts, -scores))[: 20 * count]].tolist():
        key, _, _, _, _, size, _ = records[first].tolist()
        terms = records["term"][first : first + size].tolist()
        if len(chosen) < count and not (varied and used.intersection(terms)):
            uses = indices((records["phrase"] == key) & (records["place"] == 0))[:20]
            spans = zip(paragraphs[uses].tolist(), records["start"][uses], records["end"][uses], strict=True)
            chosen.append(KeyPhrase(_usual([texts[number][start:end] for number, start, end in spans]), key))
            used.update(terms)
    return chosen


def _usual(spellings: list[str]) -> str:
    """The commonest way to write a phrase, not counting capitals that it can do without."""
    lower = [text.lower() for text in spellings]
    best = max(spellings, key=lambda text: (lower.count(text.lower()), -sum(map(str.isupper, text))))
    return " ".join(normalize(best).split())
