"""The sentences of paragraphs in any language, as plain objects with offsets in the source."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexling.arrays import Ints
from lexling.syntax.entities import find_entities
from lexling.syntax.parsing import parse
from lexling.syntax.phrases import Phrase
from lexling.syntax.spot import written
from lexling.syntax.tagging import Tagged
from lexling.text.prose import Paragraph
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import Tokens
from lexling.text.words import PLACEHOLDER, Kind

_PLAIN_TAGS = {Kind.NUMBER.value: "NUM", Kind.PUNCTUATION.value: "PUNCT"}


class Token(NamedTuple):
    start: int
    end: int
    text: str
    lemma: str
    upos: str
    xpos: str  # the Penn tag; empty outside English


class NamedEntity(NamedTuple):
    start: int
    end: int
    text: str
    label: str


class Sentence(NamedTuple):
    start: int
    end: int
    text: str  # without markup
    language: str
    tokens: list[Token]
    entities: list[NamedEntity]
    tree: Phrase | None  # if asked for, and in English; it counts places in `tokens`


class Placed(NamedTuple):
    """A paragraph, with its document's source and the start of its block."""

    source: str
    base: int
    paragraph: Paragraph

    def stretch(self, start: int, end: int) -> tuple[int, int, str]:
        """A span of the paragraph's text: where it lies in the source, and how it reads."""
        first, last = self.paragraph.source_span(start, end)
        text = self.paragraph.text[start:end]
        return self.base + first, self.base + last, written(*self, start, end) if PLACEHOLDER in text else text


def _sentences(
    places: Sequence[Placed], languages: Sequence[str], tokens: Tokens, bounds: Ints, tags: list[tuple[str, str, str]]
) -> Iterator[tuple[int, Sentence]]:
    starts, ends, paragraphs = tokens.starts.tolist(), tokens.ends.tolist(), tokens.paragraph_ids.tolist()
    for first, end in pairwise(bounds.tolist()):
        number, words = paragraphs[first], []
        place = places[number]
        for start, stop, (lemma, upos, xpos) in zip(starts[first:end], ends[first:end], tags[first:end], strict=True):
            start, stop, text = place.stretch(start, stop)
            words.append(Token(start, stop, text, text if PLACEHOLDER in lemma else lemma, upos, xpos))
        start, stop, text = place.stretch(starts[first], ends[end - 1])
        yield number, Sentence(start, stop, text, languages[number], words, [], None)


def english_sentences(places: Sequence[Placed], tagged: Tagged, trees: bool) -> list[tuple[int, Sentence]]:
    """Each sentence, after the number of its paragraph."""
    tags = list(zip(tagged.lemmas, tagged.upos.tolist(), tagged.xpos.tolist(), strict=True))
    found = list(_sentences(places, ["en"] * len(places), tagged.tokens, tagged.sentence_bounds, tags))
    bounds = tagged.sentence_bounds.tolist()
    for entity in find_entities(tagged):
        named = NamedEntity(*places[entity.paragraph].stretch(entity.start, entity.end), entity.label)
        found[bisect_right(bounds, entity.first_token) - 1][1].entities.append(named)
    if trees:
        return [(owner, sentence._replace(tree=parse(tagged, n))) for n, (owner, sentence) in enumerate(found)]
    return found


def foreign_sentences(places: Sequence[Placed], languages: Sequence[str], tokens: Tokens) -> list[tuple[int, Sentence]]:
    """The same, with dictionary forms and parts of speech for Chinese and Japanese, and without for the others."""
    tags, kinds = [], tokens.kinds.tolist()
    for language, (first, end) in zip(languages, pairwise(tokens.bounds.tolist()), strict=True):
        words = list(map(tokens.text, range(first, end)))
        if language in ("zh", "ja"):
            from lexling.cjk.glosses import gloss_words

            tags += [(gloss.lemma, gloss.upos, "") for gloss in gloss_words(words, language)]
        else:
            tags += [(word, _PLAIN_TAGS.get(kind, "X"), "") for word, kind in zip(words, kinds[first:end], strict=True)]
    return list(_sentences(places, languages, tokens, sentence_bounds(tokens), tags))
