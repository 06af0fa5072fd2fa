"""Which words are foreign, and of which language, in one small table. So an English typo opens no language's model."""

from collections.abc import Sequence
from functools import cache

from lexling.models.hashing import hash_words
from lexling.models.store import Model, load_model
from lexling.models.table import HashTable
from lexling.text.words import fold
from lexling.translation.keys import split_elision

LANGUAGE_BITS = 4  # a word's byte holds the numbers of its two likeliest languages, from 1
ALSO_ENGLISH = 2**LANGUAGE_BITS - 1  # in place of the second


@cache
def _index() -> Model:
    return load_model("translation/strays")


def stray_languages(words: Sequence[str], borrowed: bool = False) -> list[list[str]]:
    """For each word, the codes of the languages that it may well be in, likeliest first.

    A word that is also a less common English one, such as `casa` or `manga`, has none unless `borrowed` is set.
    """
    found, _, payloads = HashTable(_index()).probe(hash_words([fold(split_elision(word)[-1]) for word in words]))
    codes = _index().meta["codes"]
    pairs = [divmod(payload, 2**LANGUAGE_BITS) for payload in (payloads * found).tolist()]
    return [
        [codes[n - 1] for n in pair if 0 < n < ALSO_ENGLISH and (borrowed or ALSO_ENGLISH not in pair)]
        for pair in pairs
    ]
