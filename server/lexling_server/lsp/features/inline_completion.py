"""Ghost text: a continuation, shown only when it is likely to be right."""

import re
from functools import partial

from lsprotocol import types

from lexling.markup.edits import to_source
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document
from lexling_server.lsp.features.diagnostics import prolong_typing

# Ghost text before existing words would push them about at every keystroke.
_NO_MORE_WORDS = re.compile(r"[^\w\r\n]{0,80}(?:[\r\n]|\Z)")
QUIET_SECONDS = 10  # a half-typed word gets no squiggle under its own ghost; no editor says when that has gone
CONTEXT = 40  # characters before ghost text that must stay as they were for it to stay


class _Ghost:
    """What one document showed last. It stays while the writer types along it, down to its last letter."""

    def __init__(self) -> None:
        self._start = self._offset = 0
        self._before = self._text = ""

    def show(self, source: str, start: int, offset: int, text: str) -> None:
        self._start, self._offset, self._text = start, offset, text
        self._before = source[max(start - CONTEXT, 0) : start]

    def followed(self, source: str, offset: int) -> tuple[int, str] | None:
        """Its start and its text, if all that has been typed since is a part of it."""
        start, typed = self._start, offset - self._start
        stays = self._offset <= offset and typed < len(self._text)
        return (start, self._text) if stays and source.endswith(self._before + self._text[:typed], 0, offset) else None


def register(server: Server) -> None:
    options = types.InlineCompletionOptions()
    server.add_document_request(types.TEXT_DOCUMENT_INLINE_COMPLETION, partial(continue_text, server), options)


def continue_text(server: Server, document: Document, params: types.InlineCompletionParams) -> dict[str, object]:
    offset = document.offset(params.position)
    asked = params.context.trigger_kind == types.InlineCompletionTriggerKind.Invoked
    if not document.settings.complete_inline or not (asked or _NO_MORE_WORDS.match(document.text, offset)):
        return {"items": []}
    ghost = document.state(_Ghost)
    if (shown := _predicted(server, document, offset) or ghost.followed(document.text, offset)) is None:
        return {"items": []}
    start, text = shown
    ghost.show(document.text, start, offset, text)
    if offset == document.cursor:
        prolong_typing(document, QUIET_SECONDS)
    (span,) = document.json_ranges([(start, offset)])
    return {"items": [{"insertText": text, "range": span}]}


def _predicted(server: Server, document: Document, offset: int) -> tuple[int, str] | None:
    from lexling_server.lsp.features.prediction import predictor_of

    offer = predictor_of(server).continue_text(document, offset)
    return (offer.start, to_source(offer.text, document.format)) if offer else None
