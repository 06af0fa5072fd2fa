"""Readings, parts of speech and English equivalents of Chinese and Japanese words."""

import unicodedata
import zlib
from bisect import bisect_right
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from lexling.cjk.segmenter import segmenter
from lexling.errors import ModelError
from lexling.models.store import Model, load_model
from lexling.models.words import StringList

LONGEST_PART = 4
_SELECTORS = regex.compile(r"\p{Variation_Selector}")


class Use(StrEnum):
    """Where a reading is the usual one: 人 is ひと alone, じん after a noun and にん after a number."""

    SUFFIX = "s"
    PREFIX = "p"
    COUNTER = "c"
    IN_WORD = "w"  # as one of the two characters of a word
    TRANSITIVE = "t"


class Entry(NamedTuple):
    word: str  # the dictionary form; for Chinese, the traditional form where entries differ in it
    reading: str  # kana, or pinyin with a space between syllables
    upos: str
    senses: tuple[str, ...]
    conjugation: str = ""
    uses: str = ""  # letters of `Use`
    frequency: int = 0  # from 0 to 9, in steps of a factor of ten, for words that conjugate

    def line(self, key: str) -> str:
        """The entry as it is stored. What repeats the key is left out."""
        word, reading = ("" if text == key else text for text in (self.word, self.reading))
        fields = (key, reading, self.upos, "/".join(self.senses), word, self.uses, self.conjugation)
        return "\t".join((*fields, str(self.frequency or ""))).rstrip("\t")


def _parse(line: str) -> Entry:
    key, reading, upos, senses, word, uses, conjugation, frequency, *_ = (line + "\t" * 8).split("\t")
    equivalents = tuple(senses.split("/")) if senses else ()
    return Entry(word or key, reading or key, upos, equivalents, conjugation, uses, int(frequency or 0))


def simplified(text: str) -> str:
    """The text in the characters under which Chinese is looked up, one for one."""
    return segmenter("zh").characters.plain(text)


def dictionary_key(word: str, language: str) -> str:
    word = unicodedata.normalize("NFKC", _SELECTORS.sub("", word))
    return simplified(word) if language == "zh" else word


class Dictionary:
    """Entries are lines, sorted by key, in compressed pages of a few hundred. A page is unpacked when first read."""

    def __init__(self, model: Model, language: str) -> None:
        self._language = language
        self._first_keys = StringList(model.part("keys")).tolist()
        self._packed, self._bounds = model["pages"], model["page_bounds"]
        self._page = cache(self._unpack)
        self.entries = lru_cache(maxsize=2048)(self._find)

    def _unpack(self, number: int) -> bytes:
        try:
            return zlib.decompress(self._packed[self._bounds[number] : self._bounds[number + 1]].data)
        except zlib.error as error:
            raise ModelError(f"the model cjk/dictionary-{self._language} is damaged; reinstall Lexling") from error

    def _find(self, word: str) -> list[Entry]:
        """The word's entries, likeliest first."""
        key = dictionary_key(word, self._language)
        page = self._page(max(bisect_right(self._first_keys, key) - 1, 0))
        head, entries = f"\n{key}\t".encode(errors="replace"), []
        start = page.find(head)
        while start >= 0 and page.startswith(head, start):
            end = page.index(b"\n", start + 1)
            entries.append(_parse(page[start + 1 : end].decode()))
            start = end
        # A traditional form tells apart words that are simplified alike: 髮 is hair, 發 is to send.
        return entries if word == key else sorted(entries, key=lambda entry: entry.word != word)

    def parts(self, word: str) -> list[str]:
        """The word as a row of the longest dictionary words; none if it holds a character that is not listed."""
        parts: list[str] = []
        while word:
            starts = (word[:length] for length in range(min(len(word), LONGEST_PART), 0, -1))
            if not (part := next(filter(self.entries, starts), "")):
                return []
            parts.append(part)
            word = word.removeprefix(part)
        return parts


@cache
def dictionary(language: str) -> Dictionary:
    return Dictionary(load_model(f"cjk/dictionary-{language}"), language)
