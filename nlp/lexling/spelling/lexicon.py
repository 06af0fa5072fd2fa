"""The words that are right, and what is known about some that are not listed."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from lexling.arrays import Bools, Floats, Hashes, Ints, indices
from lexling.models.hashing import hash_words
from lexling.models.store import Model, load_model
from lexling.models.table import HashTable
from lexling.models.words import Vocabulary
from lexling.spelling.confusions import NO_WORD
from lexling.spelling.findings import DIALECTS, Dialect, SpellingOptions
from lexling.text.words import fold

EVERY_DIALECT = 2 ** len(DIALECTS) - 1
FUNCTION_WORD = -7.0  # the log frequency above which nearly all words are grammar's
CLITICS = ("'s", "'re", "'ll", "'d", "'ve")
# The fields of a sighting's byte, as (shift, width): in SCOWL's rarest words, in how many programming word lists,
# in how many of the corpus's sources, and how common on the web.
SIGHTING_FIELDS = ((0, 1), (1, 2), (3, 2), (5, 3))


@cache
def dialect_bit(dialect: Dialect | None) -> int:
    return EVERY_DIALECT if dialect is None else 1 << DIALECTS.index(dialect)


def without_clitic(word: str) -> str:
    """A folded word less its possessive or contracted verb, which any word can take."""
    return word.rpartition("'")[0] if word.endswith(CLITICS) else word


def in_dictionary(folded: str, options: SpellingOptions) -> bool:
    """An entry's possessive and regular plural count too."""
    word, words = without_clitic(folded), options.words
    is_plural = len(word) > 3 and word[-1] == "s" and (word[:-1] in words or word.removesuffix("es") in words)
    return is_plural or folded in words or word in words


class Lexicon:
    """Entries are looked up folded and read back in their usual case. Ids run from short words to long ones."""

    def __init__(self, model: Model) -> None:
        self.words = Vocabulary(model.part("words"))
        self.frequencies: Floats = model["frequencies"]  # logarithms
        self.frequency: Callable[[int], float] = self.frequencies.item
        self.lower_case: Bools = model["lower_case"]  # whether the entry is right without capitals
        self.dialects: Ints = model["dialects"]  # a bit for each dialect that spells the word so
        self.levels: Ints = model["levels"]  # SCOWL's size, from 10 (commonest) to 70; 0 for terms and names
        self.offensive: Bools = model["offensive"]  # accepted, but never suggested
        self.ngram_ids: Ints = model["ngram_ids"]
        self.neighbour_index = model.part("neighbours")
        self._sightings = HashTable(model.part("sightings"))
        self._regional, self._variants = model["regional"], model["variants"]

    def ids(self, folded: Sequence[str]) -> Ints:
        """Each word's entry, or that of the word before its clitic, or -1."""
        return self.ids_of_hashes(hash_words(folded), folded)

    def ids_of_hashes(self, hashes: Hashes, folded: Sequence[str]) -> Ints:
        """The same, for words that are already hashed."""
        ids = self.words.ids_of_hashes(hashes).astype(np.int64)
        if joined := [number for number in indices(ids < 0).tolist() if folded[number].endswith(CLITICS)]:
            ids[joined] = self.words.ids([without_clitic(folded[number]) for number in joined])
        return ids

    def in_dialect(self, entries: Ints, dialect: Dialect | None) -> Bools:
        fitting: Bools = self.dialects[entries] & dialect_bit(dialect) > 0
        return fitting

    def may_offer(self, entry: int, dialect: Dialect | None) -> bool:
        return bool(self.dialects.item(entry) & dialect_bit(dialect)) and not self.offensive.item(entry)

    def phrase(self, first: int, second: int) -> str:
        """The text of a replacement: one entry and NO_WORD, or two entries."""
        return self.words[first] if second == NO_WORD else f"{self.words[first]} {self.words[second]}"

    def phrase_ngram_ids(self, entries: Ints) -> Ints:
        return np.where(entries == NO_WORD, NO_WORD, self.ngram_ids[entries])

    def accepts(self, words: Sequence[str], options: SpellingOptions) -> Bools:
        """Whether each word is in the lexicon, in the dialect, or in the user's dictionaries."""
        folded = [fold(word) for word in words]
        ids = self.ids(folded)
        accepted: Bools = (ids >= 0) & self.in_dialect(ids, options.dialect)
        if options.words:
            accepted |= np.array([in_dictionary(word, options) for word in folded], bool)
        return accepted

    def sightings(self, hashes: Hashes) -> list[list[int]]:
        """The SIGHTING_FIELDS of each word that is not an entry: evidence that it is right all the same."""
        found, _, payloads = self._sightings.probe(hashes)
        return [
            [payload >> shift & 2**width - 1 for shift, width in SIGHTING_FIELDS]
            for payload in (payloads * found).tolist()
        ]

    def variants(self, entry: int) -> list[int]:
        """The entries that spell a regional word in each of DIALECTS; empty for a word that they all share."""
        row = int(np.searchsorted(self._regional, np.int32(entry)))
        return list(self._variants[row].tolist()) if entry in self._regional[row : row + 1] else []


@cache
def english_lexicon() -> Lexicon:
    return Lexicon(load_model("english/lexicon"))
