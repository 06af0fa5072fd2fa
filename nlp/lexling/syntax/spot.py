"""The analysis of the one sentence at a place in a document."""

from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import regex

from lexling.syntax.entities import Entity, find_entities
from lexling.syntax.parsing import parse
from lexling.syntax.phrases import Phrase
from lexling.syntax.quoting import written
from lexling.syntax.tagging import Tagged, english_tagger
from lexling.syntax.words import treebank_words
from lexling.text.language import paragraph_languages
from lexling.text.prose import Paragraph, Prose
from lexling.text.tokens import Tokens, tokenize
from lexling.text.words import Kind, normalize

REACH = 1500  # characters read on either side, so that an endless paragraph costs no more than a long one
_RECUT_WORD = regex.compile(r"'\p{L}+|\p{L}+-\p{L}+|\p{L}+\.")  # 'll, e-mail, Dr.: by their marks alone, they are code


class _Sentence:
    """Hover, highlight and selection all ask about the same one, at every move of the cursor."""

    def __init__(self, pieces: tuple[str, ...], is_heading: bool) -> None:
        self.words, self._is_heading = Tokens(["".join(pieces)], [pieces]), is_heading

    @cached_property
    def tagged(self) -> Tagged:
        return english_tagger().tag(self.words, self.words.bounds, [self._is_heading])

    @cached_property
    def entities(self) -> list[Entity]:
        return find_entities(self.tagged)

    @cached_property
    def tree(self) -> Phrase:
        return parse(self.tagged, 0)


_recent_sentence = lru_cache(4)(_Sentence)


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
        pieces = tuple(words.texts[0][a:b] for a, b in pairwise(edges))
        self._sentence = _recent_sentence(pieces, paragraph.kind == "heading")
        self.words, self.start = self._sentence.words, skipped + edges[0]
        self.word = near - first
        self.is_on_word = bool(words.starts[near] <= offset - skipped <= words.ends[near])
        self.is_one_token = bool(((tokens.starts == words.starts[near]) & (tokens.ends == words.ends[near])).any())
        self.is_english = paragraph_languages(tokens) == ["en"] and self.kind != Kind.CJK

    @property
    def kind(self) -> Kind:
        if not self.is_one_token and _RECUT_WORD.fullmatch(normalize(self.words.text(self.word))):
            return Kind.WORD
        return Kind(int(self.words.kinds[self.word]))

    @property
    def tagged(self) -> Tagged:
        return self._sentence.tagged

    @cached_property
    def entity(self) -> Entity | None:
        return next((e for e in self._sentence.entities if e.first_token <= self.word < e.end_token), None)

    @cached_property
    def phrases(self) -> list[Phrase]:
        """From the whole sentence down to the word."""
        return self._sentence.tree.path_to(self.word)

    def text_span(self, first: int, end: int) -> tuple[int, int]:
        """Where these words lie in the paragraph's text."""
        return self.start + int(self.words.starts[first]), self.start + int(self.words.ends[end - 1])

    def span(self, first: int, end: int) -> tuple[int, int]:
        start, stop = self.paragraph.source_span(*self.text_span(first, end))
        return self.base + start, self.base + stop

    def quote(self, first: int, end: int) -> str:
        return written(self.prose.source, self.base, self.paragraph, *self.text_span(first, end))


def spot_at(prose: Prose, offset: int, whole_words: frozenset[str] = frozenset()) -> Spot | None:
    """None where the source is not prose. `whole_words` are as for `tokenize`."""
    place = prose.locate(offset)
    if place is None or not place[1].text[max(place[2] - REACH, 0) : place[2] + REACH].strip():
        return None
    return Spot(prose, *place, whole_words)
