"""The analysis of the one sentence at a place in a document."""

from functools import cached_property
from itertools import pairwise

import numpy as np
import regex

from lexling.syntax.entities import Entity, find_entities
from lexling.syntax.parsing import parse
from lexling.syntax.phrases import Phrase
from lexling.syntax.tagging import Tagged, english_tagger
from lexling.syntax.words import treebank_words
from lexling.text.language import paragraph_languages
from lexling.text.prose import Paragraph, Prose
from lexling.text.tokens import Tokens, tokenize
from lexling.text.words import PLACEHOLDER, Kind, normalize

REACH = 1500  # characters read on either side, so that an endless paragraph costs no more than a long one
_RECUT_WORD = regex.compile(r"'\p{L}+|\p{L}+-\p{L}+|\p{L}+\.")  # 'll, e-mail, Dr.: by their marks alone, they are code


class Spot:
    """A word in its sentence. Words are counted from the sentence's start; spans are offsets in the source."""

    def __init__(self, prose: Prose, base: int, paragraph: Paragraph, offset: int, whole_words: frozenset[str]) -> None:
        """`offset` is in the paragraph's text; `base` is where the paragraph's block starts."""
        self.prose, self.base, self.paragraph, self.whole_words = prose, base, paragraph, whole_words
        skipped = max(offset - REACH, 0)
        tokens = tokenize([paragraph.text[skipped : offset + REACH]], whole_words)
        words, bounds = treebank_words(tokens)
        near = max(int(np.searchsorted(words.starts, offset - skipped, "right")) - 1, 0)
        if words.glued[near] and words.kinds[near] == Kind.PUNCTUATION and words.starts[near] == offset - skipped:
            near -= bool(words.is_word[near - 1])  # a cursor between a word and its comma means the word
        sentence = int(np.searchsorted(bounds, near, "right")) - 1
        first, end = bounds[sentence : sentence + 2].tolist()
        edges = [int(words.starts[first]), *words.ends[first:end].tolist()]
        pieces = [words.texts[0][a:b] for a, b in pairwise(edges)]
        self.words, self.start = Tokens(["".join(pieces)], [pieces]), skipped + edges[0]
        self.word = near - first
        self.is_on_word = bool(words.starts[near] <= offset - skipped <= words.ends[near])
        self.is_one_token = bool(((tokens.starts == words.starts[near]) & (tokens.ends == words.ends[near])).any())
        self.is_english = paragraph_languages(tokens) == ["en"] and self.kind != Kind.CJK

    @property
    def kind(self) -> Kind:
        if not self.is_one_token and _RECUT_WORD.fullmatch(normalize(self.words.text(self.word))):
            return Kind.WORD
        return Kind(int(self.words.kinds[self.word]))

    @cached_property
    def tagged(self) -> Tagged:
        return english_tagger().tag(self.words, self.words.bounds, [self.paragraph.kind == "heading"])

    @cached_property
    def entity(self) -> Entity | None:
        return next((e for e in find_entities(self.tagged) if e.first_token <= self.word < e.end_token), None)

    @cached_property
    def phrases(self) -> list[Phrase]:
        """From the whole sentence down to the word."""
        return parse(self.tagged, 0).path_to(self.word)

    def text_span(self, first: int, end: int) -> tuple[int, int]:
        """Where these words lie in the paragraph's text."""
        return self.start + int(self.words.starts[first]), self.start + int(self.words.ends[end - 1])

    def span(self, first: int, end: int) -> tuple[int, int]:
        start, stop = self.paragraph.source_span(*self.text_span(first, end))
        return self.base + start, self.base + stop

    def quote(self, first: int, end: int) -> str:
        return written(self.prose.source, self.base, self.paragraph, *self.text_span(first, end))


def written(source: str, base: int, paragraph: Paragraph, start: int, end: int) -> str:
    """A span of a paragraph's text, with the inline code that placeholders stand for put back."""
    parts = paragraph.text[start:end].split(PLACEHOLDER)
    for number, part in enumerate(parts[:-1]):
        start += len(part) + 1
        first, last = paragraph.source_span(start - 1, start)
        parts[number] += source[base + first : base + last].strip("`")
    return "".join(parts)


def spot_at(prose: Prose, offset: int, whole_words: frozenset[str] = frozenset()) -> Spot | None:
    """None where the source is not prose. `whole_words` are as for `tokenize`."""
    place = prose.locate(offset)
    if place is None or not place[1].text[max(place[2] - REACH, 0) : place[2] + REACH].strip():
        return None
    return Spot(prose, *place, whole_words)
