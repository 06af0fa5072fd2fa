"""Which words are foreign, and of which language, in one small table. So an English typo opens no language's model."""

from collections.abc import Sequence
from functools import cache

from lexling.models.hashing import hash_words
from lexling.models.store import Model, load_model
from lexling.models.table import HashTable
from lexling.text.words import fold
from lexling.translation.keys import split_elision

LANGUAGE_BITS = 4  # a word's byte holds the numbers of its two likeliest languages, from 1
ALSO_ENGLISH = 2**LANGUAGE_BITS - 1  # in place of the second, for a word such as `casa` or `manga`


@cache
def _index() -> Model:
    return load_model("translation/strays")


def _numbers(words: Sequence[str]) -> list[tuple[int, int]]:
    found, _, payloads = HashTable(_index()).probe(hash_words([fold(split_elision(word)[-1]) for word in words]))
    return [divmod(payload, 2**LANGUAGE_BITS) for payload in (payloads * found).tolist()]


def stray_languages(words: Sequence[str]) -> list[list[str]]:
    """For each word, the codes of the languages that it may well be in, likeliest first; none if it may be English."""
    return [[_index().meta["codes"][n - 1] for n in pair if n and ALSO_ENGLISH not in pair] for pair in _numbers(words)]


def is_false_friend(word: str) -> bool:
    """Whether a less common English word is also a common foreign one with another meaning."""
    return ALSO_ENGLISH in _numbers([word])[0]
