"""Flat phrases, found from tags alone."""

import re

import numpy as np

from lexling.arrays import Ints
from lexling.syntax.tagging import Tagged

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
CHUNKS = re.compile(r"(?P<case>p?)(?P<NP>d{0,2}(?:[anrv9]-|[ans9]|r(?=a)){0,12}[n9]|o)|(?P<VP>(?:xr?){0,4}v)")


def tag_letters(tagged: Tagged, first: int, end: int) -> str:
    letters = [_PENN_LETTERS.get(xpos) or _LETTERS.get(upos, ".") for upos, xpos in tagged.tag_pairs.tolist()]
    return np.array(letters, "S1")[tagged.labels[first:end]].tobytes().decode()


def noun_chunks(tagged: Tagged) -> tuple[Ints, Ints]:
    """The first word, and the word after the last, of each run of adjectives and nouns that ends in a noun."""
    letters, bounds = tag_letters(tagged, 0, len(tagged.tokens)), tagged.sentence_bounds.tolist()
    spans = [
        m.span() for first, end in zip(bounds, bounds[1:], strict=False) for m in _NOUNS.finditer(letters, first, end)
    ]
    firsts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    return firsts, ends
