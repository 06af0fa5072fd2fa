"""The ever wider stretches of a document around a place: word, phrase, clause, sentence, paragraph, section."""

import re
from collections.abc import Iterator

from lexling.syntax.spot import Spot
from lexling.text.outline import Outline
from lexling.text.prose import Prose

Span = tuple[int, int]
_OPENER = re.compile(r"[*_~\[]{1,6}$")
_CLOSER = re.compile(r"(?:[*_~]|\](?:\([^()\s]*\)|\[[^\]\n]*\])?){1,6}")


def _with_markup(spot: Spot, start: int, end: int) -> Span:
    """A span of the paragraph's text in the source, with the other half of any emphasis or link that it cuts."""
    first, last = (spot.base + offset for offset in spot.paragraph.source_span(start, end))
    source, text = spot.prose.source, spot.paragraph.text[start:end]

    def is_cut(mark: str) -> bool:
        return source.count(mark, first, last) > text.count(mark)

    opener, closer = _OPENER.search(source, max(first - 6, 0), first), _CLOSER.match(source, last)
    return (
        opener.start() if opener and is_cut(opener[0][-1].replace("[", "]")) else first,
        closer.end() if closer and is_cut(closer[0][0].replace("]", "[")) else last,
    )


def _within_paragraph(spot: Spot) -> Iterator[Span]:
    words = [(spot.word, spot.word + 1)]
    if spot.is_english:
        words += [(phrase.first, phrase.end) for phrase in spot.phrases]
        nouns = (
            phrase for phrase in spot.phrases if phrase.label == "NP" and spot.word <= phrase.head and not spot.entity
        )
        words += [(phrase.first, phrase.head + 1) for phrase in nouns]  # without what follows the noun
        words += [(spot.entity.first_token, spot.entity.end_token)] if spot.entity else []
    for first, end in (*words, (0, len(spot.words))):
        yield _with_markup(spot, *spot.text_span(first, end))
    yield _with_markup(spot, 0, len(spot.paragraph.text))


def _line_start(source: str, offset: int) -> int:
    start = source.rfind("\n", 0, offset) + 1
    return max(start, source.rfind("\r", start, offset) + 1)


def section_spans(prose: Prose) -> list[Span]:
    """Each heading's line with all that is under it, code blocks too; and the whole document."""
    outline, source = Outline(prose), prose.source
    starts = {section.first: _line_start(source, section.start) for section in outline.sections if section.heading}
    spans = [(starts[it.first], starts.get(it.end, len(source))) for it in outline.sections if it.heading]
    return [*spans, (0, len(source))]


def widening_spans(prose: Prose, offset: int, spot: Spot | None, sections: list[Span]) -> list[Span]:
    """Spans of the source that hold the offset, each within the next."""
    candidates = [*(_within_paragraph(spot) if spot else ())]
    candidates += [(a, a + len(prose.source[a:b].rstrip())) for a, b in sections if a <= offset <= b]
    chain = [(offset, offset)]
    for start, end in sorted(candidates, key=lambda span: span[1] - span[0]):
        if start <= chain[-1][0] and chain[-1][1] <= end and (start, end) != chain[-1]:
            chain.append((start, end))
    return chain[1:] or chain
