"""Uses the writer's own dictionaries as a source of corrections ("Kuberentes" for the project's "Kubernetes")."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from lexling.arrays import indices
from lexling.spelling.lexicon import without_clitic
from lexling.spelling.passage import Passage
from lexling.spelling.proposals import Verdict

SHORTEST_TERM = 6  # shorter terms lie too close to one another


@lru_cache(maxsize=8)
def _by_letters(words: frozenset[str]) -> dict[frozenset[str], list[str]]:
    index: dict[frozenset[str], list[str]] = {}
    for word in sorted(word for word in words if len(word) >= SHORTEST_TERM):
        index.setdefault(frozenset(word), []).append(word)
    return index


def _slips(term: str) -> Iterator[str]:
    """Swapped, doubled and undoubled letters inside a term. Other edits too often give a sibling term."""
    for n in range(1, len(term) - 1):
        yield term[:n] + term[n + 1] + term[n] + term[n + 2 :]
        yield term[:n] + term[n] + term[n:]
        if term[n] == term[n + 1]:
            yield term[:n] + term[n + 1 :]


def find_mistyped_terms(passage: Passage) -> Iterator[Verdict]:
    if not passage.options.words:
        return
    index = _by_letters(passage.options.words)
    for token in indices(passage.unlisted & passage.checked).tolist():
        key = passage.key(token)
        word = without_clitic(key)
        for term in index.get(frozenset(word), ()):
            if word in _slips(term):
                yield Verdict(token, 1, "misspelling", (term + key.removeprefix(word),), np.inf)
