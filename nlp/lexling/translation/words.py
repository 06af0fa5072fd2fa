"""A language's words in alphabetical order, with a few facts about each, and the words that look related."""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import IntEnum, IntFlag
from functools import cached_property, lru_cache

import numpy as np

from lexling.arrays import Array, bounds_of
from lexling.models.store import Model
from lexling.translation.keys import unaccented

MOST_WORDS = 2**16
NO_WORD = 0  # the id of the empty string
NEIGHBOURS = 30
LONGEST_WORD, LONGEST_ENDING = 40, 6
SHORTEST_STEM_BYTES = 3  # three Latin letters, or one Chinese character
FUNCTION_WORD = 5.7  # the frequency from which a word is more grammar than content
SIGNPOST = 32  # one word in so many is kept as a string, to shorten a search
FREQUENCY_STEPS = 4  # in each power of ten

Relative = tuple[str, str, int]  # a word, the name of the change that leads to it, and its tags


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


class WordList:
    """Read through memory views, which give single numbers much faster than arrays do."""

    def __init__(self, model: Model) -> None:
        self._bytes, bounds = model["bytes"].data, bounds_of(model["lengths"])
        self._text = np.insert(model["bytes"], bounds, ord("\n")).tobytes()  # with a line break around each word
        self._breaks = (bounds + np.arange(len(bounds))).astype(np.uint32).data
        self._cases, self._tags, self._frequencies = (model[name].data for name in ("cases", "tags", "frequencies"))
        self._signposts = list(map(self.word, range(0, len(self), SIGNPOST)))
        self._infixes = model.meta.get("infixes", [])
        self.id = lru_cache(2_500)(self._id)
        self.relatives = lru_cache(100)(self._relatives)
        self.likely_tags = lru_cache(1_000)(self._likely_tags)

    def __len__(self) -> int:
        return len(self._cases)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words(0, len(self)))

    def checksum(self) -> int:
        return zlib.crc32(self._bytes)

    def word(self, number: int) -> str:
        return self._text[self._breaks[number] + 1 : self._breaks[number + 1]].decode()

    def _words(self, first: int, end: int) -> list[str]:
        return self._text[self._breaks[first] + 1 : self._breaks[min(end, len(self._cases))]].decode().split("\n")

    def _id(self, word: str) -> int:
        first = (bisect_right(self._signposts, word) - 1) * SIGNPOST
        start, line = self._breaks[first], f"\n{word}\n".encode(errors="surrogatepass")
        found = self._text.find(line, start, self._breaks[min(first + SIGNPOST, len(self._cases))] + 1)
        return first + self._text.count(b"\n", start, found) if found >= 0 else NO_WORD

    def case(self, word: str) -> int:
        return self._cases[self.id(word)]

    def cased(self, word: str) -> str:
        """The word as it is usually written inside a sentence."""
        return (word, word[:1].upper() + word[1:], word.upper())[self.case(word)]

    def frequency(self, word: str) -> float:
        """Zipf's scale: the power of ten of the word's uses in a billion words, and 0 for a word that is not listed."""
        return self._frequencies[self.id(word)] / FREQUENCY_STEPS

    def tags(self, word: str) -> int:
        return self._tags[self.id(word)]

    def capitalizes_nouns(self) -> bool:
        return bool((np.asarray(self._cases)[np.equal(self._tags, Tag.NOUN)] == Case.TITLE).mean() > 0.5)

    def _likely_tags(self, word: str) -> int:
        """The word's own tags, or else those of the closest relative that has some."""
        if tags := self.tags(word):
            return tags
        closest = sorted(self.relatives(word), key=lambda relative: (relative[1].index(">"), len(relative[1])))
        return next(filter(None, (tags for _, _, tags in closest)), 0)

    def lemmas(self, word: str) -> list[str]:
        """Only a list that knows its paradigms has any."""
        return [other for other, change, _ in self.relatives(word) if change.endswith(">0")]

    def neighbours(self, word: str) -> list[Relative]:
        """Listed words that differ from this one in their endings, as `fugir` from `fugiu` by `u>r`; itself too."""
        shortest = max(len(word) - LONGEST_ENDING, 1 if word[:1] > "\u07ff" else SHORTEST_STEM_BYTES)
        first = max((bisect_right(self._signposts, word) - 1) * SIGNPOST - NEIGHBOURS, 1)
        nearby = self._words(first, first + SIGNPOST + 2 * NEIGHBOURS)
        found: list[Relative] = []
        place = bisect_left(nearby, word)
        for numbers in range(place)[: -NEIGHBOURS - 1 : -1], range(place, len(nearby))[:NEIGHBOURS]:
            found.reverse()
            shared, ending = word, ""  # in a sorted list, what is shared only shrinks on the way out
            for number in numbers:
                other = nearby[number]
                while not other.startswith(shared):
                    shared, ending = shared[:-1], shared[-1] + ending
                if len(shared) < shortest:
                    break
                if len(other) - len(shared) <= LONGEST_ENDING:
                    found.append((other, f"{ending}>{other[len(shared) :]}", self._tags[first + number]))
        return found

    def _relatives(self, word: str) -> list[Relative]:
        """Words that may be other forms of this one. Learned rules tell which changes mean something."""
        if len(word) > LONGEST_WORD + LONGEST_ENDING:
            return []
        relatives = [relative for relative in self.neighbours(word) if relative[0] != word]
        variants = {infix: word.replace(infix, "", 1) for infix in self._infixes if infix in word[:-4]}
        if accents := [n for n in range(1, len(word) - 1) if "\xc0" <= word[n] < "\u0250"]:  # as in Übergänge
            variants["´"] = word[: accents[-1]] + unaccented(word[accents[-1] :])
        for name, variant in variants.items():
            relatives += [(o, f"{name} {c}", t) for o, c, t in self.neighbours(variant) if o != word and len(c) <= 6]
        return relatives


class InflectedWordList(WordList):
    """A list that knows its paradigms, as English does: one table for each part of speech, a form a column."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._paradigms = model.part("paradigms").arrays

    @cached_property
    def _cells(self) -> list[tuple[str, Array, Sequence[int], Sequence[int]]]:
        """For each table: its name, its rows, its sorted ids, and the cell that holds each."""
        return [
            (part, table.T, np.sort(table, None).data, table.argsort(None, "stable").astype(np.uint32).data)
            for part, table in self._paradigms.items()
        ]

    def _relatives(self, word: str) -> list[Relative]:
        number, relatives = self.id(word), []
        for part, rows, ids, cells in self._cells if number else ():
            for cell in cells[bisect_left(ids, number) : bisect_right(ids, number)]:
                column, row = divmod(cell, len(rows))
                for other, form in enumerate(rows[row].tolist()):
                    if form not in (NO_WORD, number):
                        relatives.append((self.word(form), f"{part}{column}>{other}", self._tags[form]))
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
