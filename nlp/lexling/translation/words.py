"""A language's words in alphabetical order, with a few facts about each, and the words that look related."""

import zlib
from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum, IntFlag
from functools import lru_cache

import numpy as np

from lexling.arrays import Array, bounds_of
from lexling.models.store import Model
from lexling.models.words import StringList
from lexling.translation.keys import unaccented

MOST_WORDS = 2**16
NO_WORD = 0  # the id of the empty string
NEIGHBOURS = 30
LONGEST_ENDING = 6
SHORTEST_STEM_BYTES = 3  # three Latin letters, or one Chinese character
FUNCTION_WORD = 5.7  # the frequency from which a word is more grammar than content
FREQUENCY_STEPS = 4  # in each power of ten

Relative = tuple[str, str]  # a word, and the name of the change that leads to it


class Case(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2


class Tag(IntFlag):
    NOUN = 1
    VERB = 2
    ADJECTIVE = 4
    ADVERB = 8
    OTHER = 16
    NAME = 32
    PERSON = 64


def ending_change(word: str, other: str) -> str | None:
    """`iu>ir` for `fugiu` and `fugir`; None unless they differ in their endings alone."""
    stem = 0
    for first, second in zip(word, other, strict=False):
        if first != second:
            break
        stem += 1
    if max(len(word), len(other)) - stem > LONGEST_ENDING or len(word[:stem].encode()) < SHORTEST_STEM_BYTES:
        return None
    return f"{word[stem:]}>{other[stem:]}"


class WordList:
    def __init__(self, model: Model) -> None:
        self.strings = StringList(
            Model({"bytes": model["bytes"], "bounds": bounds_of(model["lengths"]).astype(np.uint32)})
        )
        self._cases, self._tags, self._frequencies = model["cases"], model["tags"], model["frequencies"]
        self._bytes, self._infixes = model["bytes"], model.meta.get("infixes", [])
        self.id = lru_cache(2_500)(self._id)
        self.relatives = lru_cache(100)(self._relatives)

    def __len__(self) -> int:
        return len(self.strings)

    def checksum(self) -> int:
        return zlib.crc32(self._bytes.data)

    def _id(self, word: str) -> int:
        place = bisect_left(self.strings, word)
        return place if place < len(self) and self.strings[place] == word else NO_WORD

    def case(self, word: str) -> int:
        return int(self._cases[self.id(word)])

    def cased(self, word: str) -> str:
        """The word as it is usually written inside a sentence."""
        return (word, word[:1].upper() + word[1:], word.upper())[self.case(word)]

    def frequency(self, word: str) -> float:
        """Zipf's scale: the power of ten of the word's uses in a billion words, and 0 for a word that is not listed."""
        return int(self._frequencies[self.id(word)]) / FREQUENCY_STEPS

    def tags(self, word: str) -> int:
        return int(self._tags[self.id(word)])

    def capitalizes_nouns(self) -> bool:
        return bool((self._cases[self._tags == Tag.NOUN] == Case.TITLE).mean() > 0.5)

    def likely_tags(self, word: str) -> int:
        """The word's own tags, or else those of the closest relative that has some."""
        if tags := self.tags(word):
            return tags
        closest = sorted(self.relatives(word), key=lambda relative: (relative[1].index(">"), len(relative[1])))
        return next(filter(None, (self.tags(other) for other, _ in closest)), 0)

    def neighbours(self, word: str) -> list[Relative]:
        """Listed words that differ from this one in their endings. It is among them if it is listed."""
        place = bisect_left(self.strings, word)
        nearby = self.strings.take(np.arange(max(place - NEIGHBOURS, 1), min(place + NEIGHBOURS, len(self))))
        stem = word[: max(len(word) - LONGEST_ENDING, 1 if word[:1] > "\u07ff" else SHORTEST_STEM_BYTES)]
        return [(o, change) for o in nearby if o.startswith(stem) and (change := ending_change(word, o))]

    def _relatives(self, word: str) -> list[Relative]:
        """Words that may be other forms of this one. Learned rules tell which changes mean something."""
        relatives = [relative for relative in self.neighbours(word) if relative[0] != word]
        variants = {infix: word.replace(infix, "", 1) for infix in self._infixes if infix in word[:-4]}
        if accents := [n for n in range(1, len(word) - 1) if "\xc0" <= word[n] < "\u0250"]:  # as in Übergänge
            variants["´"] = word[: accents[-1]] + unaccented(word[accents[-1] :])
        for name, variant in variants.items():
            relatives += [(o, f"{name} {c}") for o, c in self.neighbours(variant) if o != word and len(c) <= 6]
        return relatives


class InflectedWordList(WordList):
    """A list that knows its paradigms, as English does: one table for each part of speech, a form a column."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._paradigms = model.part("paradigms").arrays

    def _relatives(self, word: str) -> list[Relative]:
        number, relatives = self.id(word), []
        for part, table in self._paradigms.items() if number else ():
            for place in np.flatnonzero(table == number).tolist():
                column, row = divmod(place, table.shape[1])
                for other, form in enumerate(table[:, row].tolist()):
                    if form not in (NO_WORD, number):
                        relatives.append((self.strings[form], f"{part}{column}>{other}"))
        return relatives


def build_word_list(words: Sequence[str], cases: Array, tags: Array, frequencies: Array) -> dict[str, Array]:
    """The arrays of a `WordList`. The words are sorted, and the first is the empty string."""
    encoded = [word.encode() for word in words]
    return {
        "bytes": np.frombuffer(b"".join(encoded), np.uint8),
        "lengths": np.array([len(word) for word in encoded], np.uint8),
        "cases": cases.astype(np.uint8),
        "tags": tags.astype(np.uint8),
        "frequencies": np.rint(frequencies * FREQUENCY_STEPS).astype(np.uint8),
    }
