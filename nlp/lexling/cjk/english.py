"""Splits English that is written without spaces, by the language model."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex

from lexling.errors import LimitError
from lexling.lm.ngrams import BOUNDARY, UNKNOWN, english_ngrams
from lexling.models.hashing import SpanHasher
from lexling.spelling.findings import SpellingOptions
from lexling.spelling.lexicon import english_lexicon
from lexling.text.tokens import has_cjk
from lexling.text.words import fold

LONGEST_RUN = 100_000
LONGEST_WORD = 24
UNKNOWN_WORD, UNKNOWN_LETTER = -4.0, -2.6  # log probabilities, on top of the model's for an unknown word
PROJECT_WORD = -3.0

_RUN = regex.compile(r"\p{N}++(?:st|nd|rd|th)?|\P{N}+")
_LETTER = regex.compile(r".\p{M}*+")
_LETTERS_AND_DIGITS = regex.compile(r"\p{N}*+\p{L}[\p{L}\p{M}\p{N}'’]*+")

Path = tuple[float, int, int]  # a score, where the path's last word starts, and the id of the word before it


def _known_words(text: str) -> list[dict[int, int]]:
    """For each end: the start and the id of each word in the model's vocabulary that ends there."""
    ending: list[dict[int, int]] = [{} for _ in range(len(text) + 1)]
    hasher = SpanHasher(text)
    for length in range(1, min(len(text), LONGEST_WORD) + 1):
        starts = np.arange(len(text) - length + 1)
        ids = english_ngrams().vocabulary.ids_of_hashes(hasher.hash(starts, starts + length))
        for start, word in zip(starts[ids >= 0].tolist(), ids[ids >= 0].tolist(), strict=True):
            ending[start + length][start] = word
    return ending


def _bigram_scores(ending: Sequence[dict[int, int]]) -> dict[tuple[int, int], float]:
    pairs = {(UNKNOWN, UNKNOWN), (BOUNDARY, UNKNOWN)}
    for words in ending:
        for start, word in words.items():
            pairs.update((before, word) for before in (ending[start].values() if start else [BOUNDARY]))
            pairs.update([(UNKNOWN, word), (word, UNKNOWN)])
    listed = list(pairs)
    return dict(zip(listed, english_ngrams().score(np.array(listed, np.int32))[0].tolist(), strict=True))


def _best_cuts(text: str, project_words: frozenset[str]) -> list[int]:
    """Viterbi's search over bigrams, keeping at each place the best path for each last word."""
    ending = _known_words(text)
    scores = _bigram_scores(ending)
    paths: list[dict[int, Path]] = [{BOUNDARY: (0.0, 0, BOUNDARY)}]
    before_unknown = [(scores[BOUNDARY, UNKNOWN], BOUNDARY)]
    for end in range(1, len(text) + 1):
        best = {
            word: max((path[0] + scores[before, word], start, before) for before, path in paths[start].items())
            for start, word in ending[end].items()
        }
        best[UNKNOWN] = max(
            (before_unknown[start][0] + _unknown_cost(text[start:end], project_words), start, before_unknown[start][1])
            for start in range(max(end - LONGEST_WORD, 0), end)
        )
        paths.append(best)
        before_unknown.append(max((path[0] + scores[word, UNKNOWN], word) for word, path in best.items()))
    cuts, word = [len(text)], max(paths[-1], key=paths[-1].__getitem__)
    while cuts[-1]:
        _, start, word = paths[cuts[-1]][word]
        cuts.append(start)
    return cuts[::-1]


def _unknown_cost(word: str, project_words: frozenset[str]) -> float:
    return PROJECT_WORD if word in project_words else UNKNOWN_WORD + UNKNOWN_LETTER * len(word)


def split_english(token: str, project_words: frozenset[str] = frozenset()) -> list[str]:
    """The words in a token. One that the lexicon or the project knows stays whole, as do URLs and identifiers."""
    if has_cjk(token) or fold(token) in project_words or not _LETTERS_AND_DIGITS.fullmatch(token):
        return [token]
    if len(token) > LONGEST_RUN:
        raise LimitError(f"a run of letters has {len(token):,} characters; the limit is {LONGEST_RUN:,}")
    words: list[str] = []
    for run in _RUN.findall(token):
        if run[0].isnumeric() or english_lexicon().accepts([run], SpellingOptions())[0]:
            words.append(run)
        else:
            letters = _LETTER.findall(run)
            cuts = _best_cuts("".join(fold(letter)[0] for letter in letters), project_words)
            words += ["".join(letters[start:end]) for start, end in pairwise(cuts)]
    return words
