"""Flat phrases, found from tags alone."""

import re
from itertools import pairwise

import numpy as np

from lexling.arrays import Ints
from lexling.syntax.phrases import Phrase
from lexling.syntax.tagging import Tagged

FLAT = "FLAT"  # the label of a sentence that has only chunks
# One letter a word, so that a phrase is a regular expression. Each phrase's last word is its head.
_LETTERS = {
    "NOUN": "n",
    "PROPN": "n",
    "ADJ": "a",
    "NUM": "9",
    "DET": "d",
    "ADP": "p",
    "ADV": "r",
    "AUX": "x",
    "VERB": "v",
    "PRON": "o",
}
_PENN_LETTERS = {"HYPH": "-", "PRP$": "d", "POS": "s", "TO": "x"}
_NOUNS = re.compile(r"(?:[anrv9]-|[an]){0,8}n")
_CHUNKS = re.compile(r"(?P<case>p?)(?P<NP>d{0,2}(?:[anrv9]-|[ans9]|r(?=a)){0,12}[n9]|o)|(?P<VP>(?:xr?){0,4}v)")


def _tag_letters(tagged: Tagged, first: int, end: int) -> str:
    letters = [_PENN_LETTERS.get(xpos) or _LETTERS.get(upos, ".") for upos, xpos in tagged.tag_pairs.tolist()]
    return np.array(letters, "S1")[tagged.labels[first:end]].tobytes().decode()


def noun_chunks(tagged: Tagged) -> tuple[Ints, Ints]:
    """The first word, and the word after the last, of each run of adjectives and nouns that ends in a noun."""
    letters, bounds = _tag_letters(tagged, 0, len(tagged.tokens)), tagged.sentence_bounds.tolist()
    spans = [m.span() for first, end in pairwise(bounds) for m in _NOUNS.finditer(letters, first, end)]
    firsts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    return firsts, ends


def flat_tree(tagged: Tagged, first: int, end: int) -> Phrase:
    """The sentence `first:end` as a row of noun, prepositional and verb chunks and single words, without roles."""
    upos, xpos = tagged.upos[first:end].tolist(), tagged.xpos[first:end].tolist()

    def words(start: int, stop: int) -> list[Phrase]:
        return [Phrase(xpos[n], n, n + 1, n) for n in range(start, stop) if upos[n] != "PUNCT"]

    children, reached = [], 0
    for match in _CHUNKS.finditer(_tag_letters(tagged, first, end)):
        start, stop = match.span()
        if stop - start > 1:
            label = "PP" if match["case"] else str(match.lastgroup)
            children += [*words(reached, start), Phrase(label, start, stop, stop - 1, "", tuple(words(start, stop)))]
            reached = stop
    return Phrase(FLAT, 0, len(upos), 0, "", (*children, *words(reached, len(upos))))
