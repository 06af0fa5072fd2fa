"""The sentences of paragraphs in any language, as plain objects with offsets in the source."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

from lexling.syntax.entities import find_entities
from lexling.syntax.parsing import parse
from lexling.syntax.phrases import Phrase
from lexling.syntax.quoting import written
from lexling.syntax.tagging import Tagged
from lexling.text.prose import Paragraph
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import Tokens
from lexling.text.words import PLACEHOLDER, Kind

Tags = tuple[str, str, str]  # the lemma, the universal tag and the Penn tag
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
        if PLACEHOLDER in text:
            text = written(*self, start, end)
        return self.base + first, self.base + last, text


def _sentence(place: Placed, language: str, tokens: Tokens, words: slice, tags: Iterable[Tags]) -> Sentence:
    starts, ends, found = tokens.starts[words].tolist(), tokens.ends[words].tolist(), []
    for (start, end, text), (lemma, upos, xpos) in zip(map(place.stretch, starts, ends), tags, strict=True):
        found.append(Token(start, end, text, text if PLACEHOLDER in lemma else lemma, upos, xpos))
    return Sentence(*place.stretch(starts[0], ends[-1]), language, found, [], None)


def english_sentences(places: Sequence[Placed], tagged: Tagged, trees: bool) -> list[tuple[int, Sentence]]:
    """Each sentence, after the number of its paragraph."""
    tokens, bounds, found = tagged.tokens, tagged.sentence_bounds.tolist(), []
    upos, xpos = (column.tolist() for column in tagged.tag_pairs.astype(object)[tagged.labels].T)  # shared strings
    for number, words in enumerate(starmap(slice, pairwise(bounds))):
        owner, tags = (
            int(tokens.paragraph_ids[words.start]),
            zip(tagged.lemmas[words], upos[words], xpos[words], strict=True),
        )
        sentence = _sentence(places[owner], "en", tokens, words, tags)
        found.append((owner, sentence._replace(tree=parse(tagged, number)) if trees else sentence))
    for entity in find_entities(tagged):
        named = NamedEntity(*places[entity.paragraph].stretch(entity.start, entity.end), entity.label)
        found[bisect_right(bounds, entity.first_token) - 1][1].entities.append(named)
    return found


def _foreign_tags(tokens: Tokens, words: slice, language: str) -> list[Tags]:
    """Dictionary forms and parts of speech for Chinese and Japanese, and next to nothing for other languages."""
    texts = [tokens.forms[form] for form in tokens.form_ids[words].tolist()]
    if language in ("zh", "ja"):
        from lexling.cjk.glosses import gloss_words

        return [(gloss.lemma, gloss.upos, "") for gloss in gloss_words(texts, language)]
    return [
        (text, _PLAIN_TAGS.get(kind, "X"), "") for text, kind in zip(texts, tokens.kinds[words].tolist(), strict=True)
    ]


def foreign_sentences(places: Sequence[Placed], languages: Sequence[str], tokens: Tokens) -> list[tuple[int, Sentence]]:
    """The same for the paragraphs that are not English."""
    found = []
    for words in starmap(slice, pairwise(sentence_bounds(tokens).tolist())):
        owner = int(tokens.paragraph_ids[words.start])
        if (language := languages[owner]) != "en":
            found.append(
                (owner, _sentence(places[owner], language, tokens, words, _foreign_tags(tokens, words, language)))
            )
    return found
