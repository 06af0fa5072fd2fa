"""The words of Chinese and Japanese paragraphs, with what a reader wants to know about each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import regex

from lexling.cjk.dictionary import dictionary
from lexling.cjk.glosses import Gloss, gloss_word
from lexling.cjk.language import cjk_languages
from lexling.text.tokens import has_cjk, tokenize

MOST_WORDS = 3  # in a compound
MOST_ENDINGS = 8
LONGEST_STRETCH = 2000

_HAN = regex.compile(r"\p{Han}")
_SENTENCE = regex.compile(rf"[^。！？]{{1,{LONGEST_STRETCH}}}+[。！？]?")
_LINKS = frozenset(["て", "ば", "たり", "ながら"])  # endings that are tagged as particles


class Explanation(NamedTuple):
    start: int
    end: int
    text: str
    gloss: Gloss


@dataclass(frozen=True)
class Passage:
    """A paragraph's tokens; `words[n]` begins at `starts[n]`."""

    language: str
    words: list[str]
    starts: list[int]

    def end(self, number: int) -> int:
        return self.starts[number] + len(self.words[number])

    def gloss(self, number: int) -> Gloss:
        return gloss_word(self.words, number, self.language)

    def _follows_directly(self, number: int) -> bool:
        return 0 < number < len(self.words) and self.starts[number] == self.end(number - 1)

    def _explain(self, first: int, end: int, gloss: Gloss) -> Explanation:
        return Explanation(self.starts[first], self.end(end - 1), "".join(self.words[first:end]), gloss)

    def _is_ending(self, number: int) -> bool:
        if self.language != "ja" or not self._follows_directly(number):
            return False
        gloss = self.gloss(number)
        return gloss.lemma in _LINKS or (gloss.upos == "AUX" and gloss.lemma != "する")

    def word(self, number: int) -> Explanation:
        return self._explain(number, number + 1, self.gloss(number))

    def inflected_word(self, number: int) -> Explanation | None:
        """The verb or adjective that this word belongs to, with all its endings: 食べ|まし|た."""
        first = number
        while number - first < MOST_ENDINGS and self._is_ending(first):
            first -= 1
        head = self.gloss(first)
        if head.upos not in ("VERB", "ADJ") and head.lemma != "する":
            return None
        end = number + 1
        while end - first <= MOST_ENDINGS and self._is_ending(end):
            end += 1
        reading = "".join(self.gloss(part).reading for part in range(first, end))
        return self._explain(first, end, head._replace(reading=reading)) if end - first > 1 else None

    def compound(self, number: int) -> Explanation | None:
        """The longest dictionary word that this one is a part of: 図書|館, 数据|库."""
        for length in range(MOST_WORDS, 1, -1):
            for first in range(max(number - length + 1, 0), number + 1):
                parts = range(first, first + length)
                if all(map(self._follows_directly, parts[1:])) and self._are_content_words(parts):
                    gloss = gloss_word(["".join(self.words[first : first + length])], 0, self.language)
                    if gloss.senses:
                        return self._explain(first, first + length, gloss)
        return None

    def _are_content_words(self, numbers: range) -> bool:
        return all(self.gloss(number).upos not in ("ADP", "AUX", "PART", "SCONJ") for number in numbers)

    def parts(self, number: int) -> list[tuple[str, Gloss]]:
        """The dictionary words that an unknown word is made of."""
        parts = dictionary(self.language).parts(self.words[number]) if self.gloss(number).reading else []
        return [
            (part, gloss_word(parts, place, self.language)) for place, part in enumerate(parts) if _HAN.search(part)
        ]

    def boundaries(self) -> Iterator[int]:
        """Where two words meet with nothing between them, and one of them is Chinese or Japanese."""
        for number, pair in enumerate(pairwise(self.words), 1):
            if self._follows_directly(number) and all(word[0].isalnum() for word in pair) and has_cjk("".join(pair)):
                yield self.starts[number]

    def readings(self) -> Iterator[tuple[int, str]]:
        """The reading of each word with Chinese characters, and the place after them. A guess ends in `?`."""
        for number, word in enumerate(self.words):
            if _HAN.search(word) and (gloss := self.gloss(number)).reading:
                reading = gloss.reading
                while len(reading) > 1 and word[-1] == reading[-1]:  # 食(た)べ: the kana read themselves
                    word, reading = word[:-1], reading[:-1]
                yield self.starts[number] + len(word), reading + "?" * (gloss.is_unknown and self.language == "ja")


def stretches(text: str) -> list[tuple[int, str]]:
    """A paragraph, or the sentences of a very long one, each after its offset. That bounds the work at a cursor."""
    if len(text) <= LONGEST_STRETCH:
        return [(0, text)]
    return [(match.start(), match[0]) for match in _SENTENCE.finditer(text)]


def read_passages(texts: Sequence[str], whole_words: frozenset[str], leaning: float = 0) -> list[Passage]:
    """`leaning` is the `document_leaning` of the document that the paragraphs are from."""
    languages = cjk_languages(texts, leaning)
    tokens = tokenize(texts, whole_words, languages)
    words, starts = [tokens.forms[form] for form in tokens.form_ids.tolist()], tokens.starts.tolist()
    spans = zip(languages, pairwise(tokens.bounds.tolist()), strict=True)
    return [Passage(language, words[first:end], starts[first:end]) for language, (first, end) in spans]
