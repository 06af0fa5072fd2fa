"""Jupyter notebooks: the Markdown cells, mapped back through JSON's escapes."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lexling.errors import LexlingError, LimitError
from lexling.markup.limits import MAX_MARKS
from lexling.markup.markdown import Markdown
from lexling.markup.patterns import compiled
from lexling.markup.scanner import Piece, Scanner, paragraph_of, with_plain_line_ends
from lexling.text.prose import Paragraph

_TOKEN = r'"(?:[^"\\]++|\\.)*+"(\s*+:)?|[{}\[\]]'
_RUN_OR_ESCAPE = r"[^\\]++|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\."


class Notebook(Scanner):
    def read_block(self, start: int) -> int:
        self.unclosed = True
        if self.text.strip():
            self._validate()
        for kind, strings in self._cells():
            pieces = list(islice((piece for string in strings for piece in self._decoded(*string)), MAX_MARKS + 1))
            if len(pieces) > MAX_MARKS:
                raise LimitError(f"a cell has more than {MAX_MARKS:,} lines and escapes, which is the limit")
            if pieces:
                cell = paragraph_of(pieces)
                self._read_markdown(cell) if kind == '"markdown"' else self.code.append(cell.text)
        return len(self.text)

    def _validate(self) -> None:
        try:
            json.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise LexlingError(f"the notebook is not valid JSON: {error}") from None

    def _cells(self) -> Iterator[tuple[str, list[tuple[int, int]]]]:
        """Each cell's type, and where the strings of its source lie."""
        path: list[str] = []  # the key under which each open bracket stands
        key = kind = ""
        strings: list[tuple[int, int]] = []
        for token in compiled(_TOKEN).finditer(self.text):
            first = self.text[token.start()]
            in_cell = path[-2:] == ['"cells"', ""] and len(path) in (3, 5)
            if token[1]:
                key = self.text[token.start() : token.start(1)]
                continue
            if first in "{[":
                path.append(key)
            elif first in "}]":
                if in_cell:
                    yield kind, strings
                    kind, strings = "", []
                path.pop()
            elif in_cell and key == '"cell_type"':
                kind = token[0]
            elif (in_cell and key == '"source"') or path[-3:] == ['"cells"', "", '"source"']:
                strings.append((token.start() + 1, token.end() - 1))
            key = ""

    def _decoded(self, start: int, end: int) -> Iterator[Piece]:
        for run in compiled(_RUN_OR_ESCAPE).finditer(self.text, start, end):
            yield json.loads(f'"{run[0]}"') if run[0][0] == "\\" else run[0], run.start(), run.end()

    def _read_markdown(self, cell: Paragraph) -> None:
        inner = Scanner("", self.format)
        inner.embed(Markdown, with_plain_line_ends(cell.text), 0)
        self.code += inner.code
        self.paragraphs += (_through(cell, paragraph) for paragraph in inner.paragraphs)
        for directive in inner.directives:
            start, end = cell.source_span(directive.start, directive.end)
            self.directives.append(replace(directive, start=start, end=end))


def _through(cell: Paragraph, paragraph: Paragraph) -> Paragraph:
    """A paragraph that maps to a cell's text, mapped on to the file."""
    pieces: list[Piece] = []
    text_ends = (*paragraph.text_starts[1:], len(paragraph.text))
    for at, text_end, start, end in zip(
        paragraph.text_starts, text_ends, paragraph.source_starts, paragraph.source_ends, strict=True
    ):
        if text_end - at != end - start:
            pieces.append((paragraph.text[at:text_end], *cell.source_span(start, end)))
            continue
        cuts = cell.text_starts[bisect_right(cell.text_starts, start) : bisect_right(cell.text_starts, end - 1)]
        for first, last in zip((start, *cuts), (*cuts, end), strict=True):
            pieces.append((paragraph.text[at + first - start : at + last - start], *cell.source_span(first, last)))
    return paragraph_of(pieces, paragraph.kind, paragraph.level)
