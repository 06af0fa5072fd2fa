"""Which words are foreign, and of which language, in one small table. So an English typo opens no language's model."""

from collections.abc import Sequence
from functools import cache

from lexling.models.hashing import hash_words
from lexling.models.store import Model, load_model
from lexling.models.table import HashTable
from lexling.text.words import fold
from lexling.translation.keys import split_elision

LANGUAGE_BITS = 4  # a word's byte holds the numbers of its two likeliest languages, from 1


@cache
def _index() -> Model:
    return load_model("translation/strays")


def stray_languages(words: Sequence[str]) -> list[list[str]]:
    """For each word, the codes of the languages that it may well be in, likeliest first; none if it may be English."""
    found, _, payloads = HashTable(_index()).probe(hash_words([fold(split_elision(word)[-1]) for word in words]))
    codes = _index().meta["codes"]
    return [[codes[n - 1] for n in divmod(payload, 2**LANGUAGE_BITS) if n] for payload in (payloads * found).tolist()]
