"""What each word of a sentence is: its dictionary form, reading, part of speech and English equivalents."""

from collections.abc import Sequence
from typing import NamedTuple

from lexling.cjk import chinese, japanese
from lexling.cjk.dictionary import Entry
from lexling.text.tokens import has_cjk
from lexling.text.words import Kind, kind_of

LONGEST_WORD = 40
_OTHER_PARTS = {Kind.NUMBER: "NUM", Kind.PUNCTUATION: "PUNCT"}


class Gloss(NamedTuple):
    lemma: str
    reading: str  # of the word as it is written; empty where unknown
    upos: str
    senses: tuple[str, ...]

    @property
    def is_unknown(self) -> bool:
        """Whether the dictionary lacks the word. Its reading, if it has one, is put together from its parts'."""
        return self.upos == "X" and not self.senses


def gloss_word(words: Sequence[str], number: int, language: str) -> Gloss:
    """The gloss of one of a row of tokens. Only its near neighbours matter."""
    word = words[number]
    if not has_cjk(word):
        return Gloss(word, "", _OTHER_PARTS.get(kind_of(word), "NUM" if word[0].isdigit() else "X"), ())
    if len(word) > LONGEST_WORD:
        return Gloss(word, "", "X", ())
    before, after = words[number - 1] if number else "", words[number + 1] if number + 1 < len(words) else ""
    entry: Entry = (japanese if language == "ja" else chinese).entry_in_context(
        before[-LONGEST_WORD:], word, after[:LONGEST_WORD]
    )
    return Gloss(entry.word, entry.reading, entry.upos, entry.senses)


def gloss_words(words: Sequence[str], language: str) -> list[Gloss]:
    return [gloss_word(words, number, language) for number in range(len(words))]
