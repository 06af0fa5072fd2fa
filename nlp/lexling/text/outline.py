"""The sections of a document."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexling.text.prose import Paragraph, Prose

LONGEST_PIECE = 1200
_UP_TO_A_BREAK = (re.compile(r".{200,}(?:[.!?]\s|[。！？])", re.DOTALL), re.compile(r".{200,}\s", re.DOTALL))


def cuts(text: str) -> Iterator[tuple[int, int]]:
    """Spans of at most LONGEST_PIECE characters that end with a sentence, or at least a word, where they can."""
    start = 0
    while len(text) - start > LONGEST_PIECE:
        matches = (pattern.match(text, start, start + LONGEST_PIECE) for pattern in _UP_TO_A_BREAK)
        end = next((match.end() for match in matches if match), start + LONGEST_PIECE)
        yield start, end
        start = end
    if start < len(text):
        yield start, len(text)


class Section(NamedTuple):
    """Paragraphs `first:end`: a heading and all that is under it, subsections too; or the whole document."""

    heading: str | None  # None for the whole of a document that has no one title
    start: int  # in the source
    first: int
    end: int


class Piece(NamedTuple):
    """The part of a paragraph that begins at `start` of its text; most paragraphs are one piece."""

    offset: int  # of the paragraph's block
    paragraph: Paragraph
    start: int
    text: str

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        first, last = self.paragraph.source_span(self.start + start, self.start + end)
        return self.offset + first, self.offset + last


class Outline:
    """`sections[0]` is the whole document: its title's section, where it opens with a title that covers it all."""

    def __init__(self, prose: Prose) -> None:
        self.paragraphs = list(prose.paragraphs())
        headings = [n for n, (_, it) in enumerate(self.paragraphs) if it.kind == "heading" and it.text]
        ends, unclosed = dict.fromkeys(headings, len(self.paragraphs)), list[int]()
        for number in headings:
            while unclosed and self.paragraphs[unclosed[-1]][1].level >= self.paragraphs[number][1].level:
                ends[unclosed.pop()] = number
            unclosed.append(number)
        self.sections = [Section(self.paragraphs[n][1].text, self._start(n), n, ends[n]) for n in headings]
        if self.paragraphs and ends.get(0) != len(self.paragraphs):
            self.sections.insert(0, Section(None, 0, 0, len(self.paragraphs)))

    def _start(self, number: int) -> int:
        offset, paragraph = self.paragraphs[number]
        return offset + paragraph.source_starts[0]

    def texts(self, section: Section) -> list[str]:
        return [piece.text for piece in self.pieces(section)]

    def pieces(self, section: Section) -> Iterator[Piece]:
        for offset, paragraph in self.paragraphs[section.first : section.end]:
            for start, end in cuts(paragraph.text):
                yield Piece(offset, paragraph, start, paragraph.text[start:end])
