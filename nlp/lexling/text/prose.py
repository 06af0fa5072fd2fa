"""The prose of a document: paragraphs of plain text, each with a map back to the source."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

ParagraphKind = Literal["text", "heading", "item", "cell"]


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Running text without markup. Inline code, maths and the like are each one placeholder.

    The text is a row of pieces: piece `n` begins at `text_starts[n]` and stands for
    `source_starts[n]:source_ends[n]`, counted from the start of the block. A piece as long as its source maps
    character by character; any other maps as a whole.
    """

    text: str
    text_starts: Sequence[int]
    source_starts: Sequence[int]
    source_ends: Sequence[int]
    kind: ParagraphKind = "text"
    level: int = 0  # of a heading, from 1

    def _is_copy(self, piece: int) -> bool:
        end = self.text_starts[piece + 1] if piece + 1 < len(self.text_starts) else len(self.text)
        return end - self.text_starts[piece] == self.source_ends[piece] - self.source_starts[piece]

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty span of the text lies in the block."""
        first, last = bisect_right(self.text_starts, start) - 1, bisect_right(self.text_starts, end - 1) - 1
        source_start, source_end = self.source_starts[first], self.source_ends[last]
        if self._is_copy(first):
            source_start += start - self.text_starts[first]
        if self._is_copy(last):
            source_end = self.source_starts[last] + end - self.text_starts[last]
        return source_start, source_end

    def text_offset(self, offset: int) -> int | None:
        """Where an offset in the block lies in the text; None inside markup or a placeholder."""
        piece = bisect_right(self.source_starts, offset) - 1
        if piece < 0 or offset > self.source_ends[piece]:
            return None
        if self._is_copy(piece) or offset == self.source_starts[piece]:
            return self.text_starts[piece] + offset - self.source_starts[piece]
        return None


@dataclass(frozen=True, slots=True)
class Directive:
    """A `lexling:` instruction. Its comment spans `start:end` of the block."""

    start: int
    end: int
    name: str
    words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """A stretch of source that is parsed by itself, and is reused as long as edits leave it alone."""

    source: str
    paragraphs: Sequence[Paragraph]  # by their starts
    code: str = ""  # its inline code, code blocks and web addresses, joined by newlines
    directives: Sequence[Directive] = ()
    unclosed: bool = False  # it opens something that never closes, so an edit anywhere below may change it


@dataclass(frozen=True, eq=False)
class Prose:
    """An immutable snapshot of a document. Block `n` begins at `starts[n]` in the source."""

    source: str
    format: str
    blocks: Sequence[Block]
    starts: Sequence[int]

    def paragraphs(self) -> Iterator[tuple[int, Paragraph]]:
        """Every paragraph, after the offset that its own source offsets count from."""
        for start, block in zip(self.starts, self.blocks, strict=True):
            for paragraph in block.paragraphs:
                yield start, paragraph

    def locate(self, offset: int) -> tuple[int, Paragraph, int] | None:
        """The block's start, the paragraph and the offset in its text; None where the source is not prose."""
        if (number := bisect_right(self.starts, offset) - 1) < 0:
            return None
        base, paragraphs = self.starts[number], self.blocks[number].paragraphs
        begun = bisect_right(paragraphs, offset - base, key=lambda paragraph: paragraph.source_starts[0])
        for place in reversed(range(begun)):  # the last may be a footnote in the one that is wanted
            if (inside := paragraphs[place].text_offset(offset - base)) is not None:
                return base, paragraphs[place], inside
        return None
