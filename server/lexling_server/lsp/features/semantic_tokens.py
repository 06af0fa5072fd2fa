"""Colours words by their part of speech, when the settings ask for it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from lsprotocol import types

from lexling.arrays import Ints
from lexling.text.cache import batches
from lexling.text.prose import Paragraph
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.worker import Priority, checkpoint

# Standard token types, which every theme colours; and a modifier for each, by which users can restyle prose alone.
STYLES = {
    "NOUN": ("variable", "noun"),
    "PROPN": ("class", "properNoun"),
    "PRON": ("parameter", "pronoun"),
    "VERB": ("function", "verb"),
    "AUX": ("method", "auxiliary"),
    "ADJ": ("string", "adjective"),
    "ADV": ("macro", "adverb"),
    "NUM": ("number", "numeral"),
    "ADP": ("operator", "preposition"),
    "CCONJ": ("keyword", "conjunction"),
    "SCONJ": ("modifier", "subordinator"),
}
LEGEND = types.SemanticTokensLegend(*map(list, zip(*STYLES.values(), strict=True)))
BATCH_CHARACTERS = 10_000


def _styled_words(paragraphs: Sequence[Paragraph]) -> list[Ints]:
    """For each paragraph, a row for each word with a style: its start and end in the block, and the style."""
    from lexling.syntax.tagging import tag
    from lexling.text.language import paragraph_languages
    from lexling.text.words import Kind

    tagged = tag([it.text for it in paragraphs], [it.kind == "heading" for it in paragraphs])
    tokens, styles = tagged.tokens, np.select([tagged.upos == upos for upos in STYLES], range(len(STYLES)), -1)
    english = np.array(paragraph_languages(tokens))[tokens.paragraph_ids] == "en"
    words = np.flatnonzero((styles >= 0) & english & np.isin(tokens.kinds, (Kind.WORD, Kind.NUMBER)))
    columns = (column[words].tolist() for column in (tokens.paragraph_ids, tokens.starts, tokens.ends, styles))
    rows = [(*paragraphs[n].source_span(start, end), style) for n, start, end, style in zip(*columns, strict=True)]
    table = np.array(rows, np.int32).reshape(-1, 3)
    return [table[first:end] for first, end in pairwise(np.searchsorted(words, tokens.bounds).tolist())]


class Colours:
    """The styled words of a document's paragraphs, kept for as long as edits leave a paragraph alone."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Paragraph, Ints]] = {}  # holding the paragraph keeps its id its own

    def rows(self, document: Document, start: int, end: int) -> Ints:
        every, known = list(document.prose.paragraphs()), self._known
        shown = [
            (at, it)
            for at, it in every
            if it.text and at + it.source_starts[0] < end and at + it.source_ends[-1] > start
        ]
        new = [it for _, it in shown if id(it) not in known]
        for batch in batches([it.text for it in new], BATCH_CHARACTERS):
            checkpoint()
            part, new = new[: len(batch)], new[len(batch) :]
            known.update(zip(map(id, part), zip(part, _styled_words(part), strict=True), strict=True))
        self._known = {id(it): known[id(it)] for _, it in every if id(it) in known}
        tables = [known[id(it)][1] for _, it in shown]
        rows = np.concatenate([np.zeros((0, 3), np.int64), *tables])
        rows[:, :2] += np.repeat(np.array([at for at, _ in shown], np.int64), list(map(len, tables)))[:, None]
        rows = rows[(rows[:, 0] < end) & (rows[:, 1] > start)]
        return rows[np.unique(rows[:, 0], return_index=True)[1]]


def _tokens(document: Document, start: int, end: int) -> dict[str, object] | None:
    if not document.settings.semantic_tokens:
        return None
    rows = document.state(Colours).rows(document, start, end)
    lines, columns = (np.array(part, np.int64).reshape(-1, 2) for part in document.lines.positions(rows[:, :2].ravel()))
    whole = lines[:, 0] == lines[:, 1]
    lines, columns, styles = lines[whole, 0], columns[whole], rows[whole, 2]
    line_steps = np.diff(lines, prepend=0)
    column_steps = np.where(line_steps > 0, columns[:, 0], np.diff(columns[:, 0], prepend=0))
    data = np.stack([line_steps, column_steps, columns[:, 1] - columns[:, 0], styles, 1 << styles], axis=1)
    return {"data": data.ravel().tolist()}


def all_tokens(document: Document, _params: types.SemanticTokensParams) -> dict[str, object] | None:
    return _tokens(document, 0, len(document.text))


def tokens_in_range(document: Document, params: types.SemanticTokensRangeParams) -> dict[str, object] | None:
    return _tokens(document, *document.span(params.range))


def register(server: Server) -> None:
    server.add_document_request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, all_tokens, LEGEND, Priority.DOCUMENT)
    server.add_document_request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, tokens_in_range, LEGEND, Priority.DOCUMENT)
    server.on_settings.append(lambda _workspace: server.client.refresh("semantic_tokens"))
