"""Highlights every form of the word at the cursor, or every mention of its entity."""

from lsprotocol import types

from lexling.text.words import PLACEHOLDER, Kind
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.hover import LONGEST_WORD, spot_of
from lexling_server.lsp.worker import Priority

MOST_HIGHLIGHTS = 2000  # the nearest; editors ask at every move of the cursor


def highlights(document: Document, params: types.DocumentHighlightParams) -> list[object] | None:
    from lexling.syntax.occurrences import Occurrences

    spot = spot_of(document, document.offset(params.position))
    if not (spot and spot.is_on_word) or spot.kind == Kind.PUNCTUATION:
        return None
    if PLACEHOLDER in (word := spot.words.text(spot.word)) or len(word) > LONGEST_WORD:
        return None
    ranges = document.json_ranges(Occurrences(spot).of_spot(MOST_HIGHLIGHTS))
    return [{"range": range, "kind": types.DocumentHighlightKind.Text.value} for range in ranges]


def register(server: Server) -> None:
    # Editors ask after each keystroke too, and a search of the whole text must not hold back its diagnostics.
    server.add_document_request(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, highlights, priority=Priority.DOCUMENT)
