"""Colours words by their part of speech, when the settings ask for it."""

import numpy as np
from lsprotocol import types

from lexling.arrays import Ints
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.worker import Priority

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
NUMBERS_PER_TOKEN = 5
TOKENS_AT_ONCE = 20_000

Answer = dict[str, object] | None


def _tokens(document: Document, start: int, end: int) -> Ints:
    """A row for each token, as LSP encodes it."""
    from lexling_server.lsp.features.colours import Colours

    rows = document.state(Colours).rows(document.prose, start, end)
    tokens = np.empty((len(rows), NUMBERS_PER_TOKEN), np.int32)
    lines, columns, lengths, styles, modifiers = tokens.T
    for part in (slice(first, first + TOKENS_AT_ONCE) for first in range(0, len(rows), TOKENS_AT_ONCE)):
        lines[part], columns[part] = document.lines.position_arrays(rows[part, 0])
        end_lines, end_columns = document.lines.position_arrays(rows[part, 1])
        lengths[part] = np.where(end_lines == lines[part], end_columns - columns[part], 0)
    styles[:], modifiers[:] = rows[:, 2], 1 << rows[:, 2]
    tokens = tokens.compress(lengths > 0, axis=0)  # not every editor takes a token that spans lines
    steps = np.diff(tokens[:, :2], axis=0)
    tokens[1:, 0], tokens[1:, 1] = steps[:, 0], np.where(steps[:, 0], tokens[1:, 1], steps[:, 1])
    return tokens


def _equal_rows(old: Ints, new: Ints) -> int:
    """How many both begin with."""
    count = min(len(old), len(new))
    differs = (old[:count] != new[:count]).ravel()
    return int(differs.argmax()) // NUMBERS_PER_TOKEN if differs.any() else count


def _edit(old: Ints, new: Ints) -> dict[str, object]:
    before = _equal_rows(old, new)
    after = _equal_rows(old[before:][::-1], new[before:][::-1])
    deleted, inserted = old[before : len(old) - after], new[before : len(new) - after]
    return {"start": before * NUMBERS_PER_TOKEN, "deleteCount": deleted.size, "data": inserted.ravel()}


class _Sent:
    """The tokens of a whole document that the editor got last, so that a keystroke sends only its own."""

    def __init__(self) -> None:
        self._count = 0
        self._tokens: Ints | None = None

    def answer(self, tokens: Ints, previous_id: str | None) -> Answer:
        old = self._tokens if previous_id == str(self._count) else None
        self._count, self._tokens = self._count + 1, tokens
        change = {"data": tokens.ravel()} if old is None else {"edits": [_edit(old, tokens)]}
        return {"resultId": str(self._count), **change}


def all_tokens(document: Document, params: types.SemanticTokensParams | types.SemanticTokensDeltaParams) -> Answer:
    if not document.settings.semantic_tokens:
        return None
    previous_id = params.previous_result_id if isinstance(params, types.SemanticTokensDeltaParams) else None
    return document.state(_Sent).answer(_tokens(document, 0, len(document.text)), previous_id)


def tokens_in_range(document: Document, params: types.SemanticTokensRangeParams) -> Answer:
    if not document.settings.semantic_tokens:
        return None
    return {"data": _tokens(document, *document.span(params.range)).ravel()}


def register(server: Server) -> None:
    for method in types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA:
        server.add_document_request(method, all_tokens, LEGEND, Priority.DOCUMENT)
    server.add_document_request(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, tokens_in_range, LEGEND, Priority.DOCUMENT)
    server.on_settings.append(lambda _workspace: server.client.refresh("semantic_tokens"))
