"""Finds a project's own Chinese and Japanese terms, from its text alone.

The method is TANGO (Ando and Lee): a gap is a boundary if the n-grams on either side of it are commoner than those
that straddle it. A string that keeps coming out whole, though no dictionary has it, is a term.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex

from lexling.arrays import Bools, Floats, bounds_of
from lexling.cjk.characters import is_number
from lexling.cjk.dictionary import dictionary
from lexling.cjk.language import cjk_languages
from lexling.models.hashing import SpanHasher, code_points
from lexling.text.tokens import tokenize

ORDERS = (2, 3, 4)
SURE_VOTE = 0.8
LEAST_COUNT = 3
LEAST_WHOLE_SHARE = 0.5
LENGTHS = range(2, 13)

_RUN = regex.compile(r"\p{Han}{2,}|\p{Katakana}[\p{Katakana}ーｰﾞﾟ\p{M}]+")
_NO_EDGE_OF_A_TERM = frozenset(["ADP", "ADV", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "SCONJ"])


def _votes(text: str) -> Floats:
    """For the gap before each character of runs on lines of their own: the share of comparisons for a boundary."""
    hasher, breaks = SpanHasher(text), bounds_of(code_points(text) == ord("\n"))
    shares, orders = np.zeros((2, len(text) + 1), np.float32)
    for order in ORDERS:
        starts = np.flatnonzero(breaks[order:] == breaks[:-order])
        _, kinds, totals = np.unique(hasher.hash(starts, starts + order), return_inverse=True, return_counts=True)
        counts = np.zeros(len(text) + 1 + order, np.int32)  # by where the n-gram ends; zero where there is none
        counts[starts + order] = totals[kinds]
        won, compared = np.zeros((2, len(text) + 1), np.float32)
        for beside in (counts[:-order], counts[order:]):
            for reach in range(1, order):
                straddling = counts[reach : reach - order]
                compared += (beside > 0) & (straddling > 0)
                won += (beside > straddling) & (straddling > 0)
        shares += won / np.maximum(compared, 1)
        orders += compared > 0
    votes: Floats = shares / np.maximum(orders, 1)
    return votes


def tango_segments(runs: Sequence[str]) -> list[str]:
    text = "\n".join(["", *runs, ""])
    votes = _votes(text)
    cuts: Bools = (votes >= SURE_VOTE) | ((votes > np.roll(votes, 1)) & (votes > np.roll(votes, -1)) & (votes >= 0.5))
    breaks = np.flatnonzero(code_points(text) == ord("\n"))
    cuts[breaks] = cuts[breaks + 1] = True
    return [text[start:end] for start, end in pairwise(np.flatnonzero(cuts).tolist()) if text[start] != "\n"]


def _is_term(candidate: str, words: Sequence[str], language: str) -> bool:
    """Whether the string is more than the ordinary words into which the segmenter cuts it."""
    entries = [dictionary(language).entries(word) for word in words]
    if dictionary(language).entries(candidate) or is_number(words[0]):
        return False
    if any(found and found[0].upos in _NO_EDGE_OF_A_TERM for found in (entries[0], entries[-1])):
        return False
    return not all(entries) or min(map(len, words)) == 1


def _terms_of(paragraphs: Sequence[str], language: str) -> Counter[str]:
    runs = [run for paragraph in paragraphs for run in _RUN.findall(paragraph)]
    whole = Counter(segment for segment in tango_segments(runs) if len(segment) in LENGTHS)
    candidates = [segment for segment, count in whole.items() if count >= LEAST_COUNT]
    tokens = tokenize(candidates, language=language)
    words = [[tokens.text(index) for index in range(*bounds)] for bounds in pairwise(tokens.bounds.tolist())]
    terms = {term for term, cut in zip(candidates, words, strict=True) if _is_term(term, cut, language)}
    text, lengths = "\n".join(runs), set(map(len, terms))
    spans = (text[start : start + length] for length in lengths for start in range(len(text) - length + 1))
    counts = Counter(span for span in spans if span in terms)
    return Counter({term: count for term, count in counts.items() if whole[term] >= LEAST_WHOLE_SHARE * count})


def discover_terms(paragraphs: Sequence[str], known: frozenset[str] = frozenset()) -> list[tuple[str, int]]:
    """The terms that are not `known`, each with how often it occurs, commonest first."""
    distinct = list(dict.fromkeys(paragraphs))  # boilerplate would make every string in it look like a term
    languages, counts = cjk_languages(distinct), Counter[str]()
    for language in set(languages):
        counts += _terms_of(
            [text for text, other in zip(distinct, languages, strict=True) if other == language], language
        )
    return sorted(((term, n) for term, n in counts.items() if term not in known), key=lambda row: (-row[1], row[0]))
