"""Ghost text: a continuation, shown only when it is likely to be right."""

import re
from functools import partial

from lsprotocol import types

from lexling.markup.edits import to_source
from lexling_server.lsp.core import Server
from lexling_server.lsp.document import Document

# Ghost text before existing words would push them about at every keystroke.
_NO_MORE_WORDS = re.compile(r"[^\w\r\n]{0,80}(?:[\r\n]|\Z)")


def register(server: Server) -> None:
    options = types.InlineCompletionOptions()
    server.add_document_request(types.TEXT_DOCUMENT_INLINE_COMPLETION, partial(continue_text, server), options)


def continue_text(server: Server, document: Document, params: types.InlineCompletionParams) -> dict[str, object]:
    offset = document.offset(params.position)
    asked = params.context.trigger_kind == types.InlineCompletionTriggerKind.Invoked
    if not document.settings.complete_inline or not (asked or _NO_MORE_WORDS.match(document.text, offset)):
        return {"items": []}
    from lexling_server.lsp.features.prediction import predictor_of

    if (offer := predictor_of(server).continue_text(document, offset)) is None:
        return {"items": []}
    (span,) = document.json_ranges([(offer.start, offset)])
    return {"items": [{"insertText": to_source(offer.text, document.format), "range": span}]}
