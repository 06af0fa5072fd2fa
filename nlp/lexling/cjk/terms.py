"""Finds a project's own Chinese and Japanese terms, from its text alone.

The method is TANGO (Ando and Lee): a gap is a boundary if the n-grams on either side of it are commoner than those
that straddle it. A string that keeps coming out whole, though no dictionary has it, is a term.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex

from lexling.arrays import Bools, Floats, bounds_of
from lexling.cjk.characters import is_number
from lexling.cjk.dictionary import dictionary
from lexling.cjk.language import cjk_languages
from lexling.models.hashing import SpanHasher, code_points
from lexling.text.cache import batches
from lexling.text.tokens import tokenize

ORDERS = (2, 3, 4)
SURE_VOTE = 0.8
LEAST_COUNT = 3
LEAST_AGREEMENT = 0.4  # between the places where TANGO and the segmenter find a string
LENGTHS = range(2, 13)

_RUN = regex.compile(r"\p{Han}{2,}|\p{Katakana}[\p{Katakana}ーｰﾞﾟ\p{M}]+")
_GRAMMATICAL = frozenset(["ADP", "ADV", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "SCONJ"])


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
                telling = (beside > 0) & (straddling > 0) & (beside != straddling)  # in little text most are ties
                compared += telling
                won += telling & (beside > straddling)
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


def _is_term(words: Sequence[str], language: str) -> bool:
    """Whether a row of the segmenter's words is a new word, rather than a phrase or a word that is listed."""
    entries = [dictionary(language).entries(word) for word in words]
    parts = [found[0].upos if found else "X" for found in entries]
    if dictionary(language).entries("".join(words)) or is_number(words[0]) or _GRAMMATICAL & set(parts):
        return False
    if len(words) == 1:  # the segmenter also joins pairs such as 设为 and 仅限
        return len(words[0]) > 2 or _is_term(list(words[0]), language)
    is_noun = parts[-1] in ("NOUN", "PROPN", "X") or max(map(len, words)) == 1
    return is_noun and (not all(entries) or min(map(len, words)) == 1)


def _cuts_of(candidates: set[str], paragraphs: Sequence[str], language: str) -> dict[str, Counter[tuple[str, ...]]]:
    """How the segmenter cuts each candidate, in the places where it agrees on both of its ends."""
    beginnings = {term[:length] for term in candidates for length in range(1, len(term) + 1)}
    cuts: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for batch in batches(paragraphs):
        tokens = tokenize(batch, language=language)
        words, glued = [tokens.forms[form] for form in tokens.form_ids.tolist()], [*tokens.glued.tolist(), False]
        for first, text in enumerate(words):
            end = first + 1
            while text in beginnings:
                if text in candidates:
                    cuts[text][tuple(words[first:end])] += 1
                if not glued[end]:
                    break
                text, end = text + words[end], end + 1
    return cuts


def _terms_of(paragraphs: Sequence[str], language: str) -> Counter[str]:
    runs = [run for paragraph in paragraphs for run in _RUN.findall(paragraph)]
    whole = Counter(segment for segment in tango_segments(runs) if len(segment) in LENGTHS)
    candidates = {segment for segment, count in whole.items() if count >= LEAST_COUNT}
    return Counter(
        {
            term: max(cuts.total(), whole[term])
            for term, cuts in _cuts_of(candidates, paragraphs, language).items()
            if min(cuts.total(), whole[term]) >= LEAST_AGREEMENT * max(cuts.total(), whole[term])
            and _is_term(cuts.most_common(1)[0][0], language)
        }
    )


def discover_terms(paragraphs: Sequence[str], known: frozenset[str] = frozenset()) -> list[tuple[str, int]]:
    """The terms that are not `known`, each with how often it occurs, commonest first."""
    distinct = list(dict.fromkeys(paragraphs))  # boilerplate would make every string in it look like a term
    languages, counts = cjk_languages(distinct), Counter[str]()
    for language in set(languages):
        counts += _terms_of(
            [text for text, other in zip(distinct, languages, strict=True) if other == language], language
        )
    return sorted(((term, n) for term, n in counts.items() if term not in known), key=lambda row: (-row[1], row[0]))
