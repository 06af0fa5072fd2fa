"""Where else a document has a word or a name. It searches the text, and tags only the few sentences in doubt."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import chain

import numpy as np

from lexling.arrays import bounds_of
from lexling.syntax.attributes import is_usually_capitalised
from lexling.syntax.entities import Entity
from lexling.syntax.finding import LETTER, Span, find_words
from lexling.syntax.inflection import forms_of, lemma_candidates
from lexling.syntax.spot import Spot
from lexling.syntax.tagging import tag
from lexling.text.tokens import tokenize
from lexling.text.words import Kind, accent_spellings, fold, normalize

MOST_DOUBTS = 60  # the ambiguous places that are analysed
CONTEXT = 70
_NOUN_AND_VERB = ("NNS", "VBZ", "VBD", "VBN", "VBG")
_INFLECTIONS = dict.fromkeys(("NOUN", "VERB", "AUX"), _NOUN_AND_VERB) | {"ADJ": ("JJR", "JJS"), "ADV": ("RBR", "RBS")}
_CAPITALISED = r"[A-ZÀ-Þ][\w\u0300-\u036f'’-]*"
_NAME_BEFORE = re.compile(rf"(?<!{LETTER})({_CAPITALISED}) +(?:[A-Z]\. +)?$")
_NAME_AFTER = re.compile(rf" +(?:[A-Z]\. +)?(?!I\b){_CAPITALISED}")
_TITLES = frozenset("mr mrs ms miss dr prof professor president senator sir dame lord lady judge".split())  # noqa: SIM905


def _spellings(text: str) -> set[str]:
    return accent_spellings(" ".join(normalize(text).split()))


def _cased_spellings(form: str, as_written: str) -> set[str]:
    return {spelling for text in {form, form.capitalize(), form.upper(), as_written} for spelling in _spellings(text)}


def _nearest(spans: Iterable[Span], place: int, count: int) -> list[Span]:
    ordered = sorted(spans)
    middle = bisect_left(ordered, (place, 0))
    return sorted(ordered[max(middle - count, 0) : middle + count], key=lambda span: abs(span[0] - place))[:count]


class Occurrences:
    """Searches the paragraphs of the spot's document as one text. Spans are in that text, unless said otherwise."""

    def __init__(self, spot: Spot) -> None:
        blocks, self._spot = spot.prose.blocks, spot
        # Flat lists: thousands of new tuples would set the garbage collector going.
        self._paragraphs = [paragraph for block in blocks for paragraph in block.paragraphs]
        self._bases = np.repeat(spot.prose.starts, [len(block.paragraphs) for block in blocks]).tolist()
        texts = [paragraph.text for paragraph in self._paragraphs]
        self._text, self._starts = "\n".join(texts), bounds_of(np.array(list(map(len, texts))) + 1).tolist()
        own = self._paragraphs.index(spot.paragraph, bisect_left(self._bases, spot.base))
        self._here = self._starts[own] + spot.text_span(spot.word, spot.word + 1)[0]

    def _find(self, spellings: Iterable[str]) -> list[Span]:
        return sorted(chain.from_iterable(find_words(self._text, spellings).values()))

    def _spot_at(self, place: int) -> Spot:
        number = bisect_right(self._starts, place) - 1
        base, paragraph, offset = self._bases[number], self._paragraphs[number], place - self._starts[number]
        return Spot(self._spot.prose, base, paragraph, offset, self._spot.whole_words)

    def _excerpts(self, spans: list[Span]) -> tuple[list[str], list[int]]:
        """The text around each span, within its paragraph; and where the span starts in it."""
        before = [self._text[max(start - CONTEXT, 0) : start].rpartition("\n")[2] for start, _ in spans]
        after = [self._text[start : end + CONTEXT].partition("\n")[0] for start, end in spans]
        return [a + b for a, b in zip(before, after, strict=True)], list(map(len, before))

    def _is_in_longer_name(self, span: Span) -> bool:
        """Whether another name stands beside this one: "Pedro Santos" is not a mention of Maria Santos."""
        before = _NAME_BEFORE.search(self._text, max(span[0] - CONTEXT, 0), span[0])
        if before and before[1].lower() not in _TITLES and is_usually_capitalised(before[1]):
            return True
        return bool(_NAME_AFTER.match(self._text, span[1]))

    def full_name(self, entity: Entity) -> str:
        """For a person's given name or surname alone, the nearest full name of which it is part."""
        if entity.label == "PER" and entity.end_token - entity.first_token == 1:
            near = _nearest(self._find(_spellings(entity.text)), self._here, MOST_DOUBTS)
            longer = [span for span in near if self._is_in_longer_name(span)]
            for start, _ in sorted(longer, key=lambda span: span[0] > self._here)[:2]:
                if (other := self._spot_at(start).entity) and other.label == "PER" and other.text != entity.text:
                    return other.text
        return entity.text

    def mentions(self, name: str, label: str) -> list[Span]:
        spans, parts = self._find(_spellings(name)), name.split()
        if label == "PER" and len(parts) > 1:
            short = {part for part in (parts[0], parts[-1]) if len(part) > 2 and part[0].isupper() and "." not in part}
            edges = {edge for span in spans for edge in span}
            found = self._find({spelling for part in short for spelling in _spellings(part)})
            spans += [span for span in found if edges.isdisjoint(span) and not self._is_in_longer_name(span)]
        return sorted(spans)

    def forms(self) -> list[Span]:
        """Every form of the spot's word."""
        spot, word = self._spot, self._spot.words.text(self._spot.word)
        if spot.kind == Kind.CJK:
            return self._whole_words([match.span() for match in re.finditer(re.escape(word), self._text)])
        lemma, forms = fold(word), {fold(word)}
        if spot.is_english and spot.kind == Kind.WORD:
            lemma = fold(spot.tagged.lemmas[spot.word])
            forms |= forms_of(lemma, _INFLECTIONS.get(spot.tagged.upos[spot.word], ()))
        spellings = {form: _cased_spellings(form, word if form == fold(word) else form) for form in forms}
        places, spans, doubts = find_words(self._text, chain.from_iterable(spellings.values())), [], []
        for form in forms:
            found = [span for spelling in spellings[form] for span in places[spelling]]
            if spot.is_english and (lemma_candidates(form) - {form, lemma} or not form.startswith(lemma[:-1])):
                doubts += [found] if found else []
            else:
                spans += found
        spans += self._with_lemma(doubts, lemma)
        longest = {span[1]: span for span in sorted(spans, reverse=True)}  # 'll, and not also its ll
        return sorted(longest.values())

    def _with_lemma(self, forms: list[list[Span]], lemma: str) -> list[Span]:
        """Of the spans of ambiguous forms, the nearest are tagged, and the rest go the way of most of those."""
        crowded = sum(map(len, forms)) > MOST_DOUBTS
        samples = [_nearest(spans, self._here, MOST_DOUBTS // len(forms)) if crowded else spans for spans in forms]
        others, kept = self._with_other_lemma([span for sample in samples for span in sample], lemma), []
        for spans, sample in zip(forms, samples, strict=True):
            trusted = 2 * len(others.intersection(sample)) <= len(sample)
            kept += [span for span in (spans if trusted else sample) if span not in others]
        return kept

    def _with_other_lemma(self, spans: list[Span], lemma: str) -> set[Span]:
        if not spans:
            return set()
        texts, starts = self._excerpts(spans)
        tagged = tag(texts)
        words = (tagged.token_at(number, start) for number, start in enumerate(starts))
        lemmas = (lemma if word is None else fold(tagged.lemmas[word]) for word in words)
        return {span for span, other in zip(spans, lemmas, strict=True) if other != lemma and span[0] != self._here}

    def _whole_words(self, spans: list[Span]) -> list[Span]:
        """Without those that are only part of a word, in a script that has no spaces to tell."""
        doubts = _nearest(spans, self._here, MOST_DOUBTS)
        texts, starts = self._excerpts(doubts)
        tokens = tokenize(texts, self._spot.whole_words)
        words = set(zip(*(row.tolist() for row in (tokens.paragraph_ids, tokens.starts, tokens.ends)), strict=True))
        parts = {s for n, s in enumerate(doubts) if (n, starts[n], starts[n] + s[1] - s[0]) not in words}
        return [span for span in spans if span not in parts or span[0] == self._here]

    def of_spot(self, most: int) -> list[Span]:
        """In the source: the mentions of the entity at the spot, or else the forms of its word; the nearest `most`."""
        entity = self._spot.entity if self._spot.is_english else None
        spans = self.mentions(self.full_name(entity), entity.label) if entity else self.forms()
        if not any(start <= self._here < end for start, end in spans):
            spans.append((self._here, self._here + len(self._spot.words.text(self._spot.word))))
        found = []
        for start, end in sorted(_nearest(spans, self._here, most)):
            number = bisect_right(self._starts, start) - 1
            base, paragraph, offset = self._bases[number], self._paragraphs[number], self._starts[number]
            first, last = paragraph.source_span(start - offset, end - offset)
            found.append((base + first, base + last))
        return found
