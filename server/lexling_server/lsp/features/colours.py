"""Which words of a document have a colour, by their part of speech."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexling.arrays import Ints
from lexling.syntax.tagging import tag_tokens
from lexling.text.cache import batches
from lexling.text.language import paragraph_languages
from lexling.text.outline import cuts
from lexling.text.prose import Paragraph, Prose
from lexling.text.tokens import tokenize
from lexling.text.words import Kind
from lexling_server.lsp.features.ranges import paragraphs_in
from lexling_server.lsp.features.semantic_tokens import STYLES
from lexling_server.lsp.worker import checkpoint

BATCH_CHARACTERS = 5000  # a few milliseconds, and a few megabytes, of tagging
NO_ROWS = np.zeros((0, 3), np.int32)

Piece = tuple[str, bool]  # a paragraph or a part of a long one, and whether it is a heading


def _styled_words(pieces: Sequence[Piece]) -> dict[Piece, Ints]:
    """For each piece, a row for each word with a style: its start, its end and the style."""
    plain = tokenize([text for text, _ in pieces])
    english = [language == "en" for language in paragraph_languages(plain)]
    tagged = tag_tokens(plain, [is_heading for _, is_heading in pieces], english)
    tokens, styles = tagged.tokens, np.select([tagged.upos == upos for upos in STYLES], range(len(STYLES)), -1)
    words = np.flatnonzero((styles >= 0) & np.isin(tokens.kinds, (Kind.WORD, Kind.NUMBER)))
    rows = np.stack([tokens.starts, tokens.ends, styles], axis=1, dtype=np.int32)[words]
    bounds = pairwise(np.searchsorted(words, tokens.bounds).tolist())
    return dict(zip(pieces, (rows[first:end] for first, end in bounds), strict=True))


def _pieces(paragraph: Paragraph) -> list[tuple[int, Piece]]:
    return [(start, (paragraph.text[start:end], paragraph.kind == "heading")) for start, end in cuts(paragraph.text)]


class Colours:
    """One for each open document; see `Document.state`."""

    def __init__(self) -> None:
        # Rows in the block, for as long as edits leave a paragraph alone. Holding it keeps its id its own.
        self._by_paragraph: dict[int, tuple[Paragraph, Ints]] = {}
        # Of the paragraphs that were read last: typing in a long paragraph, list or table changes few of them.
        self._by_piece: dict[Piece, Ints] = {}

    def rows(self, prose: Prose, start: int, end: int) -> Ints:
        """The start, end and style of each coloured word in a span of the source, in order and without overlaps."""
        shown = paragraphs_in(prose, start, end)
        if new := [it for _, it in shown if id(it) not in self._by_paragraph]:
            self._read(new)
            known = self._by_paragraph
            self._by_paragraph = {id(it): known[id(it)] for _, it in prose.paragraphs() if id(it) in known}
        tables = [self._by_paragraph[id(it)][1] for _, it in shown]
        rows = np.concatenate([NO_ROWS, *tables])
        rows[:, :2] += np.repeat(np.array([base for base, _ in shown], np.int32), list(map(len, tables)))[:, None]
        wanted = np.flatnonzero((rows[:, 0] < end) & (rows[:, 1] > start))
        rows = rows.take(wanted[np.argsort(rows[wanted, 0], kind="stable")], axis=0)  # a footnote comes out of turn
        # Two words can share a character of the source, such as an entity that stands for several.
        apart = np.ones(len(rows), bool)
        apart[1:] = rows[1:, 0] >= np.maximum.accumulate(rows[:-1, 1])
        return rows.compress(apart, axis=0)

    def _read(self, paragraphs: Sequence[Paragraph]) -> None:
        parts, styled = list(map(_pieces, paragraphs)), self._by_piece
        pieces = dict.fromkeys(piece for part in parts for _, piece in part)
        unread, first = [piece for piece in pieces if piece not in styled], 0
        for batch in batches([text for text, _ in unread], BATCH_CHARACTERS):
            checkpoint()
            styled.update(_styled_words(unread[first : first + len(batch)]))
            first += len(batch)
        self._by_piece = {piece: styled[piece] for piece in pieces}
        for paragraph, part in zip(paragraphs, parts, strict=True):
            tables = [_in_block(paragraph, skipped, styled[piece]) for skipped, piece in part]
            self._by_paragraph[id(paragraph)] = paragraph, np.concatenate(tables)


def _in_block(paragraph: Paragraph, skipped: int, words: Ints) -> Ints:
    checkpoint()
    rows = [(*paragraph.source_span(skipped + start, skipped + end), style) for start, end, style in words.tolist()]
    return np.array(rows, np.int32).reshape(-1, 3)
